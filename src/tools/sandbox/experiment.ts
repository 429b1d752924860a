import { type Machine, machine, scenario } from '../../catalog/index.ts';
import {
  type BenchmarkName,
  BENCHMARKS,
  type Scenario,
  type SettingKey,
  type Settings,
  type Value,
} from '../../sim/index.ts';
import { MiB } from '../../units.ts';

/** The scenarios' names. There are at most as many scenarios. */
export const LETTERS = ['A', 'B', 'C', 'D'];

/** One scenario as the user describes it. The message size is the experiment's, since all scenarios share it. */
export interface ScenarioSpec {
  benchmark: BenchmarkName;
  /** A stock machine's name, or the machine in a user's file. */
  machine: string | Machine;
  changes: Partial<Settings>;
  /** The name that the user typed for saving this machine. */
  title?: string;
}

export type Swept = 'size' | SettingKey;
export type Measure = 'bytesPerSecond' | 'seconds' | 'messagesPerSecond';

/** The scenarios, the sweep and the view: all that a link restores. */
export interface Experiment {
  specs: ScenarioSpec[];
  /** The scenario that is being edited and explained. */
  selected: number;
  size: number;
  sweep: Swept;
  /**
   * A value of the swept setting at which to inspect every scenario. Without it, each is shown at its own value. It is
   * part of the view, and never of a scenario.
   */
  at?: Value;
  /** The sweep's ends as they were typed, in either order. */
  from?: number;
  to?: number;
  measure: Measure;
  /** The timeline shows one part in `zoom` of the run, `pan` percent of the way along. */
  zoom: number;
  pan: number;
}

export const usualMeasure = (benchmark: BenchmarkName): Measure =>
  benchmark === 'message-rate'
    ? 'messagesPerSecond'
    : BENCHMARKS[benchmark].reports === 'time'
      ? 'seconds'
      : 'bytesPerSecond';

export const START: Experiment = {
  specs: [{ benchmark: 'bandwidth', machine: 'ddr', changes: {} }],
  selected: 0,
  size: MiB,
  sweep: 'size',
  measure: 'bytesPerSecond',
  zoom: 1,
  pan: 0,
};

export const machineOf = (spec: ScenarioSpec): Machine =>
  typeof spec.machine === 'string' ? machine(spec.machine) : spec.machine;

export const settingsOf = (spec: ScenarioSpec): Settings => ({ ...machineOf(spec).settings, ...spec.changes });

/** Where along the sweep a scenario is shown. */
export const inspectedValue = ({ sweep, size, at }: Experiment, spec: ScenarioSpec): Value =>
  sweep === 'size' ? size : (at ?? settingsOf(spec)[sweep]);

/** Whether a scenario is shown at a value of the swept setting that is not its own. */
export const isInspectedElsewhere = ({ sweep, at }: Experiment, spec: ScenarioSpec): boolean =>
  sweep !== 'size' && at !== undefined && at !== settingsOf(spec)[sweep];

export const selectedSpec = ({ specs, selected }: Experiment): ScenarioSpec => specs[selected];

export const hasSize = ({ benchmark }: ScenarioSpec): boolean => benchmark !== 'barrier';

/** A scenario with its own settings. This is the one to edit, save or copy. */
export const scenarioOf = ({ size }: Experiment, spec: ScenarioSpec): Scenario =>
  scenario(spec.benchmark, machineOf(spec), hasSize(spec) ? size : 0, spec.changes);

/** A scenario at one value along the sweep. */
export const scenarioAt = (experiment: Experiment, spec: ScenarioSpec, value: Value): Scenario =>
  experiment.sweep === 'size'
    ? scenarioOf({ ...experiment, size: value as number }, spec)
    : scenarioOf(experiment, { ...spec, changes: { ...spec.changes, [experiment.sweep]: value } });

/** The settings in which `settings` differs from `base`. */
export const differences = (settings: Partial<Settings>, base: Settings): Partial<Settings> =>
  Object.fromEntries(Object.entries(settings).filter(([key, value]) => value !== base[key as SettingKey]));

import type { Machine } from '../../catalog/index.ts';
import { clamp } from '../../charts/text.ts';
import { type BenchmarkName, parseValue, type SettingKey, SETTINGS, type Value } from '../../sim/index.ts';
import { fieldOf, ZOOM } from './fields.ts';
import {
  type Experiment,
  hasSize,
  machineOf,
  selectedSpec,
  type ScenarioSpec,
  type Swept,
  usualMeasure,
} from './experiment.ts';

// What the user can do. Each gives a new state, or throws an `InputError` and so leaves the old one.

const withSpec = (experiment: Experiment, patch: Partial<ScenarioSpec>): Experiment => ({
  ...experiment,
  specs: experiment.specs.with(experiment.selected, { ...selectedSpec(experiment), ...patch }),
});

export function withInspected(experiment: Experiment, given: Value): Experiment {
  const value = parseValue(experiment.sweep, fieldOf(experiment.sweep), given);
  return experiment.sweep === 'size' ? { ...experiment, size: value as number } : { ...experiment, at: value };
}

export const withoutInspected = (experiment: Experiment): Experiment => ({ ...experiment, at: undefined });

/** Changes the selected scenario. If the setting is the swept one, the view returns to the scenario, to show the change. */
export function withSetting(experiment: Experiment, key: SettingKey, given: Value): Experiment {
  const spec = selectedSpec(experiment);
  const changes = { ...spec.changes, [key]: parseValue(key, SETTINGS[key], given) };
  if (changes[key] === machineOf(spec).settings[key]) delete changes[key];
  return withSpec(key === experiment.sweep ? withoutInspected(experiment) : experiment, { changes });
}

export const withTitle = (experiment: Experiment, title: string): Experiment => withSpec(experiment, { title });

export const withoutChanges = (experiment: Experiment): Experiment => withSpec(experiment, { changes: {} });

export function withSweep(experiment: Experiment, sweep: Swept): Experiment {
  return { ...experiment, sweep, at: undefined, from: undefined, to: undefined };
}

/** A measure that the user chose stays, unless the new benchmark sends no bytes to measure. */
export function withBenchmark(experiment: Experiment, benchmark: BenchmarkName): Experiment {
  const next = withSpec(experiment, { benchmark });
  const isChosen = experiment.measure !== usualMeasure(selectedSpec(experiment).benchmark);
  if (!isChosen || !hasSize(selectedSpec(next))) next.measure = usualMeasure(benchmark);
  return next.sweep === 'size' && !next.specs.some(hasSize) ? { ...withSweep(next, 'nodes'), from: 2 } : next;
}

/** A new machine is shown with its own settings, whatever was inspected on the old one. */
export const withStockMachine = (experiment: Experiment, name: string): Experiment =>
  withSpec(withoutInspected(experiment), { machine: name });

/** A file has its own title and states every value, so it replaces the typed name and the changes too. */
export const withMachineFile = (experiment: Experiment, machine: Machine): Experiment =>
  withSpec(withoutInspected(experiment), { machine, changes: {}, title: undefined });

/** Brings the timeline four times closer, centred on a moment given as a share of the run. */
export function withZoomOn(experiment: Experiment, moment: number): Experiment {
  const zoom = Math.min(ZOOM.max, 4 * experiment.zoom);
  const pan = clamp((moment * zoom - 0.5) / (zoom - 1), 0, 1);
  return { ...experiment, zoom, pan: Math.round(pan * 1e4) / 100 };
}

export const withCopy = (experiment: Experiment): Experiment => ({
  ...experiment,
  specs: [...experiment.specs, { ...selectedSpec(experiment), title: undefined }],
  selected: experiment.specs.length,
});

export const withoutSelected = (experiment: Experiment): Experiment => ({
  ...experiment,
  specs: experiment.specs.toSpliced(experiment.selected, 1),
  selected: Math.max(0, experiment.selected - 1),
});

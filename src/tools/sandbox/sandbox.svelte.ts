import type { SettingKey, Value } from '../../sim/index.ts';
import { Computation } from '../../worker/computation.svelte.ts';
import { pagePool } from '../../worker/page-pool.ts';
import { withSetting } from './edits.ts';
import { readLink, writeLink } from './link.ts';
import { type Experiment, START, type Swept } from './experiment.ts';
import { type Outcome, type Results, simulateExperiment } from './results.ts';

/** Moves of one control closer together than this are one change. */
const GESTURE_GAP_MS = 700;
/** Browsers limit how often a page may rewrite its address. */
const WRITE_GAP_MS = 150;

/** The part of the state that results depend on. */
const simulated = (experiment: Experiment): string =>
  writeLink({
    ...experiment,
    specs: experiment.specs.map((spec) => ({ ...spec, title: undefined })),
    measure: START.measure,
    zoom: START.zoom,
    pan: START.pan,
  });

/** The page's state, kept in step with its address and its results. */
export class Sandbox {
  experiment: Experiment = $state.raw(START);
  /** What was wrong with the link. */
  problems: string[] = $state.raw([]);
  /** The results from before the last change of a setting. */
  before: Results | undefined = $state.raw();
  /** Counts the changes of settings, so that the plot can keep a faint copy of the curves from before each. */
  changeCount = $state(0);
  isCancelled = $state(false);
  isBusy = $state(true);
  private requested = '';
  private lastMove = { key: '', time: -Infinity };
  /** The ends that were typed for each setting that was swept before. */
  private readonly earlierEnds: Partial<Record<Swept, Pick<Experiment, 'from' | 'to'>>> = {};
  private lastWrite = -Infinity;
  private pendingWrite: ReturnType<typeof setTimeout> | undefined;

  readonly computation: Computation<Experiment, Results> = new Computation(
    (experiment, options) =>
      simulateExperiment(experiment, (scenarios) => {
        // Each batch reports its own progress, from 0.
        if (this.computation.progress !== undefined) this.computation.progress = 0;
        return pagePool.simulate(scenarios, options);
      }),
    (isBusy) => (this.isBusy = isBusy),
  );

  readonly results = $derived(this.computation.drawn);
  /** Whether the results on show are for the present state. Only then may they be exported. */
  readonly isCurrent = $derived(
    this.results !== undefined && simulated(this.results.experiment) === simulated(this.experiment),
  );
  /** Whether what is on show is for an earlier state, and has been for long enough to say so. */
  readonly isStale = $derived(
    !this.isCurrent && (this.isCancelled || this.computation.progress !== undefined || this.computation.error !== ''),
  );

  /** The selected scenario at the inspected point, unless that is out of date. */
  get outcome(): Outcome | undefined {
    return this.isStale ? undefined : this.results?.inspected[this.results.experiment.selected];
  }

  /** From 0 to 1 over the point and the sweep, during a long run only. */
  get progress(): number | undefined {
    const { progress } = this.computation;
    if (this.isCancelled || this.computation.error) return undefined;
    const { done = 1, next = 0 } = (this.isCurrent && this.results) || {};
    return done < 1 ? done + next * (progress ?? 0) : progress;
  }

  get link(): string {
    return `${location.href.split('#')[0]}#${writeLink(this.experiment)}`;
  }

  /** Takes the state in the address. A jump within the page, such as #main, has none. */
  open(): void {
    const text = location.hash.slice(1);
    const isJump = text !== '' && !text.includes('=');
    if (isJump && this.requested) return this.writeAddress();
    this.dropPendingWrite();
    const { experiment, problems } = readLink(isJump ? '' : text);
    this.problems = problems;
    this.before = undefined;
    this.changeCount = 0;
    this.show(experiment);
  }

  update(experiment: Experiment): void {
    const { sweep, from, to } = this.experiment;
    if (experiment.sweep !== sweep) {
      if ((from ?? to) === undefined) delete this.earlierEnds[sweep];
      else this.earlierEnds[sweep] = { from, to };
      experiment = { ...experiment, ...this.earlierEnds[experiment.sweep] };
    }
    if (simulated(experiment) !== this.requested) [this.before, this.changeCount] = [undefined, 0];
    this.show(experiment);
    this.writeAddress();
  }

  /** For an update that discards some of the user's work: the browser's Back button undoes it. */
  updateUndoably(experiment: Experiment): void {
    this.flushAddress();
    history.pushState(null, '', this.link);
    this.update(experiment);
    this.flushAddress();
  }

  set(key: SettingKey, given: Value): void {
    const experiment = withSetting(this.experiment, key, given);
    const time = performance.now();
    if (key !== this.lastMove.key || time - this.lastMove.time > GESTURE_GAP_MS || !this.before) {
      this.before = this.results;
      this.changeCount++;
    }
    this.lastMove = { key, time };
    this.show(experiment);
    this.writeAddress();
  }

  cancel(): void {
    this.isCancelled = true;
    this.computation.cancel();
  }

  run(): void {
    this.isCancelled = false;
    this.requested = simulated(this.experiment);
    this.computation.request(this.experiment);
  }

  private show(experiment: Experiment): void {
    this.experiment = experiment;
    if (simulated(experiment) !== this.requested) this.run();
  }

  /** Writes a change that is waiting its turn, so that following a link does not lose it. */
  flushAddress(): void {
    if (this.pendingWrite === undefined) return;
    this.dropPendingWrite();
    this.replaceAddress();
  }

  /** Writes at once, unless the last write was a moment ago. */
  private writeAddress(): void {
    const wait = this.lastWrite + WRITE_GAP_MS - performance.now();
    if (wait <= 0) this.replaceAddress();
    else this.pendingWrite ??= setTimeout(() => this.flushAddress(), wait);
  }

  private replaceAddress(): void {
    this.lastWrite = performance.now();
    history.replaceState(null, '', this.link);
  }

  private dropPendingWrite(): void {
    clearTimeout(this.pendingWrite);
    this.pendingWrite = undefined;
  }
}

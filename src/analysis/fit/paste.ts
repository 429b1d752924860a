import { greatest } from 'd3-array';
import type { Machine } from '../../catalog/index.ts';
import type { Hardware, Run } from '../../readers/index.ts';
import { InputError, type Settings } from '../../sim/index.ts';
import { interconnectOf } from '../explain/interconnects.ts';
import { directionsOf, fastest } from '../explain/samples.ts';
import { chooseSweeps, isOutsideModel, type LeftOut, mainRun } from './choose.ts';
import { isAnotherCurve } from './flaws.ts';
import { type Fit, fit } from './index.ts';
import { fittable } from './sizes.ts';
import { besideSettings, fitStart, isThroughMemory } from './start.ts';

export interface PasteFit extends Fit {
  /** The name of the machine that it started from. */
  machine: string;
  /** The run behind each of `sweeps`, counted from 1. */
  used: number[];
  leftOut: LeftOut[];
  assumptions: string[];
}

/** Most fits are tried once, so each try takes this share of what is left of the progress. */
const ONE_TRY = 0.9;

const hasConflict = ({ sweeps }: Fit): boolean => sweeps.some(isAnotherCurve);

const peakOf = (run: Run): number => (fastest(fittable(run))?.bytesPerSecond ?? 0) / directionsOf(run);

/** Fits one machine to the run at the index `main`, and to every other that can be of the same machine. */
export function fitPaste(
  { runs, hardware }: { runs: Run[]; hardware: Hardware },
  main = mainRun(runs),
  chosen?: Machine,
  onProgress?: (share: number) => void,
): PasteFit {
  const first = runs[main];
  if (!first) throw new InputError('The text describes hardware, but has no sweep to fit.');
  if (first.doubt) throw new InputError(`${first.doubt} Confirm or correct it with --unit.`);

  const own = fitStart(first, hardware, chosen);
  const usesTcp = (run: Run): boolean =>
    (fitStart(run, hardware, own.on).fixed.stack ?? own.on.settings.stack).endsWith('tcp');
  const { used, leftOut } = chooseSweeps(runs, main, usesTcp);

  /** The fastest run shows most of the link and its rails. */
  function startFor(some: Run[]): { on: Machine; fixed: Partial<Settings> } {
    const quickest = greatest(some, peakOf)!;
    if (quickest === first) return own;
    const { on, fixed } = fitStart(quickest, hardware, chosen);
    return { on, fixed: besideSettings(first, on, fixed) };
  }

  let left = 1;
  function attempt(indices: number[]): Fit & Pick<PasteFit, 'machine' | 'used'> {
    const some = indices.map((index) => runs[index]);
    const { on, fixed } = startFor(some);
    const result = fit(some, on, fixed, (share) => onProgress?.(1 - left + left * ONE_TRY * share));
    left *= 1 - ONE_TRY;
    return { machine: on.name, ...result, used: indices.map((index) => index + 1) };
  }

  /** A run that wrecks a fit is of another machine, or of the same one in another state. */
  function oneByOne(together: ReturnType<typeof attempt>): ReturnType<typeof attempt> {
    let best = attempt([main]);
    if (hasConflict(best)) return together;
    for (const index of used.slice(1)) {
      const indices = [...best.used.map((run) => run - 1), index];
      const next = indices.length === used.length ? together : attempt(indices);
      if (hasConflict(next)) leftOut.push({ run: index + 1, why: `no one machine fits both it and run ${main + 1}` });
      else best = next;
    }
    return best;
  }

  const together = attempt(used);
  const result = hasConflict(together) && used.length > 1 ? oneByOne(together) : together;
  onProgress?.(1);
  const assumptions = [
    !chosen &&
      !interconnectOf(hardware) &&
      !isThroughMemory(first) &&
      'The text names no link that is simulated, so the link is a guess.',
    isOutsideModel(first) &&
      'The run used GPU memory or a protocol that is not simulated, and is fitted as if it had not.',
  ].filter((words) => typeof words === 'string');
  return { ...result, leftOut: leftOut.sort((a, b) => a.run - b.run), assumptions };
}

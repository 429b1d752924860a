import { type Bits, runsOf } from './bits.ts';

// The simplest receiver that shows why a line code is needed. Time is in the sender's bits.

export interface Sample {
  at: number;
  /** How far it is from the middle of the bit that it is meant for. Beyond a half, it is in another bit. */
  drift: number;
}

/** How a clock that is fast by the share `error`, and restarts at every edge, reads each run. */
export function sampleRuns(bits: Bits, error: number): { start: number; run: Bits; samples: Sample[] }[] {
  let end = 0;
  return runsOf(bits).map((run) => {
    const start = end;
    end += run.length;
    // A sample that lands on the edge itself is in the next run. The margin keeps rounding from deciding.
    const count = Math.ceil(run.length * (1 + error) - 0.5 - 1e-9);
    const samples = Array.from({ length: count }, (_, index) => {
      const after = (index + 0.5) / (1 + error);
      return { at: start + after, drift: after - index - 0.5 };
    });
    return { start, run, samples };
  });
}

/** The level behind a coupling capacitor at the start and end of each bit, for a signal of ±1. */
export function coupledLevels(bits: Bits, timeConstant: number): [start: number, end: number][] {
  let charge = 0;
  return Array.from(bits, (bit) => {
    const level = bit === '1' ? 1 : -1;
    const start = level - charge;
    charge += start / timeConstant;
    return [start, level - charge];
  });
}

import type { Trace } from '../../../sim/index.ts';

export interface Wait {
  start: number;
  end: number;
}

/** The stretches, in µs, in which a rank has work still to come but is neither adding, sending nor receiving data. */
export function waitsOf(rank: number, { spans, flights }: Trace): Wait[] {
  const work = [
    ...spans.filter(({ node }) => node === rank),
    ...flights.filter(({ activity, from, to }) => activity === 'data' && (from === rank || to === rank)),
  ].sort((a, b) => a.start - b.start);
  const waits: Wait[] = [];
  let free = 0;
  for (const { start, end } of work) {
    if (start > free) waits.push({ start: free, end: start });
    free = Math.max(free, end);
  }
  return waits;
}

import type { Listing } from '../../../charts/listing.ts';
import type { Trace } from '../../../sim/index.ts';

export const PATTERNS = ['linear', 'binomial', 'pipeline'] as const;
export type Pattern = (typeof PATTERNS)[number];

/** When a rank reaches each kind of line, in µs. */
function cuesOf(rank: number, { spans, marks }: Trace): Record<'receive' | 'add' | 'send' | 'done', number[]> {
  const timesOf = (label: string): number[] =>
    marks.filter((mark) => mark.rank === rank && mark.label === label).map(({ time }) => time);
  const adds = spans.filter(({ node }) => node === rank);
  const ends = [0, ...adds.map(({ end }) => end), ...timesOf('send done')].sort((a, b) => a - b);
  return {
    // The library posts its receives ahead, so the wait for one starts when the line before it ends.
    receive: adds.map(({ start }) => ends.findLast((end) => end <= start)!),
    add: adds.map(({ start }) => start),
    send: timesOf('send starts'),
    done: [ends.at(-1)!],
  };
}

/** Every rank runs the same code. `sum` starts as the rank's own array. */
export function listingOf(pattern: Pattern, rank: number, trace: Trace): Listing {
  const { receive, add, send, done } = cuesOf(rank, trace);
  const programs: Record<Pattern, Listing['lines']> = {
    linear: [
      'if (rank > 0)',
      ['  MPI_Send(sum, n, MPI_DOUBLE, 0, tag, comm);', send],
      'else for (int r = 1; r < p; r++) {',
      ['  MPI_Recv(in, n, MPI_DOUBLE, r, tag, comm, &status);', receive],
      ['  add(sum, in, n);', add],
      '}',
    ],
    binomial: [
      'int d = 1;  // distance to the partner',
      'for (; d < p && rank % (2*d) == 0; d *= 2) {',
      '  if (rank + d >= p) continue;  // no partner',
      ['  MPI_Recv(in, n, MPI_DOUBLE, rank + d, tag, comm, &status);', receive],
      ['  add(sum, in, n);', add],
      '}',
      ['if (rank > 0) MPI_Send(sum, n, MPI_DOUBLE, rank - d, tag, comm);', send],
    ],
    pipeline: [
      'for (int i = 0; i < n; i += seg) {',
      '  if (rank < p - 1) {',
      ['    MPI_Recv(in, seg, MPI_DOUBLE, rank + 1, tag, comm, &status);', receive],
      ['    add(sum + i, in, seg);', add],
      '  }',
      ['  if (rank > 0) MPI_Send(sum + i, seg, MPI_DOUBLE, rank - 1, tag, comm);', send],
      '}',
    ],
  };
  return { title: `Every rank's code, lit for rank ${rank}`, lines: [...programs[pattern], ['return;', done]] };
}

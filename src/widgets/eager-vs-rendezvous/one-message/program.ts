import type { Listing } from '../../../charts/listing.ts';

/** The protocol is the library's choice, so the two programs are the same under all four. */
export const programsFor = (bytes: number): Listing[] => [
  {
    title: 'Rank 0, the sender',
    rank: 0,
    lines: [
      `int n = ${bytes}, to = 1;`,
      ['MPI_Send(mine, n, MPI_BYTE, to, tag, comm);', 'send starts'],
      '// The array is ours again.',
      ['reuse(mine);', 'send done'],
    ],
  },
  {
    title: 'Rank 1, the receiver',
    rank: 1,
    lines: [
      `int n = ${bytes}, from = 0;`,
      ['other_work();  // when late', 'start'],
      ['MPI_Recv(theirs, n, MPI_BYTE, from, tag, comm, &status);', 'receive posted'],
      ['use(theirs);', 'receive done'],
    ],
  },
];

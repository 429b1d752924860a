import type { Listing } from '../../../charts/listing.ts';
import type { Traffic } from '../large-messages.ts';

const send = (buffer: string): string => `MPI_Send(${buffer}, n, MPI_BYTE, to, 0, comm);`;

/** The sender's C. `sendTimes` are when rank 0 starts each send, and `underWay` is when the first data leaves. */
export function listingOf(traffic: Traffic, sendTimes: number[], underWay: number): Listing {
  if (traffic === 'pairs') {
    return {
      title: 'Each of ranks 0 to 3',
      lines: [
        'MPI_Comm_rank(comm, &me);',
        '// A partner on the other node',
        'int to = me + 4;',
        [send('buf'), 'start'],
      ],
    };
  }
  if (traffic === 'blocking') {
    return { title: 'The sending rank', lines: sendTimes.map((time, index) => [send(`msg${index + 1}`), [time]]) };
  }
  return {
    title: 'The sending rank',
    lines: [
      '// Start all four, and then wait',
      'for (int i = 0; i < 4; i++)',
      ['  MPI_Isend(buf[i], n, MPI_BYTE, to, 0, comm, &req[i]);', sendTimes],
      ['MPI_Waitall(4, req, statuses);', [underWay]],
    ],
  };
}

import type { Listing } from '../../../charts/listing.ts';
import type { Mark } from '../../../sim/index.ts';

export const ORDERS = { 'send-first': 'Both send first', turns: 'Take turns', 'post-first': 'Post the receive first' };
export type Order = keyof typeof ORDERS;

/** A rank's stay in one call, in µs. It starts at Infinity if it is never reached, and ends there if it never returns. */
export interface Call {
  name: 'MPI_Send' | 'MPI_Recv' | 'MPI_Irecv' | 'MPI_Wait';
  start: number;
  end: number;
}

/** Each call starts when the one before returns, and returns once the trace has the mark that it waits for. */
export function callsOf(order: Order, rank: number, marks: Mark[]): Call[] {
  const send = ['MPI_Send', 'send done'] as const;
  const receive = ['MPI_Recv', 'receive done'] as const;
  const program = {
    'send-first': [send, receive],
    turns: rank === 0 ? [send, receive] : [receive, send],
    'post-first': [['MPI_Irecv', 'receive posted'], send, ['MPI_Wait', 'receive done']] as const,
  }[order];
  let now = 0;
  return program.map(([name, label]) => {
    const start = now;
    now = Math.max(now, marks.find((mark) => mark.rank === rank && mark.label === label)?.time ?? Infinity);
    return { name, start, end: now };
  });
}

export function listingOf(rank: number, calls: Call[]): Listing {
  const peer = 1 - rank;
  const code = {
    MPI_Send: `MPI_Send(mine, n, MPI_BYTE, ${peer}, tag, comm);`,
    MPI_Recv: `MPI_Recv(theirs, n, MPI_BYTE, ${peer}, tag, comm, &status);`,
    MPI_Irecv: `MPI_Irecv(theirs, n, MPI_BYTE, ${peer}, tag, comm, &request);`,
    MPI_Wait: 'MPI_Wait(&request, &status);',
  };
  return {
    title: `Rank ${rank}`,
    lines: [
      ...calls.map(({ name, start }): [string, number[]] => [code[name], [start]]),
      ['use(theirs);', [calls.at(-1)!.end]],
    ],
  };
}

import { max } from 'd3-array';
import { scenario, traced } from '../../../catalog/index.ts';
import { roundUp } from '../../../charts/axis.ts';
import type { Result, Scenario, Settings } from '../../../sim/index.ts';
import { doublings, formatBytes, formatTime, KiB } from '../../../units.ts';
import { choice, flag, hidden, size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { type Call, callsOf, type Order, ORDERS } from './programs.ts';

export const SIZES = [1, 2, 4, 8, 12, 13, 16, 32, 64].map((count) => count * KiB);

/** Taking turns is one round of a ping-pong, and the other two are one message each way at once. */
function swap(order: Order, bytes: number, settings: Partial<Settings>): Scenario {
  const run = scenario(order === 'turns' ? 'latency' : 'bibandwidth', 'ddr', bytes, {
    ...settings,
    nodes: 2,
    ranksPerNode: 1,
    'benchmark.iterations': 1,
    'benchmark.window': 1,
    'benchmark.sendsFirst': order === 'send-first',
  });
  return { ...traced(run, { activity: 'copy' }), mayDeadlock: true };
}

const callsIn = (order: Order, { trace }: Result): Call[][] => [0, 1].map((rank) => callsOf(order, rank, trace!.marks));
/** When the later rank has finished. */
const secondsOf = (order: Order, result: Result): number =>
  max(callsIn(order, result).flat(), (call) => call.end)! / 1e6;

export default defineFigure({
  title: ({ inside }) => (inside ? 'The swap, from inside the library' : 'Two ranks swap arrays'),
  caption: ({ inside }) =>
    `Time runs to the right, and each bar is a rank's stay in one call.${inside ? ' Between them is what crosses the network.' : ''} The lit lines are those running at the dashed cursor. Choose a size in the top row to run it.`,
  credit: 'Simulated on a 4x DDR InfiniBand host of about 2008, whose costs are assumed.',
  question: 'Both ranks send, and then receive. Does the program finish?',
  machine: 'ddr',
  controls: {
    size: size(16 * KiB, SIZES, 'Array size, n'),
    order: choice('Order of the calls', 'send-first', ORDERS, 'How the two programs are written.'),
    inside: hidden(flag('Show the messages', true, 'Draws what the library sends.')),
  },
  settings: { 'mpi.eagerLimit': { default: 12 * KiB, stops: doublings(KiB, 64 * KiB, 2) } },

  async compute({ size, order, inside, settings }, run) {
    const [chosen, slowest, ...others] = await run([
      swap(order, size, settings),
      swap('turns', size, settings),
      ...SIZES.map((bytes) => swap(order, bytes, settings)),
    ]);
    return {
      inside,
      bytes: size,
      limit: settings['mpi.eagerLimit']!,
      calls: callsIn(order, chosen),
      flights: chosen.trace!.flights,
      seconds: secondsOf(order, chosen),
      // One axis serves all three orders.
      length: roundUp(1.05 * secondsOf('turns', slowest)),
      outcomes: others.map((result) => ({ bytes: result.bytes, seconds: secondsOf(order, result) })),
    };
  },

  summary: ({ inside, bytes, seconds }) =>
    `With ${formatBytes(bytes)}, ` +
    (seconds < Infinity
      ? `both ranks have the other's array after ${formatTime(seconds)}.`
      : `neither rank ever returns from MPI_Send.${inside ? ' Each waits for an answer that the other can give only from MPI_Recv.' : ''}`),

  predict: {
    kind: 'choice',
    prompt: 'Each rank sends its array of n bytes, and then receives the other’s. Does the program finish?',
    options: ['Always', 'Never', 'Only with small arrays', 'Only with large arrays'],
    answer({ outcomes }) {
      const largest = outcomes.findLast(({ seconds }) => seconds < Infinity);
      if (largest === outcomes.at(-1)) return 'It finishes at every size shown.';
      return largest ? `It finishes up to ${formatBytes(largest.bytes)}, and hangs with more.` : 'It always hangs.';
    },
  },

  table: ({ outcomes }) => ({
    columns: ['Size, B', 'Outcome', 'Time, µs'],
    rows: outcomes.map(({ bytes, seconds }) =>
      seconds < Infinity ? [bytes, 'finishes', seconds * 1e6] : [bytes, 'hangs', ''],
    ),
  }),

  numbers: ({ seconds, limit }) => ({
    limit: formatBytes(limit),
    time: seconds < Infinity ? formatTime(seconds) : 'for ever',
  }),
});

import { range, sum } from 'd3-array';
import { traced } from '../../../catalog/index.ts';
import { choice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import {
  formatMicros,
  longestQueue,
  ONE_RAIL,
  ranksPerNode,
  SECOND_RAIL,
  sendsOf,
  smallMessages,
  speedUp,
  WORKLOADS,
} from '../rails.ts';

export default defineFigure({
  title: ({ workload }) => `The queue at the adapter: ${WORKLOADS[workload].toLowerCase()}`,
  caption:
    'One node of four, with one adapter and with two. Each square is a tiny message that a rank has handed over and the adapter has not yet started.',
  credit: 'Simulated on DDR hosts whose costs are assumed.',
  question: 'A second adapter makes no message faster. How can it halve the time?',
  controls: {
    workload: choice('Program', 'allToAll', WORKLOADS, 'What the ranks run.'),
    ranks: ranksPerNode,
  },

  async compute({ workload, ranks, settings }, run) {
    const [one, two] = await run(
      [ONE_RAIL, SECOND_RAIL.adapter].map((rails) =>
        traced(smallMessages(workload, { ...settings, ...rails, ranksPerNode: ranks }), { part: 'adapter-out' }),
      ),
    );
    const nodes = [one, two].map((result, second) => ({
      label: second ? 'Two adapters' : 'One adapter',
      adapters: range(second + 1).map((adapter) => sendsOf(result, adapter)),
      longest: longestQueue(result),
      micros: result.trace!.marks.at(-1)!.time,
    }));
    return { nodes, gain: speedUp(one, two) };
  },

  summary: ({ nodes: [one, two], gain }) =>
    one.longest === 0
      ? `No message waits for the adapter, so with two the program runs ${gain} as fast.`
      : `The longest queue is ${one.longest} with one adapter and ${two.longest} with two, and the program runs ${gain} as fast.`,

  table: ({ nodes }) => ({
    columns: ['Node', 'Longest queue', 'Time, µs'],
    rows: nodes.map(({ label, longest, micros }) => [label, longest, micros]),
  }),

  numbers: ({ nodes: [one, two], gain }) => ({
    gain,
    starting: formatMicros(sum(one.adapters[0], ({ work }) => work)),
    timeOnTwo: formatMicros(two.micros),
    sends: `${one.adapters[0].length}`,
    longest: `${one.longest}`,
    time: formatMicros(one.micros),
  }),
});

import { traced } from '../../../catalog/index.ts';
import { defineFigure } from '../../figure.ts';
import {
  longestQueue,
  ONE_RAIL,
  RANKS_PER_NODE,
  SECOND_RAIL,
  secondRail,
  SEND_COSTS,
  smallMessages,
  speedUp,
  type Workload,
  WORKLOADS,
} from '../rails.ts';

export default defineFigure({
  title: 'Who gains from a second rail?',
  caption:
    'Four programs send tiny messages among four nodes. Each curve is a speed-up: the time on one rail divided by the time on two. Beneath it is the longest queue at any one adapter with eight ranks a node. A square is a message.',
  credit: 'Simulated on DDR hosts whose costs are assumed.',
  question: 'Which gains from a second rail: a ping-pong, a barrier, or an all-to-all?',
  machine: 'ddr',
  controls: { second: secondRail },
  settings: { 'adapter.sendCost': { stops: SEND_COSTS } },

  async *compute({ second, settings }, run) {
    const curveOf = async (id: Workload, counts: number[]) => {
      const [one, two] = await Promise.all(
        [ONE_RAIL, SECOND_RAIL[second]].map((rails) =>
          run(
            counts.map((ranksPerNode) => {
              const job = smallMessages(id, { ...settings, ...rails, ranksPerNode });
              return ranksPerNode === counts.at(-1) ? traced(job, { part: 'adapter-out' }) : job;
            }),
          ),
        ),
      );
      const points = counts.map((ranks, index) => [ranks, one[index].seconds / two[index].seconds] as const);
      const queues = [one, two].map((results) => longestQueue(results.at(-1)!));
      return { id, queues, label: WORKLOADS[id], points, last: speedUp(one.at(-1)!, two.at(-1)!) };
    };
    // The crowded nodes take longest to simulate, so the curves grow towards them.
    for (const counts of [RANKS_PER_NODE.slice(0, 3), RANKS_PER_NODE]) {
      yield await Promise.all((Object.keys(WORKLOADS) as Workload[]).map((id) => curveOf(id, counts)));
    }
  },

  summary: (all) =>
    `With ${all[0].points.at(-1)![0]} ranks a node, the speed-ups are: ${all.map(({ label, last }) => `${label.toLowerCase()} ${last}`).join(', ')}.`,

  predict: {
    kind: 'choice',
    prompt: 'Each node runs eight ranks, and gets a second adapter. Which of these then runs almost twice as fast?',
    options: [
      'One tiny message, there and back',
      'A node-aware barrier',
      'An all-to-all of tiny messages',
      'All three',
    ],
    answer: () => 'With a second adapter, the all-to-all does. The other two have no queue to shorten.',
  },

  table: (all) => ({
    columns: ['Ranks per node', ...all.map(({ label }) => `${label}, ×`)],
    rows: all[0].points.map(([ranks], index) => [ranks, ...all.map(({ points }) => points[index][1])]),
  }),

  numbers: (all) => Object.fromEntries(all.map(({ id, last }) => [id, last])),
});

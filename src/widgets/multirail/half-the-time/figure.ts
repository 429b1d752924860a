import { scenario } from '../../../catalog/index.ts';
import type { Scenario, Settings } from '../../../sim/index.ts';
import { MiB } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { ONE_RAIL, SECOND_RAIL, smallMessages, speedUp } from '../rails.ts';

interface Job {
  label: string;
  on(rails: Partial<Settings>): Scenario;
  /** A result gives the time per message. */
  messages: number;
}

const JOBS: Record<string, Job> = {
  tiny: { label: 'One tiny message', on: (rails) => scenario('latency', 'ddr', 8, rails), messages: 1 },
  large: { label: 'One large message', on: (rails) => scenario('latency', 'ddr', MiB, rails), messages: 1 },
  crowd: {
    label: 'A crowd of tiny messages',
    on: (rails) => smallMessages('pairs', { ...rails, nodes: 2, ranksPerNode: 8, 'benchmark.window': 32 }),
    messages: 8 * 32,
  },
};

export default defineFigure({
  title: 'What does a second rail speed up?',
  caption:
    'A tiny message is 8 bytes, and the large one is 1 MiB. In the crowd, eight processes on a node send 32 tiny messages each.',
  credit: 'Simulated on DDR hosts whose costs are assumed.',
  question: 'Which gains from a second rail: a tiny message, a large one, or a crowd of tiny ones?',
  controls: {},

  compute: (_, run) =>
    Promise.all(
      Object.entries(JOBS).map(async ([id, { label, on, messages }]) => {
        const results = await run([ONE_RAIL, SECOND_RAIL.adapter].map(on));
        const seconds = results.map((result) => result.seconds * messages);
        return { id, label, seconds, gain: speedUp(results[0], results[1]) };
      }),
    ),

  summary: ([tiny, large, crowd]) =>
    `On two rails, one tiny message is ${tiny.gain} as fast, one large message ${large.gain}, and a crowd of tiny ones ${crowd.gain}.`,

  predict: {
    kind: 'choice',
    prompt:
      'We time one tiny message, one large message, and a crowd of tiny messages from many processes. Which take about half as long on two rails?',
    options: ['All three', 'Only the large message', 'Only the crowd', 'The large message and the crowd'],
    answer: () => 'The large message and the crowd take about half as long. A lone tiny message gains nothing.',
  },

  table: (jobs) => ({
    columns: ['Traffic', 'One rail, µs', 'Two rails, µs'],
    rows: jobs.map(({ label, seconds }) => [label, ...seconds.map((time) => time * 1e6)]),
  }),

  numbers: (jobs) => Object.fromEntries(jobs.map(({ id, gain }) => [id, gain])),
});

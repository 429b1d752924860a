import { scenario, traced } from '../../../catalog/index.ts';
import { InputError } from '../../../sim/index.ts';
import { formatPercent, formatRate, MiB } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { carriedBy, COLD_START, formatMicros, ONE_RAIL, RAIL_SPEEDS, SECOND_RAIL } from '../rails.ts';

const ONE_BY_ONE = { ...COLD_START, 'benchmark.window': 1, 'benchmark.iterations': 8 };

export default defineFigure({
  title: 'Where to cut a message',
  caption:
    'Eight messages of 1 MiB, one after another. Each row shows where a message was cut, and how long each stripe then took.',
  credit: 'Simulated on SDR hosts. The rule for learning is our own.',
  question: 'How can a library find the right split without being told the speeds?',
  machine: 'sdr',
  controls: {},
  settings: {
    'rails.policy': { default: 'adaptive', only: ['even', 'weighted', 'adaptive'] },
    'rails.secondRailSpeed': { default: 0.25, stops: RAIL_SPEEDS },
  },

  async compute({ settings }, run) {
    const [one, two] = [ONE_RAIL, SECOND_RAIL.adapter].map((rails) =>
      scenario('bandwidth', 'sdr', MiB, { ...settings, ...ONE_BY_ONE, ...rails }),
    );
    const [single, both] = await run([one, two].map((each) => traced(each)));
    // Timed like the stripes, without its handshake, so that the rates add up.
    const [whole] = carriedBy(single, 0);
    const alone = (1e6 * MiB) / (whole.end - whole.start);
    const [first, second] = [0, 1].map((rail) => carriedBy(both, rail));
    if (first.length !== 8 || second.length !== 8) {
      throw new InputError('This figure needs RDMA striping. Use a rails.policy of even, weighted or adaptive.');
    }
    const messages = first.map((stripe, index) => {
      const micros = [stripe, second[index]].map(({ start, end }) => end - start);
      const seconds = Math.max(...micros) / 1e6;
      return { share: stripe.bytes / MiB, micros, seconds, rate: formatRate(MiB / seconds) };
    });
    const { 'rails.secondRailSpeed': speed, 'rails.policy': policy } = two.settings;
    return { messages, last: messages.at(-1)!, alone, speed, isEven: policy === 'even' };
  },

  summary: ({ messages: [first], last }) =>
    `The first message takes ${formatMicros(first.seconds * 1e6)}. The last puts ${formatPercent(last.share)} on rail 1 and takes ${formatMicros(last.seconds * 1e6)}.`,

  napkin: ({ alone, last, speed, isEven }) => ({
    formula: isEven ? 'bandwidth = 2 × the slower rail' : 'bandwidth = the sum of the rails',
    filled: `${isEven ? `2 × ${speed}` : `(1 + ${speed})`} × ${formatRate(alone)}`,
    estimate: formatRate((isEven ? 2 * speed : 1 + speed) * alone),
    simulated: last.rate,
    why: 'The last message, without its handshake. A cut must fall between pages.',
  }),

  table: ({ messages }) => ({
    columns: ['Message', 'On rail 1, %', 'Rail 1, µs', 'Rail 2, µs'],
    rows: messages.map(({ share, micros }, index) => [index + 1, share * 100, ...micros]),
  }),

  numbers: ({ messages: [first], last, alone }) => ({
    first: first.rate,
    last: last.rate,
    share: formatPercent(last.share),
    alone: formatRate(alone),
  }),
});

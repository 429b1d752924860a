import { crossingOf } from '../../../analysis/crossing.ts';
import { scenario, sweep } from '../../../catalog/index.ts';
import { aboutBytes, doublings, formatRate, formatTime, KiB, MiB } from '../../../units.ts';
import { judge } from '../../challenge.ts';
import { choice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';

export const SIZES = doublings(8, 16 * MiB);
/** It fills a packet on every link. */
const ONE_PAGE = 4 * KiB;
const ERAS = { sdr: '2006: 10 Gb/s', qdr: '2009: 40 Gb/s', edr: '2016: 100 Gb/s', ndr: '2022: 400 Gb/s' };

export default defineFigure({
  title: 'How large is large?',
  caption:
    'Each bar is the time of one message, stretched to the same length. Its blue share is also the share of the bandwidth that the message gets, which the curve shows for every size. Each step along the size axis multiplies the size.',
  credit: 'Simulated on InfiniBand, with the program calling verbs directly.',
  question: 'What size gets half the bandwidth?',
  controls: { machine: choice('Network', 'sdr', ERAS, 'A generation of InfiniBand, in the nodes of its day.') },
  settings: {
    'link.latency': { stops: [0.1, 0.3, 1, 2, 5, 10, 20, 50] },
    'link.width': { default: 4, stops: [1, 2, 4, 8] },
  },

  async compute({ machine, settings }, run) {
    const [stock, ...results] = await run([
      scenario('latency', machine, SIZES.at(-1)!, { stack: 'rdma' }),
      ...sweep('latency', machine, SIZES, { ...settings, stack: 'rdma' }),
    ]);
    const [large, largest] = results.slice(-2);
    const peak = (largest.bytes - large.bytes) / (largest.seconds - large.seconds);
    const latency = results[0].seconds;
    const fixed = results[SIZES.indexOf(ONE_PAGE)].seconds - ONE_PAGE / peak;
    const atHalfRate = results.map((result) => ({ ...result, seconds: (2 * result.bytes) / peak }));
    return { results, latency, fixed, peak, half: crossingOf(atHalfRate, results) ?? SIZES[0], stock };
  },

  summary: ({ fixed, peak, half }) =>
    `The fixed cost is ${formatTime(fixed)}. Large messages approach ${formatRate(peak)}, and ${aboutBytes(half)} gets half of that.`,

  predict: {
    kind: 'choice',
    prompt:
      'On this network a message of a few bytes gets almost none of the bandwidth, and a huge one gets nearly all. What size gets half?',
    options: ['A line of text, 50 B', 'A page, 5 KiB', 'A book, 500 KiB'],
    answer: ({ half }) => `It takes ${aboutBytes(half)}.`,
  },

  napkin: ({ fixed, peak, half }) => ({
    formula: 'half size = fixed cost × bandwidth',
    filled: `${formatTime(fixed)} × ${formatRate(peak)}`,
    estimate: aboutBytes(fixed * peak),
    simulated: aboutBytes(half),
    why: 'At this size, a message spends as long on its fixed cost as on its bytes.',
  }),

  table: ({ results, peak }) => ({
    columns: ['Size, B', 'Time, µs', 'Size ÷ bandwidth, µs', 'Size ÷ time, MB/s'],
    rows: results.map(({ bytes, seconds, bytesPerSecond }) => [
      bytes,
      seconds * 1e6,
      (bytes / peak) * 1e6,
      bytesPerSecond / 1e6,
    ]),
  }),

  numbers: ({ latency, fixed, peak, half }) => ({
    latency: formatTime(latency),
    fixed: formatTime(fixed),
    peak: formatRate(peak),
    half: aboutBytes(half),
    estimate: aboutBytes(fixed * peak),
    fromLatency: aboutBytes(latency * peak),
    streamingOf64KiB: formatTime((64 * KiB) / peak),
    timeOf128Apart: formatTime(128 * latency),
    timeOf64KiB: formatTime(fixed + (64 * KiB) / peak),
  }),

  challenge: {
    goal: 'Build a network on which even 500 KiB gets less than half of the bandwidth.',
    hint: 'The half size is the fixed cost times the bandwidth. You will need to raise both.',
    solution: { machine: 'ndr', 'link.latency': 20 },
    check: ({ half }) =>
      judge(`The half size is ${aboutBytes(half)}.`, [[half > 500 * KiB, 'It must be above 500 KiB.']]),
  },
});

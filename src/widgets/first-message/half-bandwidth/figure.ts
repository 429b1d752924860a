import { crossingOf } from '../../../analysis/crossing.ts';
import { scenario, sweep } from '../../../catalog/index.ts';
import { aboutBytes, doublings, formatRate, formatTime, KiB, MiB } from '../../../units.ts';
import { judge } from '../../challenge.ts';
import { choice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';

export const SIZES = doublings(4, 16 * MiB);
const ERAS = { sdr: '2006: 10 Gb/s', qdr: '2009: 40 Gb/s', edr: '2016: 100 Gb/s', ndr: '2022: 400 Gb/s' };

export default defineFigure({
  title: 'How large is large?',
  caption: 'A ping-pong at each size. Each step along the sizes, or up the times, multiplies rather than adds.',
  credit: 'Simulated on InfiniBand, without MPI.',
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
    const [latency, peak] = [results[0].seconds, results.at(-1)!.bytesPerSecond];
    const atHalfRate = results.map((result) => ({ ...result, seconds: (2 * result.bytes) / peak }));
    return { results, latency, peak, half: crossingOf(atHalfRate, results) ?? SIZES[0], stock };
  },

  summary: ({ latency, peak, half }) =>
    `The latency is ${formatTime(latency)}. Large messages reach ${formatRate(peak)}, and ${aboutBytes(half)} gets half of that.`,

  predict: {
    kind: 'choice',
    prompt: 'Messages of a few bytes crawl, and huge ones get the full bandwidth. What size gets half?',
    options: ['A line of text, 50 B', 'A page, 5 KiB', 'A book, 500 KiB'],
    answer: ({ half }) => `It takes ${aboutBytes(half)}.`,
  },

  napkin: ({ latency, peak, half }) => ({
    formula: 'half size = latency × bandwidth',
    filled: `${formatTime(latency)} × ${formatRate(peak)}`,
    estimate: aboutBytes(latency * peak),
    simulated: aboutBytes(half),
    why: 'A packet must cross each bus whole before it moves on, and newer adapters have a short cut for the tiniest. The napkin knows neither.',
  }),

  table: ({ results }) => ({
    columns: ['Size, B', 'Time, µs', 'Bandwidth, MB/s'],
    rows: results.map(({ bytes, seconds, bytesPerSecond }) => [bytes, seconds * 1e6, bytesPerSecond / 1e6]),
  }),

  numbers: ({ latency, peak, half }) => ({
    latency: formatTime(latency),
    peak: formatRate(peak),
    half: aboutBytes(half),
    estimate: aboutBytes(latency * peak),
    streamingOf64KiB: formatTime((64 * KiB) / peak),
    timeOf128Apart: formatTime(128 * latency),
    timeOf64KiB: formatTime(latency + (64 * KiB) / peak),
  }),

  challenge: {
    goal: 'Make a whole book a small message: push the half size above 500 KiB.',
    hint: 'It is a product of two things, and neither is enough alone.',
    solution: { machine: 'ndr', 'link.latency': 20 },
    check: ({ half }) =>
      judge(`The half size is ${aboutBytes(half)}.`, [[half > 500 * KiB, 'That is not above 500 KiB.']]),
  },
});

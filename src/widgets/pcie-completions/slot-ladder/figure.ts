import { measurement, scenario } from '../../../catalog/index.ts';
import { COMPLETION_OVERHEAD } from '../../../sim/host/pcie.ts';
import { stepOf } from '../../../sim/index.ts';
import { formatGbps, KiB } from '../../../units.ts';
import { measuredBy } from '../../evidence.ts';
import { defineFigure } from '../../figure.ts';
import { GBPS } from '../bus.ts';

export const POSTED = Object.values(measurement('myricom-dma').series);
const STAGES = ['signalling', 'code', 'headers', 'bus'] as const;
export const STEPS = ['Signalling', 'After the line code', 'After headers', 'After housekeeping (assumed)'];

export default defineFigure({
  title: 'Down from 20, and what real slots did',
  caption:
    "The upper bars show what each step takes from reads. The lower ones, on the same scale, are the simulator's rates, with a dot for each real card's DMA test. An upright rule marks what a 10 Gb/s link needs.",
  credit: `${measuredBy('myricom-dma')} The hosts' settings are unknown.`,
  question: 'Where does 13.7 Gb/s come from?',
  machine: 'ddr',
  controls: {},
  settings: {
    'pcie.completionSize': { stops: [64, 128, 256] },
    'pcie.maxPayload': { stops: [128, 256, 512] },
    'pcie.maxReadRequest': { default: KiB },
  },

  async compute({ settings }, run) {
    const scenarios = POSTED.map(({ benchmark }) => scenario(benchmark, 'ddr', 4 * KiB, settings));
    const own = scenarios[0].settings;
    const results = await run(scenarios);
    const steps = STAGES.map((stage) => stepOf(results[0].ledger, stage)!);
    // The header bound gets a fourth digit, or the last step would hardly show.
    const rates = steps.map(({ stage, remaining }) => formatGbps(remaining, stage === 'headers' ? 4 : 3));
    const [, data, bound, read] = rates;
    const piece = Math.min(own['pcie.completionSize'], own['pcie.maxPayload'], own['pcie.maxReadRequest']);
    return { results, steps, rates, piece, quoted: { data, bound, read, both: formatGbps(results[2].bytesPerSecond) } };
  },

  summary: ({ quoted: { bound, read } }) => `Headers allow reads ${bound} at most, and housekeeping leaves ${read}.`,

  napkin: ({ steps, piece, quoted: { data, read } }) => ({
    formula: 'most = data rate × P ÷ (P + 20)',
    filled: `${data} × ${piece} ÷ ${piece + COMPLETION_OVERHEAD}`,
    estimate: formatGbps((stepOf(steps, 'code')!.remaining * piece) / (piece + COMPLETION_OVERHEAD), 4),
    simulated: read,
    why: 'Acknowledgements and clock symbols share the lanes. Their rate is assumed.',
  }),

  table: ({ steps, results }) => ({
    columns: ['Step or test', 'Simulated, Gb/s', 'Posted, Gb/s'],
    rows: [
      ...steps.map(({ remaining }, index) => [STEPS[index], remaining / GBPS, '']),
      ...POSTED.flatMap(({ label, points }, index) =>
        points.map(({ value }) => [label, results[index].bytesPerSecond / GBPS, value / GBPS]),
      ),
    ],
  }),

  numbers: ({ quoted }) => ({
    ...quoted,
    ...Object.fromEntries(
      POSTED.map(({ benchmark, points }) => {
        const values = points.map(({ value }) => value);
        return [benchmark, `${formatGbps(Math.min(...values))} to ${formatGbps(Math.max(...values))}`];
      }),
    ),
  }),
});

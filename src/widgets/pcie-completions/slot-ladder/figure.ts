import { scenario } from '../../../catalog/index.ts';
import { COMPLETION_OVERHEAD } from '../../../sim/host/pcie.ts';
import { stepOf } from '../../../sim/index.ts';
import { formatGbps, KiB } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { GBPS } from '../bus.ts';

const STAGES = ['signalling', 'code', 'headers', 'bus'] as const;
export const STEPS = ['Signalling', 'After the line code', 'After headers', 'After housekeeping (assumed)'];

export default defineFigure({
  title: 'From the lanes down to the data',
  caption:
    'Each step takes its coloured share from what the step above left. The blue that remains is what an adapter can read.',
  credit: ({ settings }) => `Simulated on PCIe gen${settings['pcie.gen'] ?? 1} x${settings['pcie.lanes'] ?? 8}.`,
  question: 'Where does 13.7 Gb/s come from?',
  machine: 'ddr',
  controls: {},
  settings: {
    'pcie.completionSize': { stops: [64, 128, 256] },
    'pcie.maxPayload': { stops: [128, 256, 512] },
    'pcie.maxReadRequest': { default: KiB },
  },

  async compute({ settings }, run) {
    const reading = scenario('dma-read', 'ddr', 4 * KiB, settings);
    const own = reading.settings;
    const [{ ledger }] = await run([reading]);
    const steps = STAGES.map((stage) => stepOf(ledger, stage)!);
    // The header bound gets a fourth digit, or the last step would hardly show.
    const rates = steps.map(({ stage, remaining }) => formatGbps(remaining, stage === 'headers' ? 4 : 3));
    const [, data, bound, read] = rates;
    const piece = Math.min(own['pcie.completionSize'], own['pcie.maxPayload'], own['pcie.maxReadRequest']);
    return { steps, rates, piece, quoted: { data, bound, read } };
  },

  summary: ({ quoted: { bound, read } }) =>
    `After headers, reads can reach ${bound} at most, and housekeeping leaves ${read}.`,

  napkin: ({ steps, piece, quoted: { data, read } }) => ({
    formula: 'most = data rate × P ÷ (P + 20)',
    filled: `${data} × ${piece} ÷ ${piece + COMPLETION_OVERHEAD}`,
    estimate: formatGbps((stepOf(steps, 'code')!.remaining * piece) / (piece + COMPLETION_OVERHEAD), 4),
    simulated: read,
    why: 'Acknowledgements and clock symbols share the lanes. Their rate is assumed.',
  }),

  table: ({ steps }) => ({
    columns: ['Step', 'Simulated, Gb/s'],
    rows: steps.map(({ remaining }, index) => [STEPS[index], remaining / GBPS]),
  }),

  numbers: ({ quoted }) => quoted,
});

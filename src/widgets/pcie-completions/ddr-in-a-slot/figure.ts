import { scenario } from '../../../catalog/index.ts';
import { formatGbps, formatNumber, MiB } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { gbpsOf, limitOf, slotTests } from '../bus.ts';

export const NAMES = ['SDR', 'Ethernet', 'DDR'];
const LINK_TYPES = ['sdr', '10gbase-r', 'ddr'] as const;

const comparedWith = (rival: string, ratio: string): string =>
  ratio === '1' ? `the same as ${rival}` : `${ratio} times as much as ${rival}`;

export default defineFigure({
  title: 'A faster link in the same slot',
  caption:
    'Data flows from memory through the slot to the adapter, and on through the link to the switch. Each pipe is as deep as its data rate. The same blue data goes through both, and each adds its own amber overhead.',
  credit:
    'Simulated on one host of about 2007. Only the link differs. Of the sender’s slot and the receiver’s, the fuller is drawn.',
  question: "DDR's link is twice as fast as SDR's. How much more data arrives?",
  machine: 'ddr',
  controls: {},
  settings: {
    'pcie.gen': { stops: [1, 2] },
    'pcie.lanes': { stops: [4, 8, 16] },
    'pcie.maxPayload': {},
    'pcie.completionSize': { stops: [64, 128, 256, 512] },
  },

  async compute({ settings }, run) {
    const scenarios = LINK_TYPES.map((type) => scenario('bandwidth', 'ddr', MiB, { ...settings, 'link.type': type }));
    const tests = await slotTests(scenarios, run);
    const results = tests.map(({ result }) => result);
    const [overSdr, overEthernet] = results.map((rival) => formatNumber(gbpsOf(results[2]) / gbpsOf(rival)));
    return { tests, results, overSdr, overEthernet, ddr: formatGbps(results[2].bytesPerSecond) };
  },

  summary: ({ ddr, overSdr, overEthernet }) =>
    `DDR delivers ${ddr}: ${comparedWith('SDR', overSdr)}, and ${comparedWith('10 Gb/s Ethernet', overEthernet)}.`,

  predict: {
    kind: 'number',
    prompt: "DDR's link and its slot each carry 16 Gb/s. How much of your data gets through?",
    unit: 'Gb/s',
    min: 8,
    max: 16,
    step: 0.1,
    answer: ({ ddr }) => `It is ${ddr}, and the slot is full.`,
  },

  table: ({ results }) => ({
    columns: ['Link', 'Goodput, Gb/s', 'Bottleneck'],
    rows: results.map((result, index) => [NAMES[index], gbpsOf(result), limitOf(result)]),
  }),

  numbers: ({ ddr, overSdr, overEthernet }) => ({ ddr, overSdr, overEthernet }),
});

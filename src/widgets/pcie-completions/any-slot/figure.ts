import { scenario } from '../../../catalog/index.ts';
import { formatGbps, MiB } from '../../../units.ts';
import { machineChoice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { gbpsOf, limitOf, slotTests } from '../bus.ts';

export const LANES = [4, 8, 16];
export const GENERATIONS = [1, 2, 3, 4, 5, 6];
export const SLOTS = LANES.flatMap((lanes) => GENERATIONS.map((gen) => ({ 'pcie.gen': gen, 'pcie.lanes': lanes })));
const ADAPTERS = ['sdr', 'ddr', 'myri-10g', 'qdr', 'fdr', 'edr', 'hdr', 'ndr', 'omnipath', 'roce-25', 'roce-100'];

export default defineFigure({
  title: 'Any adapter in any slot',
  caption: 'Each cell is the goodput in one slot, in Gb/s, and what holds it back. Pick a cell to see its pipes.',
  credit: 'Simulated, as if every adapter could use every slot.',
  question: 'Which is the smallest slot that this adapter can live in?',
  controls: { machine: { ...machineChoice('hdr', ADAPTERS), label: 'Adapter, and its usual slot' } },
  settings: { 'pcie.gen': { followsMachine: true }, 'pcie.lanes': { stops: LANES, followsMachine: true } },
  presets: {
    'HDR in an older server': { machine: 'hdr', 'pcie.gen': 3 },
    'NDR in a gen4 server': { machine: 'ndr', 'pcie.gen': 4 },
  },

  async compute({ machine, settings }, run) {
    const scenarios = [{}, ...SLOTS].map((slot) =>
      scenario('bandwidth', machine, 4 * MiB, { 'benchmark.window': 16, ...settings, ...slot }),
    );
    const [chosen, ...cells] = await slotTests(scenarios, run);
    return { chosen, cells };
  },

  summary: ({ chosen: { slot, result } }) =>
    `In a ${slot} slot this adapter delivers ${formatGbps(result.bytesPerSecond)}, held back by the ${limitOf(result)}.`,

  table: ({ cells }) => ({
    columns: ['Slot', 'Goodput, Gb/s', 'Bottleneck'],
    rows: cells.map(({ slot, result }) => [slot, gbpsOf(result), limitOf(result)]),
  }),

  numbers: ({ chosen }) => ({ rate: formatGbps(chosen.result.bytesPerSecond), limit: limitOf(chosen.result) }),
});

import { scenario } from '../../../catalog/index.ts';
import { counted, formatGbps, formatPercent } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { ceilingOf, closeUp, dataPackets, gbpsOf } from '../bus.ts';

export const CREDITS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12];
/** The µs that the drawing shows, and the most writes that can start in them. */
export const WINDOW = 2;
const WRITES_TRACED = 64;

export default defineFigure({
  title: 'Credits: permission to write',
  caption:
    'The adapter spends a credit on each write, and stops when it has none. An arrow ends when that credit is back from the host.',
  credit: 'Simulated on PCIe gen1 x8, with one credit for each write.',
  question: 'A write needs no answer. Why does the adapter still wait?',
  machine: 'ddr',
  controls: {},
  settings: { 'pcie.credits': { label: 'Credits', default: 4, stops: CREDITS } },

  async compute({ settings }, run) {
    const own = scenario('dma-write', 'ddr', 1, settings).settings;
    const { 'pcie.credits': credits, 'pcie.maxPayload': bytes, 'bus.latency': latency } = own;
    const [traced, chosen, ...curve] = await run([
      closeUp('dma-write', 'ddr', WRITES_TRACED * bytes, settings),
      ...[credits, ...CREDITS].map((count) =>
        scenario('dma-write', 'ddr', bytes, { ...settings, 'pcie.credits': count }),
      ),
    ]);
    const writes = dataPackets(traced);
    // The credits are spent in turn, so each write has the one that came back from the write `credits` before it.
    const backFrom = (index: number): number => (index < 0 ? 0 : writes[index].end + latency);
    const uses = writes
      .map((write, index) => ({ held: backFrom(index - credits), write, back: backFrom(index) }))
      .filter(({ held }) => held < WINDOW);
    const rows = curve.map((result, index) => [CREDITS[index], gbpsOf(result)]);
    const rate = formatGbps(chosen.bytesPerSecond);
    const full = formatPercent(chosen.bytesPerSecond / ceilingOf(chosen, 'bus'));
    return { credits, uses, rows, rate, full };
  },

  summary: ({ credits, rate, full }) =>
    `With ${counted(credits, 'credits')}, writes reach ${rate}, and the bus is ${full} full.`,

  table: ({ rows }) => ({ columns: ['Credits', 'Writes, Gb/s'], rows }),

  numbers: ({ rate, full }) => ({ rate, full }),
});

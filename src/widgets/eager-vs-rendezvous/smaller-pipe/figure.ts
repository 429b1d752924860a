import { scenario, sweep, traced } from '../../../catalog/index.ts';
import type { Result } from '../../../sim/index.ts';
import { doublings, formatBytes, formatPercent, KiB, MiB } from '../../../units.ts';
import { choice, size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';

export const SIZES = doublings(8, MiB);

const RIVALS = [
  { machine: 'sdr-pio', name: 'SDR, by a core', colour: 'cpu' },
  { machine: 'ddr', name: 'DDR, by DMA', colour: 'payload' },
] as const;

const sendersLoad = ({ busy }: Result): number => busy.find(({ node, part }) => node === 0 && part === 'core')!.share;

/** The first and the last size of an unbroken run of sizes. */
type Lead = [from: number, to: number];

/** Where `first` is the faster. Each adapter has its own eager limit, so the lead can change hands several times. */
function leadsOf(first: Result[], second: Result[]): Lead[] {
  const leads: Lead[] = [];
  for (const [index, bytes] of SIZES.entries()) {
    if (first[index].seconds >= second[index].seconds) continue;
    const last = leads.at(-1);
    if (last && last[1] === SIZES[index - 1]) last[1] = bytes;
    else leads.push([bytes, bytes]);
  }
  return leads;
}

const describe = (leads: Lead[]): string =>
  leads
    .map(([from, to]) => (from === to ? `at ${formatBytes(to)}` : `from ${formatBytes(from)} to ${formatBytes(to)}`))
    .join(' and ') || 'at no size';

export default defineFigure({
  title: 'A smaller pipe that wins',
  caption:
    "Above, the sender's core while one message is delivered: whatever is blank is free for computing. Below, the two adapters across all sizes, on logarithmic axes. The slower link is ahead in the shaded sizes.",
  credit:
    'All the costs of both adapters are assumed. The figure shows that the claim is possible, not that it was true.',
  question: 'How can an adapter with half the bandwidth be faster, and what does it pay?',
  machine: 'sdr-pio',
  controls: {
    size: size(128 * KiB, SIZES),
    benchmark: choice(
      'Benchmark',
      'latency',
      { latency: 'Ping-pong', bandwidth: 'Stream' },
      'One message at a time, or 64.',
    ),
  },
  settings: { 'adapter.pioRate': { stops: [300, 400, 600, 800, 1000, 1200, 1600, 2400] } },

  async compute({ size, benchmark, settings }, run) {
    const rivals = await Promise.all(
      RIVALS.map(async (rival) => {
        const [one, ...curve] = await run([
          traced(scenario('one-message', rival.machine, size, settings)),
          ...sweep(benchmark, rival.machine, SIZES, settings),
        ]);
        return { ...rival, one, curve, load: sendersLoad(one) };
      }),
    );
    return { rivals, leads: leadsOf(rivals[0].curve, rivals[1].curve) };
  },

  summary: ({ rivals: [pio, dma], leads }) =>
    `The slower link is ahead ${describe(leads)}. ` +
    `While it delivers ${formatBytes(pio.one.bytes)}, its sender's core is ${formatPercent(pio.load)} busy; with DMA, ${formatPercent(dma.load)}.`,

  table: ({ rivals }) => ({
    columns: ['Size, B', ...rivals.map(({ name }) => `${name}, MB/s`)],
    rows: SIZES.map((bytes, index) => [bytes, ...rivals.map(({ curve }) => curve[index].bytesPerSecond / 1e6)]),
  }),

  numbers: ({ rivals: [pio, dma], leads }) => ({
    ahead: describe(leads),
    pioLoad: formatPercent(pio.load),
    dmaLoad: formatPercent(dma.load),
  }),
});

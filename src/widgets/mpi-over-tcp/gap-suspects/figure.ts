import { greatest } from 'd3-array';
import { machine } from '../../../catalog/index.ts';
import type { Settings } from '../../../sim/index.ts';
import { formatBytes, formatPercent, formatTime, KiB, MiB } from '../../../units.ts';
import { signedPercent } from '../../evidence.ts';
import { defineFigure, type Simulate } from '../../figure.ts';
import { DOTS, MACHINE, oneWay, SERIES } from '../chelsio.ts';

const SIMULATED = [1, KiB, 16 * KiB, 128 * KiB, MiB, 2 * MiB];
const CONTINUED = [3, 4, 6, 9, 14].map((mib) => mib * MiB).concat(SERIES.mpi.points.map(({ bytes }) => bytes));
export const SIZES = [...SIMULATED, ...CONTINUED];

/** At each measured size, the seconds by which MPI was slower than TCP, and the share of the rate that it lost. */
export const MEASURED_GAPS = SERIES.mpi.points.map(({ bytes, value }, index) => {
  const tcp = SERIES.tcp.points[index].value;
  return { bytes, seconds: bytes / value - bytes / tcp, share: 1 - value / tcp };
});

/**
 * The seconds that each of `SIZES` takes. A small buffer is simulated packet by packet, which is too slow for 160 MiB.
 * But by 1 MiB each further byte takes as long as the last, so the straight line is continued.
 */
async function timesOf(changes: Partial<Settings>, run: Simulate): Promise<number[]> {
  const times = (await run(SIMULATED.map((bytes) => oneWay(bytes, changes)))).map(({ seconds }) => seconds);
  const [one, two] = times.slice(-2);
  return [...times, ...CONTINUED.map((bytes) => one + (two - one) * (bytes / MiB - 1))];
}

export default defineFigure({
  title: 'What does not shrink with size?',
  caption:
    "Ping-pong over plain TCP and over MPI, and the extra time that MPI takes. The controls change MPI's side only. Past 2 MiB, the simulated times are continued in a straight line.",
  credit: `${DOTS} TCP's line was fitted to them.`,
  question: 'Which suspects could leave the same gap at every size?',
  machine: MACHINE,
  controls: {},
  settings: {
    'mpi.tcpMessageCost': { label: 'Cost per message', stops: [0, 9.6, 100, 1000, 2500, 5600, 10000] },
    'tcp.window': { stops: [8, 12, 15, 16, 20, 64, 384, 4096].map((kib) => kib * KiB) },
    'cpu.copyRate': { stops: [800, 1000, 1200, 1500, 2000] },
    'mpi.tcpByteCost': { label: 'Cost per byte', default: 0, stops: [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5] },
  },
  presets: {
    'A fixed delay': { 'mpi.tcpMessageCost': 5600 },
    'A small buffer': { 'tcp.window': 16 * KiB },
    'A second copy': { 'cpu.copyRate': 1000 },
    'An extra pass': { 'mpi.tcpByteCost': 0.25 },
  },

  async compute({ settings }, run) {
    const [tcp, mpi] = await Promise.all([SERIES.tcp.settings, settings].map((changes) => timesOf(changes, run)));
    const misses = SERIES.mpi.points.map(({ bytes, value }) => {
      const index = SIZES.indexOf(bytes);
      const rate = bytes / mpi[index];
      return { bytes, rate, measured: value, error: rate / value - 1, gap: 1 - tcp[index] / mpi[index] };
    });
    return { tcp, mpi, misses, worst: greatest(misses, ({ error }) => Math.abs(error))! };
  },

  summary({ misses, worst }) {
    const [first, last] = [misses[0], misses.at(-1)!].map(
      ({ bytes, gap }) => `${formatPercent(gap)} at ${formatBytes(bytes)}`,
    );
    return `Simulated, MPI trails TCP by ${first} and ${last}. Its line misses its dots by ${signedPercent(worst.error, 1)} at worst.`;
  },

  table: ({ misses }) => ({
    columns: ['Size, B', 'MPI simulated, MB/s', 'MPI measured, MB/s', 'Error, %'],
    rows: misses.map(({ bytes, rate, measured, error }) => [bytes, rate / 1e6, measured / 1e6, 100 * error]),
  }),

  numbers: ({ misses, worst }) => ({
    gap: formatPercent(misses.at(-1)!.gap),
    worst: formatPercent(Math.abs(worst.error), 1),
    firstShare: formatPercent(MEASURED_GAPS[0].share),
    lastShare: formatPercent(MEASURED_GAPS.at(-1)!.share),
    firstExtra: formatTime(MEASURED_GAPS[0].seconds),
    lastExtra: formatTime(MEASURED_GAPS.at(-1)!.seconds),
    guiltyRoundTrip: formatTime(machine(MACHINE).settings['tcp.window'] / misses.at(-1)!.measured),
  }),
});

import { max } from 'd3-array';
import { machine } from '../../../catalog/index.ts';
import type { Settings } from '../../../sim/index.ts';
import { formatBytes, formatNumber, formatPercent, formatRate, formatTime, KiB, MiB } from '../../../units.ts';
import { defineFigure, type Simulate } from '../../figure.ts';
import { DOTS, MACHINE, oneWay, SERIES } from '../chelsio.ts';

/** At each measured size, the seconds that TCP and MPI took, and their difference. */
export const MEASURED = SERIES.mpi.points.map(({ bytes, value }, index) => {
  const [tcp, mpi] = [bytes / SERIES.tcp.points[index].value, bytes / value];
  return { bytes, tcp, mpi, extra: mpi - tcp };
});
const [SMALLEST, LARGEST] = [MEASURED[0], MEASURED.at(-1)!];
/** A line that is within this share of every dot is said to follow them. */
const CLOSE = 0.15;

/**
 * A message's time as a straight line, in seconds. A small buffer is simulated packet by packet, which is too slow for
 * 160 MiB. But by 1 MiB each further byte takes as long as the last, so two sizes fix the line.
 */
async function costsOf(changes: Partial<Settings>, run: Simulate): Promise<{ perMessage: number; perByte: number }> {
  const [one, two] = await run([MiB, 2 * MiB].map((bytes) => oneWay(bytes, changes)));
  return { perMessage: 2 * one.seconds - two.seconds, perByte: (two.seconds - one.seconds) / MiB };
}

/** A link can change these two where no control shows them, so the summary names them. */
function otherSuspects(changes: Partial<Settings>): string {
  const usual = machine(MACHINE).settings;
  const { 'tcp.window': buffer, 'cpu.copyRate': copyRate } = { ...usual, ...changes };
  return (
    (buffer === usual['tcp.window'] ? '' : `MPI's socket buffer is ${formatBytes(buffer)}. `) +
    (copyRate === usual['cpu.copyRate'] ? '' : `MPI copies at ${formatRate(copyRate * 1e6)}. `)
  );
}

export default defineFigure({
  title: 'A cost per message, or per byte?',
  caption:
    "Above, MPI's time for a small and a large message, each on its own scale. Below, how much longer MPI takes than plain TCP at each size. The controls change MPI's side only.",
  credit: `${DOTS} The line is simulated up to 2 MiB, and continued straight from there.`,
  question: 'Which kind of cost puts the line through the dots?',
  machine: MACHINE,
  controls: {},
  settings: {
    'mpi.tcpMessageCost': { label: 'Cost per message', stops: [0, 9.6, 100, 1000, 2500, 5400, 10000] },
    'mpi.tcpByteCost': { label: 'Cost per byte', default: 0, stops: [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5] },
    'tcp.window': { hidden: true, stops: [8, 12, 15, 16, 20, 64, 384, 4096].map((kib) => kib * KiB) },
    'cpu.copyRate': { hidden: true, stops: [800, 1000, 1200, 1500, 2000] },
  },

  async compute({ settings }, run) {
    const [tcp, mpi] = await Promise.all([SERIES.tcp.settings, settings].map((changes) => costsOf(changes, run)));
    const [perMessage, perByte] = [
      Math.max(0, mpi.perMessage - tcp.perMessage),
      Math.max(0, mpi.perByte - tcp.perByte),
    ];
    const sizes = MEASURED.map((measured) => ({
      measured,
      tcp: tcp.perMessage + tcp.perByte * measured.bytes,
      extra: perMessage + perByte * measured.bytes,
    }));
    const worst = max(sizes, ({ extra, measured }) => Math.abs(extra / measured.extra - 1))!;
    return { perMessage, sizes, worst, others: otherSuspects(settings) };
  },

  summary({ sizes, worst, others }) {
    const [first, last] = [sizes[0].extra, sizes.at(-1)!.extra];
    let verdict = 'The line crosses the row of dots, but at the wrong slope.';
    if (worst < CLOSE) verdict = 'The line follows the dots.';
    else if (last - first < 0.02 * LARGEST.extra) verdict = 'The line is level, but the dots climb.';
    else if (sizes.every(({ extra, measured }) => extra < measured.extra)) verdict = 'The line is below the dots.';
    else if (sizes.every(({ extra, measured }) => extra > measured.extra)) verdict = 'The line is above the dots.';
    return `${others}MPI takes ${formatTime(first)} longer than TCP at ${formatBytes(SMALLEST.bytes)}, and ${formatTime(last)} longer at ${formatBytes(LARGEST.bytes)}. ${verdict}`;
  },

  table: ({ sizes }) => ({
    columns: ['Size, B', 'TCP measured, ms', 'Extra time simulated, ms', 'Extra time measured, ms'],
    rows: sizes.map(({ extra, measured }) => [measured.bytes, measured.tcp * 1e3, extra * 1e3, measured.extra * 1e3]),
  }),

  numbers: ({ sizes, worst }) => ({
    first: formatTime(sizes[0].extra),
    last: formatTime(sizes.at(-1)!.extra),
    gap: formatPercent(1 - sizes.at(-1)!.tcp / (sizes.at(-1)!.tcp + sizes.at(-1)!.extra)),
    worst: formatPercent(worst),
    lastTcp: formatTime(LARGEST.tcp),
    lastMpi: formatTime(LARGEST.mpi),
    lastShare: formatPercent(LARGEST.extra / LARGEST.mpi),
    firstExtra: formatTime(SMALLEST.extra),
    lastExtra: formatTime(LARGEST.extra),
    extraPerByte: `${formatNumber((LARGEST.extra / LARGEST.bytes) * 1e9, 2)} ns`,
    guiltyRoundTrip: formatTime((machine(MACHINE).settings['tcp.window'] / LARGEST.bytes) * LARGEST.mpi),
  }),
});

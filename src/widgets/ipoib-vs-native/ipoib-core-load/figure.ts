import { sum } from 'd3-array';
import { formatGbps, formatNumber, formatPercent, formatRate } from '../../../units.ts';
import { hidden, machineChoice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { receiverOf, total } from '../receiver.ts';

export default defineFigure({
  title: 'One full core, hidden in an average',
  caption:
    "The load on each of the receiver's cores during a TCP stream test, and the average that a monitor would print.",
  credit: 'Simulated, and fitted to one stream. The load on each core is our explanation: nobody measured it.',
  question: 'The monitor says that the CPU has time to spare. Can it still be the limit?',
  controls: { machine: hidden(machineChoice('sdr')) },
  settings: { 'cpu.cores': { stops: [1, 2, 4, 8, 16, 32] }, 'ip.streams': { stops: [1, 2, 3, 4, 6, 8] } },

  compute: ({ machine, settings }, run) => receiverOf(machine, settings, run),

  summary: ({ result: { bytesPerSecond }, cores, average, isShared }) =>
    `${formatRate(bytesPerSecond)} (${formatGbps(bytesPerSecond)}) arrives. The receiver's average load is ${formatPercent(average)}, and its busiest core's is ${formatPercent(Math.max(...cores.map(({ load }) => load)))}.` +
    (isShared ? ' The kernel has to share a core with a program.' : ''),

  table: ({ cores }) => ({
    columns: ["Receiver's core", 'Load, %', 'Kernel, %', 'Programs, %'],
    rows: cores.map(({ load, kernel, program }, index) => [index, 100 * load, 100 * kernel, 100 * program]),
  }),

  numbers: ({ result: { ledger, bytesPerSecond }, cores, average, packetBytes, kernel }) => ({
    ...Object.fromEntries(ledger.map(({ stage, remaining }) => [stage, formatRate(remaining)])),
    rate: formatRate(bytesPerSecond),
    gbps: formatGbps(bytesPerSecond),
    average: formatPercent(average),
    perPacket: `${formatNumber(total(kernel))} µs`,
    programPerPacket: `${formatNumber((sum(cores, ({ program }) => program) * packetBytes * 1e6) / bytesPerSecond)} µs`,
  }),
});

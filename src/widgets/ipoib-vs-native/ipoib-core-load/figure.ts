import { mean } from 'd3-array';
import { tcpWork } from '../../../sim/transport/tcp-costs.ts';
import { tcpFraming } from '../../../sim/wire/framing.ts';
import { formatGbps, formatNumber, formatPercent, formatRate } from '../../../units.ts';
import { hidden, machineChoice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { receiverLoads, streamOn } from '../stream.ts';

export default defineFigure({
  title: 'One full core, hidden in an average',
  caption:
    "Above, the ledger of a TCP stream test: each stage can only narrow the pipe. Below, the load on each of the receiver's cores, and the average that a monitor would print.",
  credit: 'Simulated, and fitted to one stream. The load on each core is our explanation: nobody measured it.',
  question: 'The monitor says that the CPU has time to spare. Can it still be the limit?',
  controls: { machine: hidden(machineChoice('sdr')) },
  settings: { 'cpu.cores': { stops: [1, 2, 4, 8, 16, 32] }, 'ip.streams': { stops: [1, 2, 3, 4, 6, 8] } },

  async compute({ machine, settings: changes }, run) {
    const stream = streamOn(machine, changes);
    const { settings } = stream;
    const [result] = await run([stream]);
    const loads = receiverLoads(result, settings['cpu.cores']);
    const { packetBytes } = tcpFraming(settings);
    const { interrupts, protocol, checksum } = tcpWork(settings, packetBytes).receive;
    const costs = [interrupts, protocol, checksum];
    const perPacket = interrupts + protocol + checksum;
    return { result, loads, average: mean(loads)!, packetBytes, costs, perPacket };
  },

  summary: ({ result: { bytesPerSecond }, loads, average }) =>
    `${formatRate(bytesPerSecond)} (${formatGbps(bytesPerSecond)}) arrives. The receiver's average load is ${formatPercent(average)}, and its busiest core's is ${formatPercent(Math.max(...loads))}.`,

  napkin: ({ result, packetBytes, costs, perPacket }) => ({
    formula: 'data in a packet ÷ (interrupt + protocol + checksum)',
    filled: `${formatNumber(packetBytes)} B ÷ (${costs.map((cost) => formatNumber(cost)).join(' + ')}) µs`,
    estimate: formatRate((packetBytes / perPacket) * 1e6),
    simulated: formatRate(result.bytesPerSecond),
    why: "The napkin is for one stream, and knows only the kernel's core. It is too high if that core has other work, or if something else fills first.",
  }),

  table: ({ loads }) => ({
    columns: ["Receiver's core", 'Load, %'],
    rows: loads.map((load, index) => [index, 100 * load]),
  }),

  numbers: ({ result: { ledger, bytesPerSecond }, average, packetBytes, perPacket }) => ({
    ...Object.fromEntries(ledger.map(({ stage, remaining }) => [stage, formatRate(remaining)])),
    rate: formatRate(bytesPerSecond),
    gbps: formatGbps(bytesPerSecond),
    average: formatPercent(average),
    perPacket: `${formatNumber(perPacket, 2)} µs`,
    packets: formatNumber(Number((bytesPerSecond / packetBytes).toPrecision(2))),
  }),
});

import { mean, sum } from 'd3-array';
import { traced } from '../../../catalog/index.ts';
import type { Result } from '../../../sim/index.ts';
import { tcpWork } from '../../../sim/transport/tcp-costs.ts';
import { tcpFraming } from '../../../sim/wire/framing.ts';
import { formatGbps, formatNumber, formatPercent, formatRate } from '../../../units.ts';
import { hidden, machineChoice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { streamOn } from '../stream.ts';

/** The busy share of each of the receiver's cores, and how it divides between the kernel and the programs. */
function receiverCores({ busy, trace }: Result, length: number) {
  return Array.from({ length }, (_, core) => {
    const isHere = ({ node, part, index }: { node: number; part: string; index: number }): boolean =>
      node > 0 && part === 'core' && index === core;
    const load = busy.find(isHere)?.share ?? 0;
    const spans = trace!.spans.filter(isHere);
    const inKernel = sum(spans, ({ activity, work }) => (activity === 'interrupt' ? work : 0));
    const kernel = inKernel && load * (inKernel / sum(spans, ({ work }) => work));
    return { load, kernel, program: load - kernel };
  });
}

const total = (work: Record<string, number>): number => sum(Object.values(work));

export default defineFigure({
  title: 'One full core, hidden in an average',
  caption:
    "Above, the load on each of the receiver's cores during a TCP stream test, and the average that a monitor would print. Below, the ledger of that test: each stage can only narrow the pipe.",
  credit: 'Simulated, and fitted to one stream. The load on each core is our explanation: nobody measured it.',
  question: 'The monitor says that the CPU has time to spare. Can it still be the limit?',
  controls: { machine: hidden(machineChoice('sdr')) },
  settings: { 'cpu.cores': { stops: [1, 2, 4, 8, 16, 32] }, 'ip.streams': { stops: [1, 2, 3, 4, 6, 8] } },

  async compute({ machine, settings: changes }, run) {
    const stream = streamOn(machine, changes);
    const { settings } = stream;
    const [{ trace, ...result }] = await run([traced(stream, { part: 'core' })]);
    const cores = receiverCores({ ...result, trace }, settings['cpu.cores']);
    const { packetBytes } = tcpFraming(settings);
    const { receive, read } = tcpWork(settings, packetBytes);
    return {
      result,
      cores,
      average: mean(cores, ({ load }) => load)!,
      /** Whether a core that handles packets must also run a program. */
      isShared: cores.some(({ kernel, program }) => kernel > 0 && program > 1e-6),
      packetBytes,
      /** The µs that each spends on a packet, by kind of work. */
      kernel: { interrupt: receive.interrupts, checksum: receive.checksum, protocol: receive.protocol },
      program: { protocol: read.protocol, copy: read.copy },
    };
  },

  summary: ({ result: { bytesPerSecond }, cores, average, isShared }) =>
    `${formatRate(bytesPerSecond)} (${formatGbps(bytesPerSecond)}) arrives. The receiver's average load is ${formatPercent(average)}, and its busiest core's is ${formatPercent(Math.max(...cores.map(({ load }) => load)))}.` +
    (isShared ? ' The kernel has to share a core with a program.' : ''),

  napkin({ result, isShared, packetBytes, kernel, program }) {
    const [who, work] = total(program) > total(kernel) ? ['program', program] : ['kernel', kernel];
    const estimate = (packetBytes / total(work)) * 1e6;
    const ratio = result.bytesPerSecond / estimate;
    let why = `They agree, because the ${who}'s core is full and does nothing else.`;
    if (ratio > 1.02) why = 'The napkin is for one core, and here several share the work.';
    else if (ratio < 0.98 && isShared) why = 'The napkin leaves out that the kernel and a program share a core.';
    else if (ratio < 0.98) why = `The ${who} could go faster, but something else holds it back.`;
    return {
      formula: `data in a packet ÷ the ${who}'s (${Object.keys(work).join(' + ')})`,
      filled: `${formatNumber(packetBytes)} B ÷ (${Object.values(work)
        .map((cost) => formatNumber(cost))
        .join(' + ')}) µs`,
      estimate: formatRate(estimate),
      simulated: formatRate(result.bytesPerSecond),
      why,
    };
  },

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

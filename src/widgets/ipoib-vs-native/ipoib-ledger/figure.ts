import { formatNumber, formatPercent, formatRate } from '../../../units.ts';
import { hidden, machineChoice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { receiverOf, total } from '../receiver.ts';

export default defineFigure({
  title: 'Where the rest of the link went',
  caption:
    "The ledger of a TCP stream test. The pipe starts at the link's data rate, after its line code, and each stage can only narrow it.",
  credit: "Simulated, with the kernel's time per packet fitted to one measured stream.",
  question: 'Which stage takes more than half of the link?',
  controls: { machine: hidden(machineChoice('sdr')) },
  settings: { 'tcp.receiveCost': { label: 'Protocol time per packet', stops: [0.5, 1, 1.5, 2, 2.62, 4, 6, 8] } },

  async compute({ machine, settings }, run) {
    const receiver = await receiverOf(machine, settings, run);
    // The lesson counts every share from the data rate, so the signalling rate is left off.
    const steps = receiver.result.ledger.slice(1);
    return { ...receiver, steps, share: receiver.result.bytesPerSecond / steps[0].remaining };
  },

  summary: ({ result, steps, share }) =>
    `Of the link's ${formatRate(steps[0].remaining)}, the stream gets ${formatRate(result.bytesPerSecond)}, which is ${formatPercent(share)}.`,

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

  table: ({ steps }) => ({
    columns: ['After this stage', 'Remaining, MB/s'],
    rows: steps.map(({ stage, remaining }) => [stage, remaining / 1e6]),
  }),

  numbers: ({ result, share }) => ({ rate: formatRate(result.bytesPerSecond), share: formatPercent(share) }),
});

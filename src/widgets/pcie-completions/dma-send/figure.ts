import { sum } from 'd3-array';
import { scenario, traced } from '../../../catalog/index.ts';
import type { Part } from '../../../sim/engine/trace.ts';
import { formatBytes, formatTime, KiB } from '../../../units.ts';
import { size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';

/** The stages that are drawn, in the order in which a message meets them. */
const STAGES: { name: string; node: number; part: Part }[] = [
  { name: "Sender's core", node: 0, part: 'core' },
  { name: "Sender's adapter", node: 0, part: 'adapter-out' },
  { name: "Sender's slot", node: 0, part: 'bus-out' },
  { name: 'Link', node: 0, part: 'link' },
  { name: "Receiver's slot", node: 1, part: 'bus-in' },
];

export default defineFigure({
  title: 'Every byte crosses two slots',
  caption:
    'One message, with time running to the right. Its data is cut into numbered packets, and the data of each crosses a slot, the link and another slot.',
  credit: 'Simulated on 4x DDR InfiniBand, with both adapters in PCIe gen1 x8 slots.',
  question: 'Which stages work without a pause, and which one has time to spare?',
  machine: 'ddr',
  controls: {
    size: size(
      8 * KiB,
      [2, 4, 6, 8, 12, 16].map((count) => count * KiB),
    ),
  },

  async compute({ size, settings }, run) {
    const [result] = await run([
      traced(scenario('one-message', 'ddr', size, { ...settings, stack: 'rdma', exact: true })),
    ]);
    const { spans, marks } = result.trace!;
    const stages = STAGES.map(({ name, node, part }) => {
      const own = spans.filter((span) => span.node === node && span.part === part);
      return { name, part, spans: own, busy: sum(own, (span) => span.work) };
    });
    const done = marks.find(({ label }) => label === 'send done')!.time;
    const [core, , slot, link] = stages.map(({ busy }) => formatTime(busy / 1e6));
    return { result, stages, done, quoted: { core, slot, link } };
  },

  summary: ({ result, quoted: { core, slot, link } }) =>
    `Sending ${formatBytes(result.bytes)} keeps the core busy for ${core}, the sender's slot for ${slot} and the link for ${link}.`,

  table: ({ stages }) => ({
    columns: ['Stage', 'Start, µs', 'Work, µs'],
    rows: stages.flatMap(({ name, spans }) => spans.map(({ start, work }) => [name, start, work])),
  }),

  numbers: ({ quoted }) => quoted,
});

import { greatest, range } from 'd3-array';
import type { Colour } from '../../../charts/palette.ts';
import type { Part, Span } from '../../../sim/index.ts';
import { counted, formatNumber, formatRate, formatTime, KiB } from '../../../units.ts';
import { number } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { ping, PING_CREDIT } from '../ping.ts';

const STAGES: { name: string; part: Part; colour: Colour }[] = [
  { name: "A's bus", part: 'bus-out', colour: 'bus' },
  { name: 'the link', part: 'link', colour: 'payload' },
  { name: "B's bus", part: 'bus-in', colour: 'bus' },
];

/** The simulator moves packets in evenly spaced trains. This gives each its own start and end, in µs. */
function packetsOf({ start, end, work, count }: Span): { start: number; end: number }[] {
  const each = work / count;
  const spacing = count > 1 ? (end - start - each) / (count - 1) : 0;
  return range(count).map((index) => ({ start: start + index * spacing, end: start + index * spacing + each }));
}

const micros = (time: number): string => formatTime(time / 1e6);

export default defineFigure({
  title: 'A long message goes as a train of packets',
  caption:
    'Each numbered block is one packet of 1 KiB on one stage of the path, and time runs to the right. The bar at the bottom is the time of the whole message.',
  credit: `${PING_CREDIT} The switch, which only adds a short delay, is not drawn.`,
  question: 'What does one more packet add to the time of a message?',
  machine: 'sdr',
  controls: { packets: number('Packets of 1 KiB', '', 6, [1, 8], 'The length of the message.') },
  settings: { 'link.width': { default: 4, stops: [2, 4, 8] } },

  async compute({ packets, settings }, run) {
    // The pace is read from a longer message, since a first packet also carries the address and the request.
    const [message, longer] = await run([packets, packets + 1].map((count) => ping(count * KiB, settings)));
    const total = message.seconds * 1e6;
    const stages = STAGES.map((stage) => ({
      ...stage,
      packets: message
        .trace!.spans.filter(({ part, start }) => part === stage.part && start < total)
        .flatMap(packetsOf),
    }));
    const lastWork = ({ part }: (typeof STAGES)[number]): number => {
      const { work, count } = longer.trace!.spans.findLast((span) => span.part === part)!;
      return work / count;
    };
    const slowest = greatest(stages, lastWork)!;
    const pace = lastWork(slowest);
    const after = total - slowest.packets.at(-1)!.end;
    const fixed = total - packets * pace;
    return { packets, stages, slowest, pace, total, fixed, before: fixed - after, after };
  },

  summary: ({ packets, slowest, pace, fixed, total }) =>
    `The slowest stage is ${slowest.name}, at ${formatNumber(pace, 4)} µs a packet. With a fixed cost of ${micros(fixed)}, a message of ${counted(packets, 'packets')} takes ${micros(total)}.`,

  table: ({ stages }) => ({
    columns: ['Stage', 'Packet', 'Starts, µs', 'Ends, µs'],
    rows: stages.flatMap(({ name, packets }) => packets.map(({ start, end }, index) => [name, index + 1, start, end])),
  }),

  numbers: ({ packets, pace, total, fixed, before, after }) => ({
    pace: `${formatNumber(pace, 4)} µs`,
    bandwidth: formatRate((KiB / pace) * 1e6),
    streaming: micros(packets * pace),
    time: micros(total),
    fixed: micros(fixed),
    before: micros(before),
    after: micros(after),
  }),
});

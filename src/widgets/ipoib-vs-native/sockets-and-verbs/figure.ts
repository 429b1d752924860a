import { sum } from 'd3-array';
import { scenario, traced } from '../../../catalog/index.ts';
import { lookOf } from '../../../charts/layers.ts';
import type { Result } from '../../../sim/index.ts';
import { tcpFraming } from '../../../sim/wire/framing.ts';
import { formatBytes, formatTime } from '../../../units.ts';
import { flag, hidden, number } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { singlePackets, stopsOf } from '../stream.ts';

/** One message's journey, without the acknowledgements that follow it. */
function journeyOf(name: string, { seconds, trace }: Result) {
  const spans = trace!.spans.filter(({ part, label }) => (part === 'core' || part === 'link') && label !== 'ack');
  const coreMicros = sum(spans, ({ part, work }) => (part === 'core' ? work : 0));
  return { name, seconds, trace: trace!, spans, stops: stopsOf(trace!), coreSeconds: coreMicros / 1e6 };
}

export type Journey = ReturnType<typeof journeyOf>;

export default defineFigure({
  title: ({ verbs }) => (verbs ? 'The same data, by sockets and by verbs' : 'From send to recv'),
  caption:
    "What a packet's header says, who works on the packet and when, and the C that causes it. A thin blue line follows each packet, and the flag marks when the data is in the receiver's buffer. The lit lines are those running at the dashed cursor.",
  credit: 'Simulated on a host of 2006. The code leaves out making the connection, and checking for errors.',
  question: 'Which cores work on a packet, and how does it find its buffer?',
  machine: 'sdr',
  controls: {
    packets: number('Packets', '', 1, [1, 8], 'The length of the message, in full IPoIB packets.'),
    verbs: hidden(flag('Show verbs', true, 'Sets the verbs beside the sockets.')),
  },

  async compute({ packets, verbs: withVerbs, settings }, run) {
    const bytes = packets * tcpFraming(scenario('one-message', 'sdr', 1, settings).settings).packetBytes;
    const [sockets, verbs] = await run(
      (['tcp', 'rdma'] as const).map((stack) => traced(singlePackets(bytes, { ...settings, stack }))),
    );
    return {
      bytes,
      sockets: journeyOf('Sockets, over IPoIB', sockets),
      verbs: withVerbs ? journeyOf('Verbs, by RDMA', verbs) : undefined,
    };
  },

  summary: ({ bytes, sockets, verbs }) =>
    `By sockets, ${formatBytes(bytes)} arrives after ${formatTime(sockets.seconds)} and costs the cores ${formatTime(sockets.coreSeconds)} of work.` +
    (verbs
      ? ` By verbs it arrives after ${formatTime(verbs.seconds)} and costs them ${formatTime(verbs.coreSeconds)}.`
      : ''),

  table: ({ sockets, verbs }) => ({
    columns: ['Way', 'Side', 'Part', 'Work', 'Start, µs', 'End, µs'],
    rows: (verbs ? [sockets, verbs] : [sockets]).flatMap(({ name, spans }) =>
      spans.map((span) => [
        name,
        span.node === 0 ? 'Sender' : 'Receiver',
        span.part,
        lookOf(span).label,
        span.start,
        span.end,
      ]),
    ),
  }),

  numbers: ({ sockets, verbs }) => ({
    onLink: formatTime(sockets.stops.link[0].work / 1e6),
    socketsWork: formatTime(sockets.coreSeconds),
    ...(verbs && { verbsWork: formatTime(verbs.coreSeconds) }),
  }),
});

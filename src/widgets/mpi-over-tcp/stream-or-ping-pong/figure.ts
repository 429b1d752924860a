import { scenario, sweep, traced } from '../../../catalog/index.ts';
import { tcpFraming } from '../../../sim/wire/framing.ts';
import { doublings, formatBytes, formatPercent, formatRate, formatTime, KiB, MiB } from '../../../units.ts';
import { size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { MACHINE, messagesOf, packetsOf } from '../chelsio.ts';

export const STOPS = doublings(4 * KiB, 256 * KiB, 4);
export const SIZES = doublings(4 * KiB, 4 * MiB);
export const MICROS_SHOWN = 300;
const TESTS = ['stream', 'latency'] as const;

export default defineFigure({
  title: 'A stream against a ping-pong',
  caption:
    'Plain TCP both times, with no MPI. Each blue band is a message between two computers, and a gap is an idle link. The code runs on the upper computer, and the lit line is the one at the dashed cursor. Below, both tests against the size of a message.',
  credit: 'Simulated. Nobody measured these sizes on that cluster.',
  question: 'The software is the same. Why is one test slower?',
  machine: MACHINE,
  controls: { size: size(56 * KiB, STOPS) },

  async compute({ size, settings }, run) {
    const plain = { ...settings, stack: 'tcp' } as const;
    const packetsInMessage = Math.ceil(
      size / tcpFraming(scenario('stream', MACHINE, size, plain).settings).packetBytes,
    );
    const [stream, pingPong] = await Promise.all(
      TESTS.map(async (test) => {
        const [result, ...curve] = await run(sweep(test, MACHINE, [size, ...SIZES], plain));
        const shown = Math.ceil(MICROS_SHOWN / (result.seconds * 1e6));
        const iterations = Math.min(100, test === 'stream' ? shown : Math.ceil(shown / 2));
        const [{ trace }] = await run([
          traced(scenario(test, MACHINE, size, { ...plain, exact: true, 'benchmark.iterations': iterations }), {
            part: 'link',
          }),
        ]);
        const packets = packetsOf(trace!).filter(({ isAck }) => !isAck);
        return { rate: result.bytesPerSecond, curve, messages: messagesOf(packets, packetsInMessage), trace: trace! };
      }),
    );
    return { size, stream, pingPong, gap: formatPercent(Math.max(0, 1 - pingPong.rate / stream.rate)) };
  },

  summary: ({ size, stream, pingPong, gap }) =>
    `With messages of ${formatBytes(size)}, a stream gets ${formatRate(stream.rate)} and a ping-pong ${formatRate(pingPong.rate)}, which is ${gap} less.`,

  table: ({ stream, pingPong }) => ({
    columns: ['Size, B', 'Stream, MB/s', 'Ping-pong, MB/s'],
    rows: SIZES.map((bytes, row) => [bytes, ...[stream, pingPong].map(({ curve }) => curve[row].bytesPerSecond / 1e6)]),
  }),

  numbers: ({ size, stream, pingPong, gap }) => ({
    streamTime: formatTime(size / stream.rate),
    pause: formatTime(size / pingPong.rate - size / stream.rate),
    stream: formatRate(stream.rate),
    pingPong: formatRate(pingPong.rate),
    gap,
  }),
});

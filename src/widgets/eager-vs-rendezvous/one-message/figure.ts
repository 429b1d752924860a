import { scenario, traced } from '../../../catalog/index.ts';
import { roundUp } from '../../../charts/axis.ts';
import { lookOf } from '../../../charts/layers.ts';
import type { Settings, Span } from '../../../sim/index.ts';
import { formatBytes, formatTime, KiB } from '../../../units.ts';
import { choice, size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { ALWAYS_EAGER, MESSAGE_SIZES, NEVER_EAGER } from '../protocols.ts';

const NAMES = { eager: 'Eager', rput: 'RPUT', rget: 'RGET', copy: 'Copy' };

const PROTOCOLS: Record<keyof typeof NAMES, Partial<Settings>> = {
  eager: ALWAYS_EAGER,
  rput: { ...NEVER_EAGER, 'mpi.rendezvous': 'rput' },
  rget: { ...NEVER_EAGER, 'mpi.rendezvous': 'rget' },
  copy: { ...NEVER_EAGER, 'mpi.rendezvous': 'copy' },
};

const workOn = (spans: Span[], activity: Span['activity']): number =>
  spans.reduce((sum, span) => sum + (span.activity === activity ? span.work / 1e6 : 0), 0);

export default defineFigure({
  title: ({ protocol }) =>
    protocol === 'eager'
      ? 'An eager message, from send to receive'
      : `A rendezvous by ${NAMES[protocol]}, from send to receive`,
  caption:
    'The boxes and the lit lines of code show the moment at the dashed cursor. In the timeline, the thick lanes are the two cores, and the thin ones their buses and adapters. The flag marks when the receiver has the message.',
  credit:
    'Simulated on a 4x DDR InfiniBand host of about 2008, whose costs are assumed. The library is made to use this protocol at every size.',
  question: 'Where does the time go, and what changes when the receiver is late?',
  machine: 'ddr',
  controls: {
    protocol: choice('Protocol', 'eager', NAMES, 'Eager, or one of the three kinds of rendezvous.'),
    size: size(16 * KiB, MESSAGE_SIZES),
  },
  settings: { 'receiver.late': { stops: [0, 5, 10, 15, 20, 30, 40, 60, 80, 100] }, buffers: {} },

  async compute({ protocol, size, settings }, run) {
    const [result, ...all] = await run([
      traced(scenario('one-message', 'ddr', size, { ...settings, ...PROTOCOLS[protocol] })),
      ...Object.values(PROTOCOLS).map((own) => scenario('one-message', 'ddr', size, { ...settings, ...own })),
    ]);
    const trace = result.trace!;
    const senderFree = trace.marks.find((mark) => mark.label === 'send done')!.time / 1e6;
    // One axis serves all four protocols, so that switching between them compares like with like.
    const length = roundUp(Math.max(...all.map((one) => one.seconds), senderFree) + 2e-6);
    return { name: NAMES[protocol], result, trace, length, senderFree, copying: workOn(trace.spans, 'copy') };
  },

  summary: ({ name, result, senderFree, copying }) =>
    `${name}: the receiver has all ${formatBytes(result.bytes)} after ${formatTime(result.seconds)}, and the sender may reuse its array after ${formatTime(senderFree)}. ` +
    (copying > 0 ? `The cores spend ${formatTime(copying)} copying.` : 'Neither core copies anything.'),

  table: ({ trace }) => ({
    columns: ['Side', 'Part', 'Work', 'For', 'Start, µs', 'End, µs'],
    rows: trace.spans
      .toSorted((a, b) => a.start - b.start)
      .map((span) => [
        span.node === 0 ? 'Sender' : 'Receiver',
        span.part,
        lookOf(span).label,
        span.label,
        span.start,
        span.end,
      ]),
  }),

  numbers: ({ result, senderFree, copying }) => ({
    time: formatTime(result.seconds),
    senderFree: formatTime(senderFree),
    copying: formatTime(copying),
  }),
});

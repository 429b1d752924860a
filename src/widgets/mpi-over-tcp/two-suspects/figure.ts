import { mean, range, sum } from 'd3-array';
import { scenario, traced } from '../../../catalog/index.ts';
import type { Span } from '../../../sim/index.ts';
import { formatRate, MiB } from '../../../units.ts';
import { flag } from '../../controls.ts';
import { isAltered } from '../../evidence.ts';
import { defineFigure } from '../../figure.ts';
import { DOTS, MACHINE, oneWay, SERIES } from '../chelsio.ts';

/** Each is plain TCP with MPI's buffer and one fault, whose size is fitted to MPI's rate. */
const SUSPECTS = [
  { name: 'If the buffer is too small', fault: { 'link.latency': 211 } },
  { name: 'If there is an extra copy', fault: { 'cpu.copyRate': 1015 } },
];
/** The µs on show, from when the first packets have reached the receiver. */
export const WINDOW = { from: 240, length: 800, slices: 50 };

/** The busy share of a resource in each slice of the window. */
function loadOf(spans: Span[]): number[] {
  const slice = WINDOW.length / WINDOW.slices;
  return range(WINDOW.slices).map((index) => {
    const from = WINDOW.from + index * slice;
    return sum(spans, ({ start, end }) => Math.max(0, Math.min(end, from + slice) - Math.max(start, from))) / slice;
  });
}

export default defineFigure({
  title: 'Two suspects, and the run that would part them',
  caption:
    "Two ways to lose a fifth of a link. The strips show how busy the link and the receiver's core are, from idle at the bottom to full at the top. The bar is the rate that results.",
  credit: `${DOTS} Each fault is simulated, and its size is fitted to the dot. Neither was observed.`,
  question: 'Both suspects give the measured rate. What would a much larger buffer do to each?',
  machine: MACHINE,
  controls: { roomy: flag('A buffer of 107 MB', false, 'Give MPI the buffer that the TCP test had.') },

  async compute({ roomy, settings }, run) {
    const suspects = await Promise.all(
      SUSPECTS.map(async ({ name, fault }) => {
        const changes = { ...settings, ...fault, ...(roomy && SERIES.tcp.settings), stack: 'tcp' as const };
        const [stream, { trace }] = await run([
          scenario('stream', MACHINE, MiB, changes),
          traced(oneWay(1.25 * MiB, { ...changes, exact: true })),
        ]);
        const on = (part: Span['part'], node: number): number[] =>
          loadOf(trace!.spans.filter((span) => span.part === part && span.node === node && span.index === 0));
        return { name, rate: stream.bytesPerSecond, link: on('link', 0), core: on('core', 1) };
      }),
    );
    const measured = roomy || isAltered(MACHINE, settings) ? undefined : SERIES.mpi.points.at(-1)!.value;
    return { roomy, suspects, measured };
  },

  summary: ({ roomy, suspects: [buffer, copy] }) =>
    `With ${roomy ? 'the large' : 'its own'} buffer, MPI gets ${formatRate(buffer.rate)} if the buffer was to blame, and ${formatRate(copy.rate)} if a copy was.`,

  table: ({ suspects, measured }) => ({
    columns: ['Suspect', 'Link busy, %', "Receiver's core busy, %", 'Rate, MB/s', 'Measured, MB/s'],
    rows: suspects.map(({ name, link, core, rate }) => [
      name,
      100 * mean(link)!,
      100 * mean(core)!,
      rate / 1e6,
      measured ? measured / 1e6 : '',
    ]),
  }),

  numbers: ({ suspects: [buffer, copy] }) => ({ buffer: formatRate(buffer.rate), copy: formatRate(copy.rate) }),
});

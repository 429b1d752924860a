import { max, sum } from 'd3-array';
import { traced } from '../../../catalog/index.ts';
import type { Result } from '../../../sim/index.ts';
import { counted, formatBytes, formatTime, KiB } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { singlePackets, stopsOf } from '../stream.ts';

const BYTES = 256 * KiB;

function pathOf(name: string, { seconds, trace }: Result) {
  const stops = stopsOf(trace!);
  const waitingAt = (time: number): number =>
    sum(stops.kernel, ({ queued, start }) => +(queued <= time && time < start));
  return {
    name,
    stops,
    seconds,
    longestQueue: max(stops.kernel, ({ queued }) => waitingAt(queued)) ?? 0,
    coreSeconds: sum(trace!.spans, ({ node, part, work }) => (node > 0 && part === 'core' ? work : 0)) / 1e6,
  };
}

export type Path = ReturnType<typeof pathOf>;

export default defineFigure({
  title: 'Two ways into memory',
  caption: `The receiving computer, as the same ${formatBytes(BYTES)} arrives over IPoIB and natively. Each blue block is one packet. A core is lit while it works.`,
  credit: 'Simulated packet by packet, on a host of 2006.',
  question: 'The link and the adapter are the same. Where do the packets wait?',
  machine: 'sdr',
  controls: {},
  settings: {
    'tcp.receiveCost': { label: 'Protocol time per packet', stops: [0.5, 1, 1.5, 2, 2.62, 4, 6, 8] },
    'ip.mtu': { stops: [1020, 1500, 2044, 3000, 4092] },
  },

  async compute({ settings }, run) {
    const [ipoib, native] = await run(
      (['tcp', 'rdma'] as const).map((stack) => traced(singlePackets(BYTES, { ...settings, stack }))),
    );
    return [pathOf('IPoIB', ipoib), pathOf('Native RDMA', native)];
  },

  summary: ([ipoib, native]) =>
    `IPoIB takes ${formatTime(ipoib.seconds)}, and its queue grows to ${counted(ipoib.longestQueue, 'packets')}. Native RDMA takes ${formatTime(native.seconds)}, and no packet meets a core.`,

  table: (paths) => ({
    columns: ['Path', 'Time, µs', 'Longest queue, packets', "Work of the receiver's cores, µs"],
    rows: paths.map((path) => [path.name, path.seconds * 1e6, path.longestQueue, path.coreSeconds * 1e6]),
  }),

  numbers: ([ipoib]) => ({
    time: formatTime(ipoib.seconds),
    queue: `${ipoib.longestQueue}`,
    work: formatTime(ipoib.coreSeconds),
  }),
});

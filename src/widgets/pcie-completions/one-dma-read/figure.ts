import { sum } from 'd3-array';
import { counted, formatBytes, formatPercent, formatTime, KiB } from '../../../units.ts';
import { hidden, size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { closeUp, dataPackets, readsIn } from '../bus.ts';

export default defineFigure({
  title: 'One DMA read, packet by packet',
  caption:
    'The adapter asks, waits, and gets the data in pieces. Data is blue and overhead is amber, both to scale. The bar below is one completion enlarged. Its pale ends mark where it starts and stops, number it and hold its checksum.',
  credit: 'Simulated on PCIe gen1 x8.',
  question: 'Which setting decides the size of a completion?',
  machine: 'ddr',
  controls: { size: hidden(size(KiB, [1, KiB], 'Read size')) },
  settings: {
    'pcie.completionSize': { stops: [64, 128, 256, 512] },
    'pcie.maxPayload': { stops: [128, 256, 512] },
    'pcie.maxReadRequest': { stops: [128, 256, 512, 1024] },
    'dma.offset': { label: 'Alignment: start address', stops: [0, 16, 32, 48, 64, 80, 96, 112, 128] },
  },

  async compute({ size, settings }, run) {
    const [result] = await run([closeUp('dma-read', 'ddr', size, settings)]);
    const packets = dataPackets(result);
    const share = formatPercent(1 - size / sum(packets, (span) => span.wireBytes), 1);
    return { result, packets, reads: readsIn(result), share };
  },

  summary: ({ result, packets, reads, share }) =>
    `Reading ${formatBytes(result.bytes)} takes ${counted(reads.length, 'requests')}, ${counted(packets.length, 'completions')} and ${formatTime(result.seconds)}. Of the bytes that come back, ${share} are overhead.`,

  table: ({ result }) => ({
    columns: ['Packet', 'Start, µs', 'Data, B', 'On the bus, B'],
    rows: result.trace!.spans.map(({ label, start, bytes, wireBytes }) => [label, start, bytes, wireBytes]),
  }),

  numbers: ({ packets, reads, share }) => ({
    requests: `${reads.length}`,
    completions: `${packets.length}`,
    pieces: packets.map((span) => span.bytes).join(' + '),
    share,
  }),
});

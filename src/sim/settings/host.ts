import { doublings, GiB, KiB, MiB } from '../../units.ts';
import { choice, number, oneOf } from './fields.ts';

const TLP_SIZES = doublings(128, 4096);

// prettier-ignore
export const cpuSettings = {
  'cpu.cores': number('Cores', '', 2, [1, 256], 'Cores in a node. Ranks beyond that share them.'),
  'cpu.copyRate': number('Copy speed', 'MB/s', 1600, [10, 1e6, 10], 'How fast one core copies a buffer that is in its cache.'),
  'cpu.cacheSize': number('CPU cache', 'B', MiB, [4 * KiB, GiB], "How much of a buffer stays in one core's cache."),
  'cpu.missSlowdown': number('Slowdown on a cache miss', '×', 1, [1, 20, 0.05], 'How much longer a copy takes outside the cache.'),
  'cpu.reduceRate': number('Arithmetic speed', 'MB/s', 1600, [10, 1e6, 10], 'How fast one core adds one array to another.'),
  'memory.size': number('Memory', 'B', 8 * GiB, [256 * MiB, 4096 * GiB], 'Memory in a node. Shown beside buffer costs; it limits nothing.'),
  'memory.pageSize': oneOf('Page size', 'B', 4 * KiB, [4 * KiB, 16 * KiB, 64 * KiB, 2 * MiB, GiB], 'The unit in which memory is pinned and translated.'),
  'memory.latency': number('Core-to-core latency', 'µs', 0.2, [0, 100, 0.01], 'Time for one core to see what another wrote.'),
};

// prettier-ignore
export const busSettings = {
  'bus.type': choice('Bus', 'pcie', { pcie: 'PCI Express', pcix: 'PCI-X' }, 'PCIe has a lane set for each direction; PCI-X shares one bus.'),
  'bus.latency': number('Bus round trip', 'µs', 0.6, [0, 100, 0.05], 'From a read request until its first data. A write takes half.'),
  'pcie.gen': number('PCIe generation', '', 1, [1, 6], 'Sets the signalling rate and line code of a lane.'),
  'pcie.lanes': oneOf('PCIe lanes', '', 8, [1, 2, 4, 8, 16], 'Lanes in each direction.'),
  'pcie.tags': number('Reads in flight', '', 32, [1, 768], 'Read requests that may await their data, one tag each.'),
  'pcie.credits': number('Writes in flight', '', 256, [1, 1024], 'Write packets that the host has room for.'),
  'pcie.maxPayload': oneOf('Max Payload Size', 'B', 128, TLP_SIZES, 'The most data in any PCIe packet.'),
  'pcie.maxReadRequest': oneOf('Max Read Request Size', 'B', 512, TLP_SIZES, 'The most data that one read may ask for.'),
  'pcie.completionSize': oneOf('Completion size', 'B', 128, [64, ...TLP_SIZES], 'The largest completion that the host returns. Max Payload Size caps it.'),
  'pcix.clock': number('PCI-X clock', 'MHz', 133.3, [33, 533, 0.1], 'The bus moves 8 bytes on each tick.'),
  'pcix.burstCost': number('PCI-X burst cost', 'µs', 0.27, [0, 100, 0.01], 'Bus time lost to arbitration and addressing for each packet.'),
};

// prettier-ignore
export const adapterSettings = {
  'adapter.send': choice('Sending', 'dma', { dma: 'DMA', pio: 'Programmed I/O' }, 'Whether the adapter fetches the data or a core writes it there.'),
  'adapter.sendCost': number('Adapter time per send', 'µs', 0.7, [0, 1000, 0.01], "Work of the adapter's engine to start one message."),
  'adapter.receiveCost': number('Adapter time per receive', 'µs', 0.3, [0, 1000, 0.01], "Work of the adapter's engine to accept one message."),
  'adapter.descriptorCost': number('Bus time per message', 'µs', 0.05, [0, 100, 0.01], "Bus time to fetch a message's descriptor and report its completion."),
  'adapter.dmaRate': number('DMA ceiling', 'MB/s', 1e6, [10, 1e6, 10], 'The most that the adapter moves in one direction, whatever the slot.'),
  'adapter.pioRate': number('Programmed I/O speed', 'MB/s', 1200, [10, 1e6, 10], 'How fast a core writes data into the adapter.'),
  'adapter.inlineSize': number('Inline size', 'B', 0, [0, 4 * KiB], 'Data up to this size travels with the request and needs no DMA read.'),
  'adapter.translationEntries': number('Translation cache', 'pages', 64, [1, 1e6], 'Page addresses that the adapter remembers.'),
  'adapter.translationMissCost': number('Translation miss', 'µs', 0, [0, 100, 0.01], 'How long the bus stalls while the adapter looks a page up.'),
};

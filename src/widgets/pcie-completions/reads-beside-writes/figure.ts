import { scenario } from '../../../catalog/index.ts';
import { doublings, formatGbps, KiB } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { closeUp, gbpsOf } from '../bus.ts';

const DIRECTIONS = ['dma-read', 'dma-write'] as const;
export const PAYLOADS = doublings(128, 2 * KiB);

export default defineFigure({
  title: 'Reads beside writes',
  caption:
    'The same data in each direction, with its amber headers to scale. A shorter strip is a faster one. The plot’s axis does not start at zero.',
  credit: 'Simulated on PCIe gen1 x8.',
  question: 'Why does a larger Max Payload Size help in only one direction?',
  machine: 'ddr',
  controls: {},
  settings: {
    'pcie.maxPayload': { default: 512, stops: PAYLOADS },
    'pcie.completionSize': { stops: [64, 128, 256, 512] },
  },

  async compute({ settings }, run) {
    const steady = (maxPayload: number) =>
      run(DIRECTIONS.map((way) => scenario(way, 'ddr', 4 * KiB, { ...settings, 'pcie.maxPayload': maxPayload })));
    const [transfers, chosen, ...curve] = await Promise.all([
      run(DIRECTIONS.map((way) => closeUp(way, 'ddr', 2 * KiB, settings))),
      ...[settings['pcie.maxPayload']!, ...PAYLOADS].map(steady),
    ]);
    const [read, write] = chosen.map((result) => formatGbps(result.bytesPerSecond));
    return { transfers, chosen, read, write, rows: curve.map((pair, index) => [PAYLOADS[index], ...pair.map(gbpsOf)]) };
  },

  summary({ chosen: [reads, writes], read, write }) {
    if (read === write) return `Reads and writes both reach ${read}.`;
    const slower = reads.bytesPerSecond < writes.bytesPerSecond ? 'reads' : 'writes';
    return `Reads reach ${read}, and writes ${write}. A message needs both, so the ${slower} set its pace.`;
  },

  table: ({ rows }) => ({ columns: ['Max Payload Size, B', 'Reads, Gb/s', 'Writes, Gb/s'], rows }),

  numbers: ({ read, write }) => ({ read, write }),
});

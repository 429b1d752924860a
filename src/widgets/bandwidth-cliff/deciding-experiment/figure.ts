import { formatRate, KiB, MiB } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { betweenNodes, CREDIT, FITTED, MACHINE, PAGE_BYTES, SIZES } from '../cliff.ts';

export default defineFigure({
  title: 'The experiment that would decide it',
  caption:
    'Two predictions for the same benchmark on larger pages. The bars show how much of a 4 MiB message fits under each theory. The dots were measured, we assume, on 4 KiB pages.',
  credit: CREDIT,
  question: 'Two theories fit the same dots. What would you change to tell them apart?',
  machine: MACHINE,
  controls: {},
  settings: { 'memory.pageSize': { default: 2 * MiB, stops: [4 * KiB, 16 * KiB, 64 * KiB, 2 * MiB] } },

  async compute({ settings }, run) {
    // A cache of so many bytes behaves as it did in 2007, whatever the size of a page.
    const [pages, bytes] = await Promise.all(
      [{}, { 'memory.pageSize': PAGE_BYTES }].map((held) => run(betweenNodes(SIZES, { ...settings, ...held }))),
    );
    const [ifPages, ifBytes] = [pages, bytes].map((results) => formatRate(results.at(-1)!.bytesPerSecond));
    const { 'adapter.translationEntries': entries, 'memory.pageSize': page } = { ...FITTED, ...settings };
    return { pages, bytes, ifPages, ifBytes, entries, page };
  },

  summary: ({ ifPages, ifBytes }) =>
    ifPages === ifBytes
      ? `Both theories expect ${ifPages} at 4 MiB, so this test cannot tell them apart.`
      : `At 4 MiB, expect ${ifPages} if pages run out, and ${ifBytes} if bytes do.`,

  table: ({ pages, bytes }) => ({
    columns: ['Size, B', 'If pages run out, MB/s', 'If bytes run out, MB/s'],
    rows: SIZES.map((size, index) => [size, pages[index].bytesPerSecond / 1e6, bytes[index].bytesPerSecond / 1e6]),
  }),

  numbers: ({ ifPages, ifBytes }) => ({ ifPages, ifBytes }),
});

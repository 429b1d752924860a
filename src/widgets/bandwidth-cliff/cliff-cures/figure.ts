import { formatBytes, formatRate } from '../../../units.ts';
import { choice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { betweenNodes, CREDIT, drawnSize, FINE_SIZES, FITTED, lookUps, pagesIn } from '../cliff.ts';

/** The settings of each, and the share of a message that each adapter carries. */
const CURES = {
  port: [{ 'rails.portsPerAdapter': 2 }, [1]],
  binding: [{ 'rails.adapters': 2, 'rails.policy': 'binding' }, [1, 0]],
  striping: [{ 'rails.adapters': 2 }, [0.5, 0.5]],
} as const;

export default defineFigure({
  title: 'Would a second rail cure it?',
  caption:
    'The pages of one message, on the adapters that carry them. Each adapter has a cache and a bus of its own. The line is a prediction, since only one rail was measured.',
  credit: CREDIT,
  question: 'Does striping remove the cliff, or move it?',
  controls: {
    cure: choice(
      'Second rail',
      'striping',
      { port: 'A port, striping', binding: 'An adapter, binding', striping: 'An adapter, striping' },
      'The hardware added, and how it is used.',
    ),
    size: drawnSize,
  },

  async compute({ cure, size, settings }, run) {
    const [rails, shares] = CURES[cure];
    const [[before, ...single], [chosen, ...results]] = await Promise.all([
      run(betweenNodes([size, ...FINE_SIZES], settings)),
      run(betweenNodes([size, ...FINE_SIZES], { ...settings, ...rails })),
    ]);
    const entries = settings['adapter.translationEntries'] ?? FITTED['adapter.translationEntries'];
    const adapters = shares.map((share, index) => lookUps(3, pagesIn(size * share), entries, index + 1)[2]);
    return { before, single, chosen, results, entries, adapters };
  },

  summary: ({ before, chosen }) =>
    `At ${formatBytes(chosen.bytes)} two rails carry ${formatRate(chosen.bytesPerSecond)}, and one carries ${formatRate(before.bytesPerSecond)}.`,

  table: ({ results, single }) => ({
    columns: ['Size, B', 'Two rails, MB/s', 'One rail, MB/s'],
    rows: FINE_SIZES.map((size, index) => [
      size,
      results[index].bytesPerSecond / 1e6,
      single[index].bytesPerSecond / 1e6,
    ]),
  }),

  numbers: ({ chosen }) => ({ rate: formatRate(chosen.bytesPerSecond) }),
});

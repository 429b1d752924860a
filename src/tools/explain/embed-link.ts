import type { Fit } from '../../analysis/fit/index.ts';
import { writeHash } from '../../site/hash.ts';
import { formatPercent } from '../../units.ts';
import { writePoints } from '../../widgets/general/points.ts';
import { writeState } from '../../widgets/state.ts';

/** The snippet builder's address from the site's root, opened on the fitted curve and its points. */
export function embedLink(machine: string, { benchmark, settings, points, medianError, flaw }: Fit): string {
  const factor = benchmark === 'latency' ? 1e6 : 1e-6;
  const values = {
    machine,
    benchmark,
    ...settings,
    points: writePoints({
      [benchmark]: points.map(({ bytes, measured }) => [bytes, Number((measured * factor).toPrecision(6))]),
    }),
    caption: `The dots are measured. The line is simulated, and was fitted to them with a median error of ${formatPercent(medianError, 1)}.${flaw ? ` The fit is poor: it misses ${flaw}.` : ''}`,
  };
  return `widgets/index.html${writeHash([['sweep', writeState({ values })]])}`;
}

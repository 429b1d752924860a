import { greatest } from 'd3-array';
import { formatBytes, formatPercent } from '../../units.ts';
import type { Agreement } from '../error.ts';

/** A curve that misses by more than one of these is not the measured one. */
const MOST = { median: 0.1, plateau: 0.15, stretch: 0.4 };
/** Neighbouring sizes that are judged together, so that one odd point is no flaw. */
const STRETCH = 3;

/** Half and twice are equally far off. */
const distance = (error: number): number => Math.expm1(Math.abs(Math.log1p(error)));

/** Where one curve is far from another, in words that follow "misses". Nothing if it is near throughout. */
export function flawOf({ points, medianError }: Agreement): string | undefined {
  const stretches = Array.from({ length: Math.max(1, points.length - STRETCH + 1) }, (_, first) => {
    const some = points.slice(first, first + STRETCH);
    const sizes = new Set([some[0], some.at(-1)!].map(({ bytes }) => formatBytes(bytes)));
    const middle = some.toSorted((a, b) => distance(a.error) - distance(b.error))[some.length >> 1];
    return { sizes: [...sizes].join(' to '), error: middle.error };
  });
  const by = (error: number): string => `by ${formatPercent(Math.abs(error))}`;
  const [last, worst] = [stretches.at(-1)!, greatest(stretches, ({ error }) => distance(error))!];
  if (distance(last.error) > MOST.plateau) return `the largest messages, of ${last.sizes}, ${by(last.error)}`;
  // Nothing beyond the last size shows that it is only odd.
  const end = points.at(-1)!;
  if (distance(end.error) > MOST.stretch) return `the largest message, of ${formatBytes(end.bytes)}, ${by(end.error)}`;
  if (distance(worst.error) > MOST.stretch) return `messages of ${worst.sizes} ${by(worst.error)}`;
  return medianError > MOST.median ? `half of the sizes ${by(medianError)} or more` : undefined;
}

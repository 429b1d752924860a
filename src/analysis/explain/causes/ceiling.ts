import type { Settings } from '../../../sim/index.ts';
import { formatPercent } from '../../../units.ts';
import type { Case } from '../case.ts';
import type { Finding } from '../finding.ts';

/** A ceiling explains a result that reaches this share of it. */
export const EXPLAINS = 0.75;
/** A cure that gains less than this is within the simulator's error. */
export const WORTH_CURING = 1.1;

/** How well a ceiling explains the result, if `cure` would lift it. */
export function capped(subject: Case, cure: Partial<Settings>, after: string) {
  const [now, cured] = [subject.capacity(), subject.capacity(cure)];
  if (cured < WORTH_CURING * now) return undefined;
  const explains = subject.share >= EXPLAINS;
  const yours = explains
    ? ` You measured ${subject.rate(subject.measured)}, ${formatPercent(subject.share)} of that.`
    : subject.isLarge
      ? ` Your ${subject.rate(subject.measured)} is well below even that, so something else holds it back too.`
      : '';
  return {
    certainty: (explains ? 'likely' : 'possible') as Finding['certainty'],
    allows: `allows about ${subject.rate(now)}.${yours}`,
    expected: `${after}, the simulator expects ${subject.usesTcp ? 'room for ' : ''}${subject.rate(cured)}.`,
    cure,
  };
}

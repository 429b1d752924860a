import type { LedgerStep, Stage } from '../../sim/index.ts';

export type OwnStep = Omit<LedgerStep, 'stage'> & { stage: Stage | 'unexplained' };

/** A simulated ledger that ends at a measured rate. No stage takes more than was really lost, and what none took is unexplained. */
export function ledgerTo(measured: number, simulated: readonly LedgerStep[]): OwnStep[] {
  if (!(measured <= simulated[0]?.remaining)) return [];
  let remaining = simulated[0].remaining;
  return [...simulated, { stage: 'unexplained' as const, ceiling: undefined, remaining: measured }].map((step) => {
    const before = remaining;
    remaining = Math.max(measured, step.remaining);
    // A simulated ceiling below the measured rate is wrong for this machine, so it is not shown.
    const ceiling = step.ceiling! >= measured ? step.ceiling : undefined;
    return { stage: step.stage, ceiling, lost: before - remaining, remaining };
  });
}

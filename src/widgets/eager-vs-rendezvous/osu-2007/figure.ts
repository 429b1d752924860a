import type { Miss } from '../../../analysis/error.ts';
import { machine } from '../../../catalog/index.ts';
import { formatBytes, formatPercent, KiB, MiB } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { EAGER_LIMITS } from '../protocols.ts';
import { compareSweeps, credit, MACHINE, tableOf } from '../sweeps-of-2007.ts';

/** The sizes that the gap is drawn for, well to each side of any usual eager limit. */
export const NEAR_THE_LIMIT = [KiB, MiB] as const;
export const LIMITS = EAGER_LIMITS.filter((limit) => limit >= NEAR_THE_LIMIT[0]);

/** How far RGET is ahead of RPUT at one size, as a share of RPUT's bandwidth. */
type Gap = Omit<Miss, 'error'>;

const gapsBetween = (rget: Miss[], rput: Miss[]): Gap[] =>
  rget
    .map(({ bytes, measured, simulated }, index) => ({
      bytes,
      measured: measured / rput[index].measured - 1,
      simulated: simulated / rput[index].simulated - 1,
    }))
    .filter(({ bytes }) => bytes >= NEAR_THE_LIMIT[0] && bytes <= NEAR_THE_LIMIT[1]);

/** The first size at which RGET is ahead by more than 1%. */
export const openingOf = (gaps: Gap[], kind: 'measured' | 'simulated'): Gap | undefined =>
  gaps.find((gap) => gap[kind] > 0.01);

function describeGap(gaps: Gap[], kind: 'measured' | 'simulated'): string {
  const opening = openingOf(gaps, kind);
  return opening
    ? `RGET is first clearly ahead at ${formatBytes(opening.bytes)}, by ${formatPercent(opening[kind], 1)}`
    : 'RGET is never clearly ahead';
}

export default defineFigure({
  title: 'Finding the eager limit in a measurement of 2007',
  caption:
    "The bars are two runs of osu_bw, at four sizes. Below is the gap between the runs at each size. Drag the simulator's eager limit.",
  credit,
  question: "Where was this library's eager limit?",
  machine: MACHINE,
  controls: {},
  settings: { 'mpi.eagerLimit': { stops: LIMITS } },

  async compute({ settings }, run) {
    const sweeps = await compareSweeps(['rget', 'rput'], settings, run);
    const limit = { ...machine(MACHINE).settings, ...settings }['mpi.eagerLimit'];
    return { sweeps, gaps: gapsBetween(sweeps[0].points, sweeps[1].points), limit };
  },

  summary: ({ gaps }) =>
    `In the measurement, ${describeGap(gaps, 'measured')}. In the simulator, ${describeGap(gaps, 'simulated')}.`,
  table: ({ sweeps }) => tableOf(sweeps),
  numbers: ({ gaps }) => ({ gap: formatPercent(openingOf(gaps, 'measured')!.measured) }),
});

import { compare } from '../../../analysis/error.ts';
import { scenariosFor } from '../../../catalog/index.ts';
import type { Settings } from '../../../sim/index.ts';
import { formatPercent, KiB } from '../../../units.ts';
import { flag } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { BETWEEN, CREDIT, FITTED, NO_MISSES, WITHIN } from '../cliff.ts';

const controls = {
  eager: flag('The eager limit', false, 'Moves it to 256 KiB.'),
  registration: flag('Registration', false, 'Pins every message anew, at 5 µs a page.'),
  bus: flag('The bus', false, 'Slows it to 100 MHz.'),
  cpuCache: flag("The CPU's cache", false, 'Slows a copy that outgrows it.'),
  translation: flag("The adapter's translation cache", false, 'Stalls on a page that it has forgotten.'),
};
type Suspect = keyof typeof controls;

const NO_SUSPECT = { 'cpu.missSlowdown': 1, ...NO_MISSES };

/** Each suspect gets its best case: settings that put a change where the cliff is, or make one as deep. */
const CHARGES: Record<Suspect, Partial<Settings>> = {
  eager: { 'mpi.eagerLimit': 256 * KiB },
  registration: { 'mpi.registrationCache': false, 'registration.pageCost': 5 },
  bus: { 'pcix.clock': 100 },
  cpuCache: { 'cpu.missSlowdown': FITTED['cpu.missSlowdown'] },
  translation: { 'adapter.translationMissCost': FITTED['adapter.translationMissCost'] },
};

const PLACES = ['Between nodes', 'Within a node'];

/** How far the last of some rates lies below the best. */
const fallOf = (rates: number[]): number => 1 - rates.at(-1)! / Math.max(...rates);

export default defineFigure({
  title: 'The suspects',
  caption:
    'The lines are simulated, with only the suspects that you switch on. A grey bar joins each measured dot to its line. The axes do not start at zero.',
  credit: CREDIT,
  question: 'Which suspect leaves this mark?',
  controls,

  compute(state, run) {
    const charges = Object.entries(CHARGES).map(([name, charge]) => state[name as Suspect] && charge);
    const changes = Object.assign({ ...state.settings }, NO_SUSPECT, ...charges);
    return Promise.all(
      [BETWEEN, WITHIN].map(async (series) => {
        const results = await run(scenariosFor(series, changes));
        const fall = fallOf(results.map(({ bytesPerSecond }) => bytesPerSecond));
        return { results, fall, ...compare(series, results) };
      }),
    );
  },

  summary: (both) =>
    both
      .map(({ fall, worst }, index) => {
        const shape = fall < 0.005 ? 'never falls' : `falls by ${formatPercent(fall)}`;
        return `${PLACES[index]} the line ${shape}, and it misses a dot by ${formatPercent(Math.abs(worst.error), 1)} at worst.`;
      })
      .join(' '),

  predict: {
    kind: 'choice',
    prompt: 'What would you blame for the fall between nodes?',
    options: Object.values(controls).map(({ label }) => label),
    answer: () => 'Switch your suspect on. Only one of the five brings that line to its dots.',
  },

  table: (both) => ({
    columns: ['Where', 'Size, B', 'Measured, MB/s', 'Simulated, MB/s'],
    rows: both.flatMap(({ points }, index) =>
      points.map(({ bytes, measured, simulated }) => [PLACES[index], bytes, measured / 1e6, simulated / 1e6]),
    ),
  }),

  numbers: ([between, within]) => ({
    between: formatPercent(Math.abs(between.worst.error), 1),
    within: formatPercent(Math.abs(within.worst.error), 1),
  }),
});

import { least, range, sum } from 'd3-array';
import { levenbergMarquardt } from 'ml-levenberg-marquardt';
import type { Adjustable, Knob, Switch } from './knobs.ts';
import type { Problem, Values } from './problem.ts';

/** Steps of the optimiser, and searches of the switches between them. A count, unlike a clock, gives the same fit everywhere. */
const STEPS = 5;
const SEARCHES = 2;
/** A weak pull to the machine's own values, which steadies the optimiser where the data have no slope. */
export const PULL = 0.01;

export const withValue = (values: Values, { key, twin = key }: Pick<Knob, 'key' | 'twin'>, value: number): Values => ({
  ...values,
  [key]: value,
  [twin]: value,
});

const withKnobs = (values: Values, knobs: Knob[], positions: number[]): Values =>
  knobs.reduce((done, knob, index) => withValue(done, knob, positions[index]), values);

const homeOf = ({ start }: Problem, { key, range, from }: Knob): number =>
  Math.min(range[1], Math.max(range[0], from ?? (start[key] as number)));

/** The optimiser works on logarithms, where a step means the same for a time as for a rate. */
export function optimise(problem: Problem, knobs: Knob[], values: Values, tick?: () => void): Values {
  if (knobs.length === 0) return values;
  const home = knobs.map((knob) => Math.log(homeOf(problem, knob)));
  const x = Array.from({ length: problem.misses(values).length + knobs.length }, (_, index) => index);
  const model = (logs: number[]) => {
    tick?.();
    const misses = [
      ...problem.misses(withKnobs(values, knobs, logs.map(Math.exp))),
      ...logs.map((log, index) => PULL * (log - home[index])),
    ];
    return (index: number): number => misses[index];
  };
  const { parameterValues } = levenbergMarquardt({ x, y: x.map(() => 0) }, model, {
    initialValues: knobs.map(({ key }) => Math.log(values[key]!)),
    minValues: knobs.map(({ range }) => Math.log(range[0])),
    maxValues: knobs.map(({ range }) => Math.log(range[1])),
    damping: 0.02,
    dampingStepUp: 8,
    dampingStepDown: 2,
    // Downwards, because a ceiling that is not quite reached has no slope the other way.
    gradientDifference: -0.05,
    maxIterations: STEPS,
  });
  return withKnobs(values, knobs, parameterValues.map(Math.exp));
}

/** The values as they are come first, so that they win a tie. */
function alternatives(values: Values, { key, values: options, partner }: Switch, isFirst: boolean): Values[] {
  const bases = isFirst && partner ? alternatives(values, partner, false) : [values];
  return [values, ...bases.flatMap((base) => options.map((value) => ({ ...base, [key]: value })))];
}

/** Searches the switches and turns the knobs, in turn. Either may make up for the other, so both orders are tried. */
export function descend(
  problem: Problem,
  { knobs, switches }: Adjustable,
  onProgress: (share: number) => void,
): Values {
  const turning = 1 + STEPS * (knobs.length + 2);
  const trying = sum(range(SEARCHES), (search) => sum(switches, (one) => alternatives({}, one, search === 0).length));
  const work = turning + 2 * (SEARCHES * turning + trying);
  let done = 0;
  const tick = (): void => onProgress(Math.min(1, ++done / work));
  function cost(candidate: Values): number {
    tick();
    return problem.cost(candidate);
  }
  const start = withKnobs(
    Object.fromEntries(switches.map(({ key }) => [key, problem.start[key]])),
    knobs,
    knobs.map((knob) => homeOf(problem, knob)),
  );
  const ends = [start, optimise(problem, knobs, start, tick)].map((values) => {
    for (let search = 0; search < SEARCHES; search++) {
      for (const one of switches) values = least(alternatives(values, one, search === 0), cost)!;
      values = optimise(problem, knobs, values, tick);
    }
    return values;
  });
  return least(ends, (values) => problem.cost(values))!;
}

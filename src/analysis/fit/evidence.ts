// Which settings the sweeps determine, and the undoing of every change that they do not call for.

import { sum } from 'd3-array';
import { type SettingKey, SETTINGS } from '../../sim/index.ts';
import { flawOf } from './flaws.ts';
import type { Adjustable, Knob, Switch } from './knobs.ts';
import { type Problem, squares, type Values } from './problem.ts';
import { optimise, PULL, withValue } from './search.ts';

export interface FittedSetting {
  key: SettingKey;
  /** A setting that takes the same value, whenever this one moves. */
  twin?: SettingKey;
  before: number;
  value: number;
  /** False if the sweeps would fit about as well with half or twice this value. It then stays as before, or is a bound. */
  isDetermined: boolean;
  /** The sweeps rule out the value before, and show only which way the truth lies. */
  bound?: 'at most' | 'at least';
  /** Settings that were left alone, and could as well have made this one's change. */
  tradesWith?: SettingKey[];
}

type Setting = Knob | (Switch & { twin?: undefined; isHeld?: undefined });

/** In multiples of the scatter: the gain that pays for a change, and the least move of the curves that can be seen. */
const WORTHWHILE = 3;
const VISIBLE = 2;
/** What the model leaves out is no noise: it leans one way, and any setting can buy a little of it. A change must buy more. */
const LEAST_GAIN = 0.3;

const rounded = (value: number): number => Number(value.toPrecision(3));

const without = (values: Values, { key, twin }: Setting): Values =>
  Object.fromEntries(Object.entries(values).filter(([one]) => one !== key && one !== twin));

/** A knob that is driven to the end of what hardware does is making up for something else. */
const isPinned = ({ key, range }: Knob, values: Values): boolean => range.includes(values[key]!);

/** What is left of a vector once the others have matched as much of it as they can. */
function unmatched(vector: number[], others: number[][]): number[] {
  const less = (one: number[], axis: number[]): number[] => {
    // A setting with next to no effect could match anything only by moving absurdly far.
    const share = sum(one, (value, index) => value * axis[index]) / (squares(axis) + PULL ** 2);
    return one.map((value, index) => value - share * axis[index]);
  };
  const axes = others.reduce<number[][]>((done, other) => [...done, done.reduce(less, other)], []);
  return axes.reduce(less, vector);
}

/** The values with one setting halved, and with it doubled. A side that the setting cannot take is absent. */
function eitherSide({ start }: Problem, values: Values, { key, twin = key }: Setting): (Values | undefined)[] {
  const {
    min = 0,
    max = Infinity,
    values: allowed,
  } = SETTINGS[key] as { min?: number; max?: number; values?: number[] };
  const now = (one: SettingKey): number => values[one] ?? (start[one] as number);
  // From nothing, the next inline size up.
  const sides = now(key) === 0 ? [NaN, key === 'adapter.inlineSize' ? 32 : 0.01] : [now(key) / 2, now(key) * 2];
  return sides.map((value) =>
    value >= min && value <= max && (allowed?.includes(value) ?? true)
      ? { ...values, [twin]: (now(twin) * value) / now(key) || value, [key]: value }
      : undefined,
  );
}

/** A setting is determined if halving it and doubling it each spoil the fit in a way that others cannot undo. */
function assess(problem: Problem, { knobs, switches }: Adjustable, values: Values): FittedSetting[] {
  const here = problem.logErrors(values);
  const effectOf = (side = values): number[] => problem.logErrors(side).map((error, index) => error - here[index]);
  const slopeOf = (knob: Knob): number[] => {
    const [down, up] = eitherSide(problem, values, knob).map(effectOf);
    return up.map((value, index) => (value - down[index]) / 2);
  };
  const visible = VISIBLE * problem.scatter(values);

  return [...knobs, ...switches].map((setting: Setting) => {
    const { key, twin } = setting;
    const before = problem.start[key] as number;
    const ruledOut = (rivals: Knob[]): boolean[] =>
      eitherSide(problem, values, setting).map(
        (side) =>
          !side ||
          (problem.cost(side) > problem.cost(values) &&
            squares(unmatched(effectOf(side), rivals.map(slopeOf))) > visible ** 2),
      );
    const others = knobs.filter((knob) => knob !== setting);
    const entry = { key, ...(twin && { twin }), before, value: values[key] ?? before };
    if (!(key in values)) return { ...entry, isDetermined: !setting.isHeld && ruledOut(others).every(Boolean) };

    const moved = others.filter((knob) => knob.key in values);
    const [isHalfOut, isTwiceOut] = ruledOut(moved);
    if (isHalfOut !== isTwiceOut) return { ...entry, isDetermined: false, bound: isHalfOut ? 'at least' : 'at most' };
    const tradesWith = others
      .filter((knob) => isHalfOut && !moved.includes(knob) && !ruledOut([...moved, knob]).some(Boolean))
      .map((knob) => knob.key);
    return { ...entry, isDetermined: isHalfOut, ...(tradesWith.length > 0 && { tradesWith }) };
  });
}

/** Puts back each setting that the others can do without, and says what the sweeps show of every one. */
export function settle(
  problem: Problem,
  adjustable: Adjustable,
  best: Values,
  onProgress: (share: number) => void,
): { values: Values; fitted: FittedSetting[] } {
  const { knobs, switches } = adjustable;
  const settings: Setting[] = [...knobs, ...switches];
  const free = (values: Values): Knob[] => knobs.filter(({ key }) => key in values);
  const refitted = (values: Values): Values => optimise(problem, free(values), values);
  const flaws = (values: Values): number => problem.agreements(values).filter(flawOf).length;
  let values = best;
  const slack = Math.max(LEAST_GAIN * problem.cost(best), (WORTHWHILE * problem.scatter(best)) ** 2);
  const isAsGood = (other: Values): boolean =>
    problem.cost(other) <= problem.cost(best) + slack && flaws(other) <= flaws(best);

  // A setting that has been put back cannot make up for another, so the likeliest to differ are tried last.
  for (const [index, setting] of settings.toReversed().entries()) {
    const bare = without(values, setting);
    const other = isAsGood(bare) ? bare : refitted(bare);
    if (isAsGood(other)) values = other;
    onProgress((index + 1) / (settings.length + 1));
  }

  for (;;) {
    values = free(values).reduce((done, knob) => withValue(done, knob, rounded(done[knob.key]!)), refitted(values));
    const fitted = assess(problem, adjustable, values);
    // A bound is kept only where the value before would make a poor fit of a good one.
    const isNeeded = ({ bound, before, value }: FittedSetting, setting: Setting): boolean =>
      bound === (value < before ? 'at most' : 'at least') && flaws(refitted(without(values, setting))) > flaws(values);
    const isIdle = (one: FittedSetting, index: number): boolean =>
      one.key in values && !one.isDetermined && !isNeeded(one, settings[index]);
    const idle = free(values).findLast((knob) => isPinned(knob, values)) ?? settings[fitted.findLastIndex(isIdle)];
    if (!idle) return { values, fitted };
    values = without(values, idle);
  }
}

import { machine } from '../catalog/index.ts';
import { isSettingKey, type Value } from '../sim/index.ts';
import type { Figure } from './figure.ts';
import { defaultValues, type Values } from './state.ts';

// A widget may start on its author's own machine: a stock one, with other settings and with words and points about it.
// That machine takes the stock one's place in the menu.

const pick = (values: Values, keeps: (key: string) => unknown): Values =>
  Object.fromEntries(Object.entries(values).filter(([key]) => keeps(key)));

const isOfMachine = (figure: Figure, key: string): boolean =>
  isSettingKey(key) ? !figure.settings?.[key]?.lasting : Boolean(figure.controls[key]?.describesMachine);

/** Whether the values hold words or points about their machine. */
export const describeMachine = (figure: Figure, values: Values): boolean =>
  Object.entries(figure.controls).some(([key, control]) => control.describesMachine && values[key] !== control.default);

/**
 * The values once the machine `name` is chosen. The author's comes back whole, and another has nothing of it. The author
 * gave it in `start`, or `later` from a script.
 */
export function onMachine(figure: Figure, values: Values, name: string, start: Values, later: Values): Values {
  const defaults = defaultValues(figure);
  const authors = [later, start].find((given) => given.machine === name) ?? {};
  // A state is read over the start, so it must spell out each stock value that replaces one there.
  const replaced = Object.keys(start)
    .filter(isSettingKey)
    .filter((key) => isOfMachine(figure, key) && !(key in defaults));
  return {
    ...defaults,
    ...pick(values, (key) => !isOfMachine(figure, key)),
    ...Object.fromEntries(replaced.map((key) => [key, machine(name).settings[key]])),
    ...pick(authors, (key) => isOfMachine(figure, key)),
  };
}

/** What the menu calls the author's machine, if it is not the stock one. */
export function authorsMachineTitle(figure: Figure, authors: Values): string | undefined {
  const { title, settings } = machine(`${authors.machine}`);
  const defaults = defaultValues(figure);
  const isChanged = ([key, value]: [string, Value]): boolean =>
    isSettingKey(key) && key !== 'stack' && value !== settings[key] && value !== defaults[key];
  return Object.entries(authors).some(isChanged) ? `${authors.title || `${title}, with changes`}` : undefined;
}

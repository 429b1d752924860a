// Every figure's components at once, for the build and the tests. A page loads its own through figure-scripts.ts.
import type { FigureCode } from './figure-scripts.ts';
import { widgetName } from './figures.ts';

const byName = <T>(modules: Record<string, T>): Record<string, T | undefined> =>
  Object.fromEntries(Object.entries(modules).map(([path, module]) => [widgetName(path), module]));

export const VIEWS = byName(
  import.meta.glob<FigureCode['View']>('./*/*/View.svelte', { eager: true, import: 'default' }),
);

export const PUZZLES = byName(
  import.meta.glob<FigureCode['Puzzle']>('./*/*/Puzzle.svelte', { eager: true, import: 'default' }),
);

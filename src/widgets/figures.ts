// Every figure at once, for the build, the command and the tests. A page loads its own through figure-scripts.ts.
import { lookUp } from '../sim/index.ts';
import type { Figure } from './figure.ts';

const modules = import.meta.glob<Figure>('./*/*/figure.ts', { eager: true, import: 'default' });

/** A widget is named after its folder, which lies in its lesson's. */
export const widgetName = (path: string): string => path.split('/')[2];

export const FIGURES: Record<string, Figure> = Object.fromEntries(
  Object.entries(modules).map(([path, figure]) => [widgetName(path), figure]),
);

/** The lesson, or other group, that each widget belongs to. */
export const GROUPS: Record<string, string> = Object.fromEntries(
  Object.keys(modules).map((path) => [widgetName(path), path.split('/')[1]]),
);

export const figureNamed = (name: string): Figure => lookUp('widget', FIGURES, name);

import type { Component } from 'svelte';
import { unknownName } from '../sim/index.ts';
import type { Figure, ViewProps } from './figure.ts';

/** What a figure's folder holds, and so what its script exports. */
export interface FigureCode {
  figure: Figure;
  View: Component<ViewProps<Figure>>;
  /** What the figure shows while it waits for a prediction: the set-up without the answer. */
  Puzzle?: Component<{ width: number }>;
}

// Only the keys are used, so the bundler imports none of the files.
const NAMES = Object.keys(import.meta.glob('./*/*/figure.ts')).map((path) => path.split('/')[2]);

/** A figure's code: at once if its script has arrived, and otherwise as a promise. */
export function figureCode(name: string): FigureCode | Promise<FigureCode> {
  if (!NAMES.includes(name)) throw unknownName('widget', name, NAMES);
  return loader.load<FigureCode>(`${name}.figure`);
}

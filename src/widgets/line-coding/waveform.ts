import type { Point } from '../../charts/axis.ts';
import type { Bits } from './codes/bits.ts';

/** The corners of the square wave for `bits`, each `cell` wide, that swings `swing` above and below `middle`. */
export const waveform = (bits: Bits, left: number, cell: number, middle: number, swing: number): Point[] =>
  [...bits].flatMap((bit, index) =>
    [index, index + 1].map((edge): Point => [left + edge * cell, middle + (bit === '1' ? -swing : swing)]),
  );

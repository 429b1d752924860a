import type { Listing } from '../../../charts/listing.ts';
import { clamp } from '../../../charts/text.ts';

/** Time is counted in lines of the loop's body, each of which takes one unit. */
export const LINES_PER_BYTE = 3;
/** A line is reached just after a whole number, so that Step stops with it finished and still lit. */
const LAG = 0.1;

export const rowAt = (now: number): number => Math.max(0, Math.floor((now - LAG) / LINES_PER_BYTE));

export function encoderListing(length: number, balance: boolean): Listing {
  const times = (line: number): number[] => Array.from({ length }, (_, row) => LINES_PER_BYTE * row + line + LAG);
  return {
    title: 'The encoder, in C',
    lines: [
      ['int count = -1;', 'start'],
      'for (int i = 0; i < n; i++) {',
      [`  int word = table[buf[i]][${balance ? 'count > 0' : '0'}];`, times(0)],
      ['  send_ten_bits(word);', times(1)],
      ['  count += ones(word) - zeros(word);', times(2)],
      '}',
    ],
  };
}

/** How far a row has got through each line of the loop's body, from 0 to 1. */
export const progress = (row: number, now: number): number[] =>
  [0, 1, 2].map((line) => clamp((now - LINES_PER_BYTE * row - line - LAG) / (1 - 2 * LAG), 0, 1));

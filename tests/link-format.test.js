import { expect, test } from 'vitest';
import { readVersion } from '../src/widgets/link-format.ts';

const THIRD = { version: 3, subject: 'This link' };

test('a format opens its own version and every earlier one', () => {
  expect(['1', '2', '3'].map((given) => readVersion(THIRD, given))).toEqual([1, 2, 3]);
});

test.each(['4', '0', '', '1.5', '-1', '01', 'two'])('version "%s" is refused by name', (given) => {
  expect(() => readVersion(THIRD, given)).toThrow(
    `This link is in format "${given}", and this release reads formats 1 to 3.`,
  );
});

import { range, sum, transpose } from 'd3-array';
import { bitsOf, bytesOfBits } from '../codes/bits.ts';
import { counted } from '../../../units.ts';
import { flag, number } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { bytesOf, show } from '../characters.ts';

const SENT = bytesOf('Link').map((byte) => Array.from(bitsOf([byte]), Number));
const BITS = 8 * SENT.length;

/** The bit that makes each line's count of ones even. */
const parities = (lines: number[][]): number[] => lines.map((line) => sum(line) % 2);
const CHECKS = { rows: parities(SENT), columns: parities(transpose(SENT)) };
const failing = (lines: number[][], checks: number[]): number[] =>
  range(lines.length).filter((index) => parities(lines)[index] !== checks[index]);
const letterOf = (bits: number[]): string => show(bytesOfBits(bits.join(''))[0]);

export default defineFigure({
  title: 'Finding the bit that flipped',
  caption:
    'Four bytes as they arrive, one to a row, with the lowest bit first. The sender added the pink bits, so that every row and every column had an even number of ones. A line that is now odd is outlined. Click a blue bit to flip it.',
  credit: 'A grid of parity bits, which is far simpler than the Reed-Solomon codes of real links.',
  question: 'How can a receiver repair a bit without asking for it again?',
  controls: {
    flip: number('Flip bit (0: none)', '', 12, [0, BITS], 'Which bit the wire damages.'),
    pair: flag('And the next one', false, 'Noise often hits neighbours.'),
  },

  compute({ flip, pair }) {
    const flipped = flip ? [flip - 1, ...(pair ? [flip % BITS] : [])] : [];
    const flipping = (grid: number[][], places: number[]): number[][] =>
      grid.map((bits, row) => bits.map((bit, column) => bit ^ Number(places.includes(8 * row + column))));
    const grid = flipping(SENT, flipped);
    const [rows, columns] = [failing(grid, CHECKS.rows), failing(transpose(grid), CHECKS.columns)];
    const isLocated = rows.length === 1 && columns.length === 1;
    const repaired = flipping(grid, isLocated ? [8 * rows[0] + columns[0]] : []);
    const [arrived, kept] = [grid, repaired].map((bytes) => bytes.map(letterOf));
    return { grid, checks: CHECKS, flipped, rows, columns, isLocated, arrived, kept };
  },

  summary({ rows, columns, isLocated, arrived, kept }) {
    const [[row], [column]] = [rows, columns];
    if (isLocated)
      return `Row ${row + 1} and column ${column + 1} are odd. The receiver flips the bit where they cross, which turns ${arrived[row]} back into ${kept[row]}.`;
    if (columns.length === 0) return 'Every row and column is even, so the receiver accepts the bytes as they are.';
    return `${counted(columns.length, 'columns')} and ${rows.length ? counted(rows.length, 'rows') : 'no rows'} are odd. The receiver knows that there is damage, but not which bits to repair.`;
  },

  table: ({ grid, rows, arrived, kept }) => ({
    columns: ['Row', 'Bits', 'Ones, with the added bit', 'Arrives as', 'After any repair'],
    rows: grid.map((bits, row) => [
      row + 1,
      bits.join(''),
      rows.includes(row) ? 'odd' : 'even',
      arrived[row],
      kept[row],
    ]),
  }),
});

import { InputError } from '../../sim/index.ts';
import { sizeFactor } from './headings.ts';

type DecimalMark = '.' | ',';

const CELL = /^\+?(\d[\d.,]{0,30}|[.,]\d{1,20})(e[-+]?\d{1,3})?(.{0,12})$/i;
/** Either grouped thousands or three decimals. */
const EITHER = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** A cell's digits, exponent and unit. Spaces and apostrophes only group digits. */
const partsOf = (cell: string): string[] => CELL.exec(cell.replace(/[\s'’]/g, ''))?.slice(1) ?? [];

export const isNumber = (cell: string): boolean => /^(?:[kmg]i?)?b?(?:ytes?)?$/i.test(partsOf(cell)[2] ?? '?');
export const unitAfter = (cell: string): string => partsOf(cell)[2] ?? '';

/** The decimal mark that these digits prove, if they prove one. */
function pointShownBy(digits = ''): DecimalMark | undefined {
  const marks = digits.match(/[.,]/g) as DecimalMark[] | null;
  if (!marks || EITHER.test(digits)) return undefined;
  const last = marks.at(-1)!;
  return marks.indexOf(last) === marks.length - 1 ? last : last === '.' ? ',' : '.';
}

/** One decimal mark holds for a whole table. Sizes are whole, so a mark in them groups thousands. */
export function decimalPoint(sizes: string[], values: string[]): DecimalMark | undefined {
  const shown = values.map((cell) => pointShownBy(partsOf(cell)[0])).find(Boolean);
  const grouping = sizes.map((cell) => /^[1-9]\d{0,2}([.,])\d{3}\b/.exec(cell)?.[1]).find(Boolean);
  return shown ?? (grouping ? (grouping === '.' ? ',' : '.') : undefined);
}

function numberOf(digits: string, exponent: string, point: DecimalMark): number {
  const [whole, decimals = '0', ...more] = digits.split(point);
  const wellGrouped = /^\d*$|^\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}$/.test(whole);
  return wellGrouped && more.length === 0 ? Number(`${whole.replace(/\D/g, '')}.${decimals}${exponent}`) : NaN;
}

/** NaN if the cell is no number. */
export function readValue(cell: string, point: DecimalMark | undefined, line: number): number {
  const [digits, exponent = ''] = partsOf(cell);
  if (!digits) return NaN;
  if (!point && EITHER.test(digits) && digits.includes(',')) {
    const [decimal, whole] = [digits.replace(',', '.'), digits.replace(',', '')];
    throw new InputError(`Line ${line}: "${cell}" could be ${decimal} or ${whole}. Write it in one of those ways.`);
  }
  return numberOf(digits, exponent, pointShownBy(digits) ?? point ?? '.');
}

/** In bytes. `factor` is the header's, for a cell with no unit of its own. */
export function readSize(cell: string, factor: number, point: DecimalMark | undefined): number {
  if (!isNumber(cell)) return NaN;
  const [digits, exponent = '', unit] = partsOf(cell);
  const scale = unit ? sizeFactor(unit[0]) : factor;
  const grouped = scale === 1 && !exponent && EITHER.test(digits);
  const amount = numberOf(grouped ? digits.replace(/\D/, '') : digits, exponent, pointShownBy(digits) ?? point ?? '.');
  return scale === 1 && !Number.isInteger(amount) ? NaN : Math.round(amount * scale);
}

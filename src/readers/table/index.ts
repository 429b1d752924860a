import { dsvFormat } from 'd3-dsv';
import { InputError } from '../../sim/index.ts';
import { linesOf } from '../columns.ts';
import { isPrompt, type Line, mark } from '../lines.ts';
import type { Found } from '../paste.ts';
import { isTime, rowOf, type UnitName } from '../units.ts';
import { isCountHeading, isSizeHeading, type Meaning, meaningOf, sizeFactorOf } from './headings.ts';
import { decimalPoint, isNumber, readSize, readValue, unitAfter } from './numbers.ts';
import { namesUnit, quoted } from './written-units.ts';

// A plain table, as a spreadsheet saves it or a person types it: a header, then a size and values in each row.

type Split = (line: Line) => string[];

interface Row {
  cells: string[];
  from: Line[];
}

interface Column {
  column: number;
  meaning: Meaning;
}

const LONGEST_LINE = 1000;
const MOST_COLUMNS = 12;

function splitAt(separator: string): Split {
  const { parseRows } = dsvFormat(separator);
  // A space after a separator would hide a cell's opening quote.
  const padding = new RegExp(`(?<=[${separator}]) +(?=")`, 'g');
  return ({ spaced }) => (parseRows(spaced.replace(padding, ''))[0] ?? []).map((cell) => cell.trim());
}

/** Words, but a unit stays with the number or the name before it. */
const splitAtSpaces: Split = ({ text }) =>
  text
    .replaceAll('"', '')
    .split(/:? (?![([]|in |(?:[kmg]i?)?b(?:ytes?|its?)?(?:\/s|ps)?(?: |$)|(?:[unm]|[^ -~]{1,2})s(?:ec)?(?: |$))/i);

const DELIMITED = ['\t', ';', '|', ','].map(splitAt);

/** A typed header has spaces inside its names too: "Message size  Bandwidth in MB/s". */
function splitTypedHeader(header: Line, width: number): string[] {
  const wide = header.spaced.split(/\s{2,}|\t/);
  const two = /^(.*?(?:size|length|bytes)\S*(?: [([][^)\]]*[)\]]| in \S+)?) (.+)$/i.exec(header.text)?.slice(1) ?? [];
  return [wide, splitAtSpaces(header), header.text.split(' '), two].find((cells) => cells.length === width) ?? [];
}

const hasFigures = (cells: string[]): boolean =>
  cells.some(isNumber) && cells.filter((cell) => /^[+.]?\d/.test(cell)).length > 1;
const isRule = ({ text }: Line): boolean => !/[\p{L}\d]/u.test(text);

/** How the lines are split, if `header` heads a table with these rows. */
function shapeOf(header: Line, rows: Line[]): { split: Split; headings: string[] } | undefined {
  const split = DELIMITED.find((one) => one(header).length > 1 && rows.map(one).some(hasFigures));
  if (split) return { split, headings: split(header) };
  const cells = rows.map(splitAtSpaces).find(hasFigures);
  return cells && { split: splitAtSpaces, headings: splitTypedHeader(header, cells.length) };
}

/** The column of sizes: by its heading, or failing that by cells such as 4K and 1MiB. -1 if there is none. */
function sizeColumnOf(headings: string[], rows: Row[]): number {
  const named = headings.findIndex(isSizeHeading);
  const hasSizes = rows.some(({ cells: [first] }) => isNumber(first) && /b/i.test(unitAfter(first)));
  return named < 0 && hasSizes && !/total|sent|transfer/i.test(headings[0]) ? 0 : named;
}

const asTyped = (unit: UnitName): Meaning => ({
  benchmark: isTime(unit) ? 'latency' : 'bandwidth',
  unit,
  isVague: false,
  isBare: true,
});

/** The columns that hold figures. `model` is a row with its cells filled. */
function figureColumns(headings: string[], model: string[], sizeColumn: number, bareUnit?: UnitName): Column[] {
  const others = headings.map((_, column) => column).filter((column) => column !== sizeColumn);
  const known = others.flatMap((column) => {
    const meaning = meaningOf(headings[column], unitAfter(model[column] ?? ''));
    return meaning ? [{ column, meaning }] : [];
  });
  const clear = known.filter(({ meaning }) => !meaning.isVague);
  if (clear.length > 0) return clear;
  if (bareUnit && known.length === 0 && others.length === 1) return [{ column: others[0], meaning: asTyped(bareUnit) }];
  const isCounted = headings.some(isCountHeading);
  return known.filter(({ meaning }) => !isCounted || /^[nµ]s/.test(meaning.unit));
}

/** A unit's prefix is easily lost, and no network takes a tenth of a second over its smallest message. */
const doubtOfSeconds = ({ unit }: Meaning, least: number): string | undefined =>
  /^s\b/.test(unit) && least > 0.1 ? `The header says seconds, but ${least} s is very long for a message.` : undefined;

function runsOf(headings: string[], rows: Row[], bareUnit?: UnitName): Found[] {
  const model = (rows.find(({ cells }) => hasFigures(cells)) ?? rows[0]).cells;
  const sizeColumn = Math.max(sizeColumnOf(headings, rows), bareUnit ? 0 : -1);
  if (sizeColumn < 0) return [];
  const meanings = figureColumns(headings, model, sizeColumn, bareUnit).slice(0, MOST_COLUMNS);
  const taken = [sizeColumn, ...meanings.map(({ column }) => column)];
  const left = headings.filter((heading, column) => heading && !taken.includes(column)).slice(0, MOST_COLUMNS);
  const leftOut = left.length > 0 ? ` Not used: ${left.map(quoted).join(', ')}.` : '';
  const cellsIn = (column: number): string[] => rows.map(({ cells }) => cells[column] ?? '');
  const point = decimalPoint(
    cellsIn(sizeColumn),
    meanings.flatMap(({ column }) => cellsIn(column)),
  );
  const factor = sizeFactorOf(headings[sizeColumn] ?? '');

  return meanings.flatMap(({ column, meaning }): Found[] => {
    const unit = unitAfter(model[column] ?? '');
    const read = rows
      .filter(({ cells }) => ['', unit].includes(unitAfter(cells[column] ?? '')))
      .map(({ cells, from }) => ({
        bytes: readSize(cells[sizeColumn] ?? '', factor, point),
        value: readValue(cells[column] ?? '', point, from[0].number),
        from,
      }))
      .filter(({ bytes, value }) => bytes < 1e15 && value < 1e15);
    if (read.length === 0) return [];
    const from = linesOf(read);
    mark(from);
    const sorted = read.sort((a, b) => a.bytes - b.bytes).map(({ bytes, value }) => rowOf(bytes, value, meaning.unit));
    const doubt = bareUnit && meaning.isBare ? undefined : (meaning.doubt ?? doubtOfSeconds(meaning, read[0].value));
    const { benchmark, basis } = meaning;
    const lost = rows.length - read.length;
    const gaps = lost > 0 ? ` ${lost} of its ${rows.length} rows could not be read.` : '';
    const described = { benchmark, unit: meaning.unit, basis: `${basis}${gaps}${leftOut}`, ...(doubt && { doubt }) };
    return [{ tool: 'table', ...described, clues: {}, rows: sorted, from }];
  });
}

function checkWidth({ cells, from: [line] }: Row, width: number): void {
  if (!cells.slice(width).some(isNumber)) return;
  throw new InputError(
    `Line ${line.number}, "${line.text.slice(0, 40)}", has more cells than the header. If a comma is part of a number, put the number in quotes.`,
  );
}

/** A table ends at a prompt, at another tool's output, or at the next header. A remark among its rows is passed over. */
function rowsFrom(lines: Line[], start: number, split: Split): { rows: Row[]; end: number } {
  const rows: Row[] = [];
  let end = start;
  for (let index = start; index < lines.length && index < end + 3; index++) {
    const line = lines[index];
    if (line.fate || isPrompt(line) || mayBeHeader(line)) break;
    const cells = split(line);
    if (!cells.some(isNumber)) continue;
    rows.push({ cells, from: [line] });
    end = index + 1;
  }
  return { rows, end };
}

/** A command may hold such words too, but has options. */
const mayBeHeader = ({ text }: Line): boolean =>
  !/^\S+ (?:.* )?--?[a-z]/i.test(text) &&
  !/^["+]?\d|[,;|] ?"?\d[\d.]*"?(?:[,;|]|$)/.test(text) &&
  (/size|bytes|length|^(?:msg|message|payload)\W+(?:lat|band|bw)/i.test(text) || namesUnit(text));

/**
 * Every table among the lines that no other reader has taken. With `bareUnit`, two columns that do not say what they
 * are count as sizes and as figures in that unit.
 */
export function readTables(all: readonly Line[], { bareUnit }: { bareUnit?: UnitName } = {}): Found[] {
  const lines = all.filter((line) => line.spaced.length <= LONGEST_LINE && !isRule(line));
  const found: Found[][] = [];
  for (let index = 0; index + 1 < lines.length; index++) {
    const [above, header, first, second] = [-1, 0, 1, 2].map((offset) => lines[index + offset]);
    if (header.fate || first.fate || !mayBeHeader(header)) continue;
    // The first row's value may be missing, or no number.
    const shape = shapeOf(header, second && /^"?\d/.test(first.text) ? [first, second] : [first]);
    if (!shape || shape.headings.length < 2) continue;
    const { rows, end } = rowsFrom(lines, index + 1, shape.split);
    if (rows.length === 0) continue;
    // The units may have a row of their own, under the names.
    const names = above && !/size/i.test(header.text) && mayBeHeader(above) ? shape.split(above) : [];
    const twoRows = names.length === shape.headings.length;
    const headings = shape.headings.map((heading, column) => (twoRows ? `${names[column]} ${heading}` : heading));
    if (shape.split !== splitAtSpaces) for (const row of rows) checkWidth(row, headings.length);
    found.push(runsOf(headings, rows, bareUnit));
    index = end - 1;
  }
  return found.flat();
}

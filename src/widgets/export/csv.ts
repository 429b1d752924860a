import { csvFormatRows } from 'd3-dsv';
import type { Column, DrawnSeries } from '../../charts/series.ts';
import type { Table } from '../figure.ts';

/** A spreadsheet would run text that starts like a formula. */
const asText = (cell: string | number): string =>
  typeof cell === 'string' && /^\s*[=+\-@\t\r]/.test(cell) ? `'${cell}` : `${cell}`;

export const toCsv = (rows: (string | number)[][]): string => `${csvFormatRows(rows.map((row) => row.map(asText)))}\n`;

const isClose = (cell: string | number, value: string | number): boolean =>
  typeof cell === 'number' && Math.abs(cell - Number(value)) <= 1e-9 * Math.abs(cell);

/** A figure's table, and beside it each drawn series whose values the table does not hold already. */
export function columnsOf({ columns, rows }: Table, drawn: DrawnSeries[]): Column[] {
  const tabled = columns.map((heading, index) => ({ heading, cells: rows.map((row) => row[index]) }));
  const isTabled = (series: DrawnSeries): boolean =>
    tabled.some(({ cells }) => series.at(-1)!.cells.every((value) => cells.some((cell) => isClose(cell, value))));
  return [...tabled, ...drawn.filter((series) => !isTabled(series)).flat()];
}

/** One header comes first, where programs expect it; the title and credit follow the data. */
export function figureCsv(
  now: Column[],
  pinned: Column[],
  { title, credit }: Record<'title' | 'credit', string>,
): string {
  const all = [...now, ...pinned.map(({ heading, cells }) => ({ heading: `Pinned: ${heading}`, cells }))];
  const length = Math.max(...all.map(({ cells }) => cells.length));
  const rows = Array.from({ length }, (_, row) => all.map(({ cells }) => cells[row] ?? ''));
  return toCsv([all.map(({ heading }) => heading), ...rows, [], [title], [credit]]);
}

import { csvFormatRows } from 'd3-dsv';
import type { Table } from '../figure.ts';

/** A spreadsheet would run text that starts like a formula. */
const asText = (cell: string | number): string =>
  typeof cell === 'string' && /^\s*[=+\-@\t\r]/.test(cell) ? `'${cell}` : `${cell}`;

export const toCsv = (rows: (string | number)[][]): string => `${csvFormatRows(rows.map((row) => row.map(asText)))}\n`;

/** The header comes first, where programs expect it; the title and credit follow the data. */
export const tableToCsv = ({ columns, rows }: Table, { title, credit }: { title: string; credit: string }): string =>
  toCsv([columns, ...rows, [], [title], [credit]]);

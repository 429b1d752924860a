import { median, type Miss } from '../../analysis/error.ts';
import { fittedKeys, MACHINES, type Series } from '../../catalog/index.ts';
import { SETTINGS } from '../../sim/index.ts';
import { formatBytes, formatPercent, formatRate, formatTime, KiB, MiB } from '../../units.ts';
import { signedPercent } from '../../widgets/evidence.ts';
import { type Html, markup, slugOf } from '../html.ts';
import { type Comparison, pointsOf } from './comparisons.ts';
import type { SimGridCase } from './simgrid.ts';

const BASES = ['fitted', 'predicted'] as const;
const WORST_SHOWN = 8;
/** An error beyond this is a miss, and is set in bold. */
const CLOSE = 0.1;

const SIZE_BANDS: Record<string, (bytes: number) => boolean> = {
  'Up to 1 KiB': (bytes) => bytes <= KiB,
  Between: (bytes) => bytes > KiB && bytes < MiB,
  '1 MiB and more': (bytes) => bytes >= MiB,
  'All sizes': () => true,
};

type Cell = Html | string | number;

/** The first `wordColumns` hold words, and the rest numbers. */
function table(columns: Cell[], rows: Cell[][], wordColumns: number): Html {
  const kind = (column: number): Html | false => column >= wordColumns && markup` class="number"`;
  const head = columns.map((name, column) => markup`<th${kind(column)}>${name}</th>`);
  const body = rows.map(
    (row) => markup`<tr>${row.map((cell, column) => markup`<td${kind(column)}>${cell}</td>`)}</tr>`,
  );
  return markup`<div class="scrolls" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function errorCell(error: number): Cell {
  if (Math.abs(error) < 0.0005) return '0.0%';
  const text = signedPercent(error, Math.abs(error) < CLOSE ? 1 : 0);
  return Math.abs(error) > CLOSE ? markup`<b>${text}</b>` : text;
}

/** Whether a series was fitted or predicted, with the marker that the plots use for that. */
export const basisKey = (basis: Series['basis']): Html => markup`<span class="basis ${basis}">${basis}</span>`;

const POINT_COLUMNS = ['Size', 'Published', 'Simulated', 'Error'];

function pointCells({ bytes, measured, simulated, error }: Miss, quantity: Series['quantity']): Cell[] {
  const format = quantity === 'seconds' ? formatTime : formatRate;
  return [formatBytes(bytes), format(measured), format(simulated), errorCell(error)];
}

/** The median error by size, for each basis. */
export function totalsTable(comparisons: Comparison[]): Html {
  const rows = Object.entries(SIZE_BANDS).map(([name, isIn]) => [
    name,
    ...BASES.map((basis) => {
      const points = pointsOf(comparisons, basis).filter(({ bytes }) => isIn(bytes));
      const typical = median(points.map(({ error }) => Math.abs(error)));
      return markup`${formatPercent(typical, 1)} <small class="count">${points.length} points</small>`;
    }),
  ]);
  return table(['Median error', ...BASES.map(basisKey)], rows, 1);
}

/** The worst point of each of the worst series, ranked by ratio, so that half is as bad as double. */
export function worstTable(comparisons: Comparison[]): Html {
  const badness = ({ error }: Miss): number => Math.abs(Math.log(1 + error));
  const rows = comparisons
    .map((comparison) => ({ ...comparison, miss: comparison.points.toSorted((a, b) => badness(b) - badness(a))[0] }))
    .sort((a, b) => badness(b.miss) - badness(a.miss))
    .slice(0, WORST_SHOWN)
    .map(({ id, source, series, miss }) => [
      markup`<a href="#${slugOf(id)}">${series.label}</a> <small>${series.basis}</small><small class="source">${source.title}</small>`,
      ...pointCells(miss, series.quantity),
    ]);
  return table(['Series', ...POINT_COLUMNS], rows, 1);
}

export function sweepTable({ points, series }: Comparison): Html {
  const rows = points.map((point) => pointCells(point, series.quantity));
  return table(POINT_COLUMNS, rows, 0);
}

/** Series too short to plot, a row for each point. */
export function figuresTable(comparisons: Comparison[]): Html {
  const rows = comparisons.flatMap(({ id, series, points }) =>
    points.map((point, index) => [
      markup`<span${index === 0 && markup` id="${slugOf(id)}"`}>${series.label}</span> <small><code>${series.machine}</code> ${series.basis}</small>`,
      ...pointCells(point, series.quantity),
    ]),
  );
  return table(['Figure', ...POINT_COLUMNS], rows, 1);
}

export function machinesTable(comparisons: Comparison[]): Html {
  const rows = Object.values(MACHINES).map((machine) => {
    const own = comparisons.filter(({ series }) => series.machine === machine.name);
    return [
      markup`<code>${machine.name}</code> <small>${machine.title}</small>`,
      fittedKeys(machine).length,
      ...BASES.map((basis) => pointsOf(own, basis).length),
    ];
  });
  return table(['Machine', 'Numbers fitted', 'Points fitted', 'Points predicted'], rows, 1);
}

export function simGridTable(cases: SimGridCase[]): Html {
  const rows = cases.flatMap(({ benchmark, algorithm, points }) => {
    const how = algorithm === 'auto' ? '' : SETTINGS['collective.algorithm'].options[algorithm];
    const name = markup`<code>${benchmark}</code> <small>${how}</small>`;
    return points.map((point, index) => [index === 0 ? name : '', ...pointCells(point, 'seconds')]);
  });
  return table(['Operation', 'Size', 'SimGrid', 'Goodput', 'Difference'], rows, 1);
}

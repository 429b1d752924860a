import { getContext, onDestroy, setContext } from 'svelte';
import { splitQuantity } from '../quantity.ts';
import { type Axis, type Point, tickText } from './axis.ts';

export interface Column {
  /** With its unit. */
  heading: string;
  cells: (string | number)[];
}

/** One curve, level or set of dots as numbers. Its last column holds the values. */
export type DrawnSeries = Column[];

/** Each part of a drawing adds a function that gives the series that it has on show. */
export type SeriesOnShow = Set<() => DrawnSeries[]>;

export const provideSeries = (onShow: SeriesOnShow): unknown => setContext('series', onShow);

/** Offers what a part draws to its figure's CSV, for as long as the part is on show. */
export function offerSeries(series: () => DrawnSeries[]): void {
  const onShow = getContext<SeriesOnShow | undefined>('series');
  onShow?.add(series);
  onDestroy(() => onShow?.delete(series));
}

/** So large that no format rounds it away, and that sizes and times come out in GiB and s. */
const HUGE = 1e15;
const TABLE_UNITS: Record<string, [unit: string, factor: number]> = { GiB: ['B', 1], s: ['µs', 1e6] };

/** An axis holds bytes a second where it shows MB/s. Its format knows by how much the two differ. */
export function columnOf(name: string, axis: Axis, values: number[]): Column {
  const shown = splitQuantity(`${tickText(axis, HUGE)}`) ?? { amount: HUGE, unit: '' };
  const [unit, factor] = TABLE_UNITS[shown.unit] ?? [shown.unit, shown.amount / HUGE];
  const suffix = unit && !axis.label.endsWith(unit) ? `, ${unit}` : '';
  return {
    heading: `${name}: ${axis.label}${suffix}`,
    cells: values.map((value) => Number((value * factor).toPrecision(12))),
  };
}

export const seriesOf = (name: string, points: readonly Point[], x: Axis, y: Axis): DrawnSeries =>
  [x, y].map((axis, index) =>
    columnOf(
      name,
      axis,
      points.map((point) => point[index]),
    ),
  );

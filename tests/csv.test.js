import { expect, test } from 'vitest';
import { rateAxis, sizeAxis, timeAxis } from '../src/charts/axis.ts';
import { seriesOf } from '../src/charts/series.ts';
import { formatNumber, formatPercent } from '../src/units.ts';
import { columnsOf, figureCsv } from '../src/widgets/export/csv.ts';

const sizes = sizeAxis(1, 4096);

test.each([
  [rateAxis(1e9), 973.25e6, 'A: Bandwidth, MB/s', 973.25],
  [timeAxis(0, 1), 3.8e-6, 'A: Time, µs', 3.8],
  [sizes, 2044, 'A: Message size, B', 2044],
  [{ label: 'Goodput, Gb/s', format: (value) => formatNumber(value / 125e6) }, 1e9, 'A: Goodput, Gb/s', 8],
  [{ label: 'Load', format: formatPercent }, 0.755, 'A: Load, %', 75.5],
  [{ label: 'Tags' }, 32, 'A: Tags', 32],
])('a series is in the unit that its heading names: %#', (axis, value, heading, cell) => {
  expect(seriesOf('A', [[1, value]], sizes, axis)[1]).toEqual({ heading, cells: [cell] });
});

test('a CSV has the table, any series that it lacks and what is pinned, side by side', () => {
  const table = { columns: ['Size, B', 'Simulated, MB/s'], rows: [[64, 10]] };
  const drawn = (name, ...points) => seriesOf(name, points, sizes, rateAxis(1e9));
  const now = columnsOf(table, [drawn('Line', [64, 10e6]), drawn('Dots', [64, 11e6], [128, 19e6])]);
  const pinned = [{ heading: 'Simulated, MB/s', cells: [-5] }];
  expect(figureCsv(now, pinned, { title: '=Title', credit: 'Credit' }).split('\n')).toEqual([
    '"Size, B","Simulated, MB/s","Dots: Message size, B","Dots: Bandwidth, MB/s","Pinned: Simulated, MB/s"',
    '64,10,64,11,-5',
    ',,128,19,',
    '',
    "'=Title",
    'Credit',
    '',
  ]);
});

import { extent, max, range } from 'd3-array';
import { render } from 'svelte/server';
import type { Miss } from '../../analysis/error.ts';
import { type Axis, type Point, rateAxis, roundUp, sizeAxis, timeAxis } from '../../charts/axis.ts';
import Plot from '../../charts/Plot.svelte';
import { signedPercent } from '../../widgets/evidence.ts';
import { tidy } from '../figure-block.ts';
import type { Html } from '../html.ts';
import { type Comparison, pointsOf } from './comparisons.ts';

/** An empty message has no place on a logarithmic axis, so it is drawn with those of one byte. */
const along = (points: Miss[], value: (point: Miss) => number): Point[] =>
  points.map((point) => [Math.max(1, point.bytes), value(point)]);

function sizesOf(points: Point[]): Axis {
  const [least, most] = extent(points, ([bytes]) => Math.log2(bytes)) as [number, number];
  return sizeAxis(2 ** Math.floor(least), 2 ** Math.ceil(most));
}

function decadesOf(values: number[]): Axis {
  const [least, most] = extent(values, Math.log10) as [number, number];
  return timeAxis(10 ** Math.floor(least), 10 ** Math.ceil(most));
}

export function sweepPlot({ points, series }: Comparison): Html {
  const line = along(points, ({ simulated }) => simulated);
  const dots = along(points, ({ measured }) => measured);
  const values = [...line, ...dots].map(([, value]) => value);
  const props = {
    width: 340,
    height: 212,
    x: sizesOf(dots),
    y: series.quantity === 'seconds' ? decadesOf(values) : rateAxis(roundUp(max(values)!)),
    curves: [
      { label: '', colour: 'payload' as const, points: line },
      { label: '', colour: 'ink' as const, dots, hollow: series.basis === 'fitted' },
    ],
  };
  return tidy(render(Plot, { props }).body);
}

/** Every point's error against its size. The axis is logarithmic, so half and double lie equally far from the centre. */
export function errorPlot(comparisons: Comparison[], width: number): Html {
  const ratios = (points: Miss[]): Point[] => along(points, ({ error }) => 1 + error);
  const [fitted, predicted] = [ratios(pointsOf(comparisons, 'fitted')), ratios(pointsOf(comparisons, 'predicted'))];
  const all = [...fitted, ...predicted];
  const reach = Math.ceil(max(all, ([, ratio]) => Math.abs(Math.log2(ratio)))!);
  const y: Axis = {
    label: 'Error: simulated against published',
    domain: [2 ** -reach, 2 ** reach],
    log: true,
    ticks: range(-reach, reach + 1).map((power) => 2 ** power),
    format: (ratio) => (ratio === 1 ? '0' : signedPercent(ratio - 1)),
  };
  // Fitted and predicted points are shifted a little apart, so that neither hides the other.
  const nudged = (points: Point[], factor: number): Point[] => points.map(([bytes, ratio]) => [bytes * factor, ratio]);
  const x = sizesOf(all);
  const props = {
    width,
    height: 340,
    x: { ...x, domain: [x.domain[0] / 1.5, x.domain[1] * 1.5] as Axis['domain'] },
    y,
    curves: [
      { label: '', colour: 'ink' as const, dots: nudged(fitted, 1 / 1.14), hollow: true },
      { label: '', colour: 'ink' as const, dots: nudged(predicted, 1.14) },
    ],
  };
  return tidy(render(Plot, { props }).body);
}

<!-- Simulated curves over the measured dots. With a size, it marks that size and lets the reader point at another. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Series } from '../../catalog/index.ts';
  import { type Point, rateAxis, sizeAxis } from '../../charts/axis.ts';
  import type { Area } from '../../charts/context.ts';
  import Cursor from '../../charts/Cursor.svelte';
  import { paint } from '../../charts/palette.ts';
  import Plot, { type Curve } from '../../charts/Plot.svelte';
  import { nearest } from '../../charts/pointer.ts';
  import { measuredPoints } from '../../charts/points.ts';
  import { clamp } from '../../charts/text.ts';
  import { BETWEEN, DRAWN_SIZES, SIZES } from './cliff.ts';

  interface Props {
    width: number;
    height?: number;
    curves?: Curve[];
    series?: Series;
    rates?: [number, number];
    /** What to call the dots, if anything. */
    dots?: string;
    /** Simulated rates at the dots' sizes. Each is tied to its dot, to show the error. */
    tied?: Point[];
    /** Larger sizes' dots are left out. */
    upTo?: number;
    size?: number;
    /** The sizes that pointing chooses from. */
    sizes?: number[];
    change?(patch: { size: number }): void;
    marks?: Snippet<[Area]>;
  }

  const {
    width,
    height = 270,
    curves = [],
    series = BETWEEN,
    rates = [500e6, 900e6],
    dots = '',
    tied = [],
    upTo = Infinity,
    size,
    sizes = DRAWN_SIZES,
    change,
    marks,
  }: Props = $props();
</script>

<Plot
  {width}
  {height}
  x={sizeAxis(SIZES[0], SIZES.at(-1)!)}
  y={{ ...rateAxis(0, series === BETWEEN ? 'Between nodes' : series.label), domain: rates }}
  curves={[
    ...curves,
    { label: dots, colour: 'ink', dots: measuredPoints(series.points).filter(([bytes]) => bytes <= upTo) },
  ]}
  onpoint={change && ((bytes) => change({ size: nearest(sizes, bytes) }))}
  children={marks}
>
  {#snippet behind({ x, y, top, bottom })}
    {#each tied as [bytes, rate], index (bytes)}
      <path
        d="M{x(bytes)},{y(series.points[index].value)}V{clamp(y(rate), top, bottom)}"
        stroke={paint('rule')}
        stroke-width="3"
      />
    {/each}
    {#if size}<Cursor at={size} />{/if}
  {/snippet}
</Plot>

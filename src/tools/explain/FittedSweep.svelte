<!-- One sweep of a fit: its curve, and its misses. -->
<script lang="ts">
  import { max } from 'd3-array';
  import type { FittedSweep } from '../../analysis/fit/index.ts';
  import { type Axis, type Point, roundUp } from '../../charts/axis.ts';
  import Columns from '../../charts/Columns.svelte';
  import { paint } from '../../charts/palette.ts';
  import Plot from '../../charts/Plot.svelte';
  import { signedPercent } from '../../widgets/evidence.ts';
  import { sizesAround } from './axes.ts';
  import SweepPlot from './SweepPlot.svelte';

  const { sweep }: { sweep: FittedSweep } = $props();
  const { benchmark, points } = $derived(sweep);
  const series = (key: 'measured' | 'simulated' | 'error'): Point[] => points.map((point) => [point.bytes, point[key]]);
  const reach = $derived(
    roundUp(
      Math.max(
        0.1,
        max(points, ({ error }) => Math.abs(error))!,
      ),
    ),
  );
  const errorAxis: Axis = $derived({
    label: 'Fitted, less measured',
    domain: [-reach, reach],
    format: (share) => (share ? signedPercent(share) : '0%'),
  });
  let width = $state(0);
</script>

<div bind:clientWidth={width}>
  {#if width > 0}
    <Columns {width}>
      {#snippet first(width)}
        <SweepPlot
          {width}
          isTime={benchmark === 'latency'}
          curves={[
            { label: '', colour: 'payload', points: series('simulated') },
            { label: '', colour: 'ink', dots: series('measured') },
          ]}
        />
      {/snippet}
      {#snippet second(width)}
        <Plot
          {width}
          height={290}
          x={sizesAround(series('error'))}
          y={errorAxis}
          curves={[{ label: '', colour: 'ink', dots: series('error') }]}
        >
          {#snippet behind({ x, y, left, right })}
            <path
              d={points.map(({ bytes, error }) => `M${x(bytes)},${y(0)}V${y(error)}`).join('')}
              stroke={paint('waiting')}
            />
            <path d="M{left},{y(0)}H{right}" stroke={paint('payload')} stroke-width="2" />
          {/snippet}
        </Plot>
      {/snippet}
    </Columns>
  {/if}
</div>

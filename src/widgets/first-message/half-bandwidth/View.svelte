<script lang="ts">
  import { rateAxis, roundUp, sizeAxis, timeAxis } from '../../../charts/axis.ts';
  import Columns from '../../../charts/Columns.svelte';
  import Dots from '../../../charts/Dots.svelte';
  import Line from '../../../charts/Line.svelte';
  import Note from '../../../charts/Note.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import { ratePoints, timePoints } from '../../../charts/points.ts';
  import Rule from '../../../charts/Rule.svelte';
  import { NARROW } from '../../../charts/text.ts';
  import { aboutBytes, formatRate, formatTime, KiB, MiB } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { SIZES } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { results, latency, peak, half, stock } = $derived(data);
  const x = { ...sizeAxis(SIZES[0], SIZES.at(-1)!), ticks: [32, KiB, 32 * KiB, MiB] };
  /** Stacked on a phone, the two plots must be in sight together. */
  const height = $derived(width < NARROW ? 210 : 300);
  const sending = (seconds: number): [number, number] => [seconds * peak, seconds];
</script>

<Columns {width}>
  {#snippet first(width)}
    <Plot
      {width}
      {height}
      {x}
      y={timeAxis(1e-7, 0.1, 'Time one way')}
      curves={[{ label: '', colour: 'payload', points: timePoints(results) }]}
    >
      {#snippet behind()}
        <Rule y={latency} label="latency, {formatTime(latency)}" side="end" below={latency > 3e-6} />
        <Line points={[1e-7, x.domain[1] / peak].map(sending)} colour="muted" weight={1} />
      {/snippet}
      <Note at={sending(1.5e-7)} text="size ÷ bandwidth" dx={70} dy={0} />
    </Plot>
  {/snippet}
  {#snippet second(width)}
    <Plot
      {width}
      {height}
      {x}
      y={rateAxis(roundUp(1.1 * Math.max(peak, stock.bytesPerSecond)), 'Size ÷ time')}
      curves={[{ label: '', colour: 'payload', points: ratePoints(results) }]}
    >
      <Rule y={peak} label="bandwidth, {formatRate(peak)}" />
      <Dots points={[[half, peak / 2]]} colour="ink" hollow />
      <Note at={[half, peak / 2]} text="half at {aboutBytes(half)}" dx={-50} dy={-10} />
    </Plot>
  {/snippet}
</Columns>

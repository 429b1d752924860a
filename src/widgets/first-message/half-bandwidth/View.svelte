<script lang="ts">
  import { rateAxis, roundUp, sizeAxis } from '../../../charts/axis.ts';
  import Columns from '../../../charts/Columns.svelte';
  import Dots from '../../../charts/Dots.svelte';
  import Note from '../../../charts/Note.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import { ratePoints } from '../../../charts/points.ts';
  import Rule from '../../../charts/Rule.svelte';
  import { NARROW } from '../../../charts/text.ts';
  import { aboutBytes, formatBytes, formatRate, formatTime, KiB, MiB } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { SIZES } from './figure.ts';
  import Shares from './Shares.svelte';

  const BAR_SIZES = [8, KiB, 4 * KiB, 16 * KiB, 64 * KiB, MiB, 16 * MiB];

  const { data, width }: ViewProps<typeof figure> = $props();
  const { results, peak, half, stock } = $derived(data);
  const x = { ...sizeAxis(SIZES[0], SIZES.at(-1)!), ticks: [32, KiB, 32 * KiB, MiB] };
  /** On a phone, the bars and the curve must be in sight together. */
  const isStacked = $derived(width < NARROW);
  const messages = $derived(
    results
      .filter(({ bytes }) => BAR_SIZES.includes(bytes))
      .map(({ bytes, seconds }) => ({
        size: formatBytes(bytes),
        time: formatTime(seconds),
        share: bytes / peak / seconds,
      })),
  );
</script>

<Columns {width}>
  {#snippet first(width)}
    <Shares {messages} {width} row={isStacked ? 17 : 33} />
  {/snippet}
  {#snippet second(width)}
    <Plot
      {width}
      height={isStacked ? 210 : 300}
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

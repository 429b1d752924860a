<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import Label from '../../../charts/Label.svelte';
  import Note from '../../../charts/Note.svelte';
  import { paint } from '../../../charts/palette.ts';
  import { ratePoints } from '../../../charts/points.ts';
  import { KiB, MiB } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { BETWEEN, inMicros, SIZES } from '../cliff.ts';
  import CliffPlot from '../CliffPlot.svelte';
  import type figure from './figure.ts';

  const { state, data, width, change, guess }: ViewProps<typeof figure> = $props();
  const { results, measured, expected, extra } = $derived(data);
  const dotAt = (bytes: number) => [bytes, BETWEEN.points[SIZES.indexOf(bytes)].value] as const;
</script>

<CliffPlot
  {width}
  rates={[0, 1e9]}
  dots="Measured"
  curves={[{ label: 'Expected', colour: 'payload', points: ratePoints(results) }]}
  size={state.size}
  sizes={SIZES}
  {change}
>
  {#snippet marks({ x, y })}
    {#if guess !== undefined}
      <path d="M{x(MiB)},{y(Number(guess) * 1e6)}H{x(4 * MiB)}" stroke={paint('ink')} stroke-dasharray="5 5" />
      <Label x={x(MiB) - 8} y={y(Number(guess) * 1e6)} text="guess" anchor="end" size={12} halo />
    {/if}
    <Note at={dotAt(256 * KiB)} text="the edge" dx={-24} dy={-22} />
    <Note at={dotAt(2 * MiB)} text="the floor" dy={28} />
  {/snippet}
</CliffPlot>
<Bars
  {width}
  label="The time for each 4 KiB"
  most={7}
  bars={[
    { label: 'Expected time for 4 KiB', text: inMicros(expected), parts: [{ value: expected, colour: 'payload' }] },
    {
      label: 'Measured time for 4 KiB',
      text: inMicros(measured),
      parts: [
        { value: measured - extra, colour: 'payload' },
        { value: extra, colour: 'waiting', label: 'why?' },
      ],
    },
  ]}
/>

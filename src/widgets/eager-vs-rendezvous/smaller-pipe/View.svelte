<script lang="ts">
  import { rateAxis, sizeAxis } from '../../../charts/axis.ts';
  import Columns from '../../../charts/Columns.svelte';
  import Cursor from '../../../charts/Cursor.svelte';
  import Icon from '../../../charts/Icon.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Plot from '../../../charts/Plot.svelte';
  import { nearest } from '../../../charts/pointer.ts';
  import { ratePoints } from '../../../charts/points.ts';
  import Spans from '../../../charts/Spans.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import { formatPercent, formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { SIZES } from './figure.ts';

  const { state, data, width, change }: ViewProps<typeof figure> = $props();
  const { rivals, leads } = $derived(data);
  const longest = $derived(Math.max(...rivals.map(({ one }) => one.seconds * 1e6)));
  const LEFT = 52;
</script>

{#snippet sender({ name, colour, one, load }: (typeof rivals)[number], room: number)}
  {const x = $derived((micros: number) => LEFT + (micros / longest) * (room - LEFT - 1))}
  <Svg width={room} height={68} label="{name}: the sender's core is {formatPercent(load)} busy">
    <Icon part="core" x={21} y={33} size={42} dim={load < 0.25} />
    <Label x={LEFT} y={9} text={name} {colour} bold />
    <rect x={LEFT} y="21" width={x(one.seconds * 1e6) - LEFT} height="24" fill={paint('wash')} stroke={paint('rule')} />
    <Spans
      spans={one.trace!.spans.filter(({ node, part }) => node === 0 && part === 'core')}
      {x}
      y={21}
      height={24}
      until={one.seconds * 1e6}
    />
    <Label
      x={LEFT}
      y={58}
      text="{formatPercent(1 - load)} free; delivered in {formatTime(one.seconds)}"
      colour="muted"
    />
  </Svg>
{/snippet}

<Columns {width}>
  {#snippet first(room)}{@render sender(rivals[0], room)}{/snippet}
  {#snippet second(room)}{@render sender(rivals[1], room)}{/snippet}
</Columns>
<Plot
  {width}
  height={290}
  x={sizeAxis(SIZES[0], SIZES.at(-1)!)}
  y={{ ...rateAxis(0), domain: [1e6, 3000e6], log: true }}
  onpoint={(bytes) => change({ size: nearest(SIZES, bytes) })}
  curves={rivals.map(({ name, colour, curve }) => ({ label: name, colour, points: ratePoints(curve) }))}
>
  {#snippet behind({ x, left, right, top, bottom })}
    {#each leads as [from, to], index (from)}
      {const [start, end] = $derived([Math.max(left, x(from / Math.SQRT2)), Math.min(right, x(to * Math.SQRT2))])}
      <rect x={start} y={top} width={end - start} height={bottom - top} fill={paint('cpu')} opacity="0.1" />
      {#if index === 0}<Label x={start + 5} y={top + 12} text="SDR is ahead" colour="cpu" size={12} />{/if}
    {/each}
  {/snippet}
  <Cursor at={state.size} />
</Plot>

<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { BOTTLENECK_LOOKS } from '../../../charts/layers.ts';
  import { paint } from '../../../charts/palette.ts';
  import { pressable } from '../../../charts/pointer.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatNumber } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { ceilingOf, gbpsOf, limitOf } from '../bus.ts';
  import Flow from '../Flow.svelte';
  import figure, { GENERATIONS, LANES, SLOTS } from './figure.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const { chosen, cells } = $derived(data);
  const [LEFT, TOP, ROW] = [30, 22, 54];
  const columns = GENERATIONS.length;
  const column = $derived((width - LEFT) / columns);
</script>

<Flow test={chosen} name={chosen.slot} most={Math.max(chosen.slotRate, ceilingOf(chosen.result, 'code'))} {width} />
<Svg {width} height={TOP + LANES.length * ROW} label="Slots" interactive>
  {#each cells as { slot, result }, index (index)}
    {const x = $derived(LEFT + ((index % columns) + 0.5) * column)}
    {const y = $derived(TOP + (Math.floor(index / columns) + 0.5) * ROW)}
    {const { colour } = $derived(BOTTLENECK_LOOKS[result.bottleneck])}
    {const rate = $derived(formatNumber(gbpsOf(result)))}
    {#if index < columns}<Label {x} y={9} text="gen{index + 1}" anchor="middle" colour="muted" />{/if}
    {#if index % columns === 0}<Label x={0} {y} text="x{LANES[index / columns]}" colour="muted" />{/if}
    <g {...pressable(`${slot}: ${rate} Gb/s, ${limitOf(result)}`, () => change(SLOTS[index]))}>
      <rect
        x={x - column / 2 + 2}
        y={y - ROW / 2 + 2}
        width={column - 4}
        height={ROW - 4}
        rx="4"
        fill={paint(colour)}
        fill-opacity={colour === 'bus' ? 0.12 : 0.32}
        stroke={slot === chosen.slot ? paint('ink') : undefined}
        stroke-width="2"
      />
      <Label {x} y={y - 8} text={rate} anchor="middle" size={column < 56 ? 14 : 16} bold />
      <Label {x} y={y + 11} text={limitOf(result)} anchor="middle" size={column < 56 ? 11 : 12} />
    </g>
  {/each}
</Svg>

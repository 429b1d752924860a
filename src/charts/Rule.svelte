<!-- A ceiling: a thin labelled rule across a plot. -->
<script lang="ts">
  import { useArea } from './context.ts';
  import Label from './Label.svelte';
  import { type Colour, paint } from './palette.ts';
  import { columnOf, offerSeries } from './series.ts';

  interface Props {
    y: number;
    label: string;
    colour?: Colour;
    side?: 'start' | 'end';
    below?: boolean;
  }

  const { y, label, colour = 'muted', side = 'start', below = false }: Props = $props();
  const area = useArea();
  const { left, right, top, bottom } = $derived(area());
  const level = $derived(area().y(y));
  const isOnPlot = $derived(level >= top - 1 && level <= bottom);
  offerSeries(() => (isOnPlot ? [[columnOf(label, area().yAxis, [y])]] : []));
</script>

{#if isOnPlot}
  <path d="M{left},{level}H{right}" stroke={paint(colour)} />
  <Label
    x={side === 'start' ? left + 6 : right - 4}
    y={level + (below || level < top + 14 ? 10 : -9)}
    text={label}
    anchor={side}
    size={12}
    {colour}
    halo
  />
{/if}

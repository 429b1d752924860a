<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import Label from '../../../charts/Label.svelte';
  import { STAGE_LOOKS } from '../../../charts/layers.ts';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatGbps } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { GBPS } from '../bus.ts';
  import figure, { POSTED, STEPS } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { steps, results, rates } = $derived(data);

  const [TOP, ROW] = [50, 54];
  /** One scale for both halves, with room for a slot's two directions together. */
  const most = $derived(1.35 * Math.max(20 * GBPS, steps[0].remaining));
  const x = (rate: number): number => Math.min(1, rate / most) * width;
</script>

<Bars
  {width}
  {most}
  label="From the signalling rate to the rate of reads"
  bars={steps.map(({ stage, remaining, lost }, row) => ({
    label: STEPS[row],
    text: rates[row],
    parts: [
      { value: remaining, colour: 'payload' },
      { value: lost, colour: STAGE_LOOKS[stage].colour },
    ],
  }))}
/>
<Svg {width} height={TOP + 3 * ROW - 16} label="Posted results, on the same scale">
  <Label x={0} y={TOP - 30} text="Five real cards in gen1 x8 slots, a dot each" bold />
  {#each POSTED as { label, points }, row (row)}
    {const y = $derived(TOP + ROW * row)}
    {const need = $derived((row < 2 ? 10 : 20) * GBPS)}
    <Label x={0} y={y - 10} text="{label}: {formatGbps(results[row].bytesPerSecond)} simulated" />
    <rect {y} width={x(results[row].bytesPerSecond)} height="30" fill={paint('payload')} opacity="0.3" />
    <path d="M{x(need)},{y}v30" stroke={paint('ink')} />
    <Label x={x(need) - 5} y={y + 24} text={formatGbps(need)} anchor="end" size={12} />
    {#each points as { value }, index (index)}
      <circle cx={x(value)} cy={y + 5 + 4 * index} r="4" stroke={paint('paper')} />
    {/each}
  {/each}
</Svg>

<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatGbps } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { GBPS } from '../bus.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();

  const [ROW, BAR] = [76, 48];
  const TICKS = [0, 5, 10, 15, 20, 25];
  const x = (rate: number): number => Math.min(1, rate / (28 * GBPS)) * width;
</script>

<Svg {width} height={3 * ROW + 22} label="The rates of five real cards, against the simulator's">
  {#each data as { label, simulated, measured }, row (row)}
    {const y = $derived(22 + ROW * row)}
    <Label x={0} y={y - 12} text={label} bold />
    <Label x={Math.max(x(simulated), 190)} y={y - 12} text="simulated: {formatGbps(simulated)}" anchor="end" />
    <rect {y} {width} height={BAR} fill={paint('wash')} />
    <rect {y} width={x(simulated)} height={BAR} fill={paint('payload')} opacity="0.3" />
    <path d="M{x(simulated)},{y}v{BAR}" stroke={paint('payload')} stroke-width="2" />
    {#each measured as rate, card (card)}
      <circle cx={x(rate)} cy={y + 7 + 8.5 * card} r="4" stroke={paint('paper')} />
    {/each}
  {/each}
  {#each TICKS as tick (tick)}
    <path d="M{x(tick * GBPS)},{3 * ROW - 6}v6" stroke={paint('muted')} />
    <Label
      x={x(tick * GBPS)}
      y={3 * ROW + 10}
      text={tick ? `${tick}` : '0 Gb/s'}
      anchor={tick ? 'middle' : 'start'}
      size={12}
      colour="muted"
    />
  {/each}
</Svg>

<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import Columns from '../../../charts/Columns.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatRate, formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { type default as figure, WINDOW } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();

  const [TOP, LEFT, TALL, ROW] = [24, 36, 36, 42];
  const STRIPS = [
    { key: 'link', colour: 'payload' },
    { key: 'core', colour: 'cpu' },
  ] as const;
  const LINK_RATE = 1250e6;

  /** The outline of a strip's load, upwards from its foot. */
  const skyline = (loads: number[], length: number): string =>
    `M0,0${loads.map((load) => `V${-TALL * Math.min(1, load)}h${length / loads.length}`).join('')}V0z`;
</script>

{#snippet suspect(index: number, width: number)}
  {const { name, rate, ...loads } = $derived(data.suspects[index])}
  <Svg {width} height={TOP + 2 * ROW + 12} label="{name}: how busy the link and the receiver's core are over time">
    <Label x={0} y={9} text={name} bold />
    {#each STRIPS as { key, colour }, row (key)}
      {const top = $derived(TOP + row * ROW)}
      <Label x={0} y={top + TALL / 2} text={key} size={12} />
      <rect x={LEFT} y={top} width={width - LEFT} height={TALL} fill={paint('wash')} stroke={paint('rule')} />
      <path transform="translate({LEFT},{top + TALL})" d={skyline(loads[key], width - LEFT)} fill={paint(colour)} />
    {/each}
    <Label
      x={width}
      y={TOP + 2 * ROW + 4}
      text="time, {formatTime(WINDOW.length / 1e6)} in all →"
      anchor="end"
      size={12}
      colour="muted"
    />
  </Svg>
  <Bars
    {width}
    most={LINK_RATE}
    label="{name}: MPI's rate"
    thickness={16}
    bars={[
      {
        label: data.measured ? 'Rate (● measured)' : 'Rate',
        text: formatRate(rate),
        parts: [{ value: rate, colour: 'payload' }],
        measured: data.measured,
      },
    ]}
  />
{/snippet}

<Columns {width}>
  {#snippet first(width)}{@render suspect(0, width)}{/snippet}
  {#snippet second(width)}{@render suspect(1, width)}{/snippet}
</Columns>

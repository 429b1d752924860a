<script lang="ts">
  import Arrow from '../../../charts/Arrow.svelte';
  import Label from '../../../charts/Label.svelte';
  import Legend, { type Key } from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import type { ViewProps } from '../../figure.ts';
  import Packets from '../Packets.svelte';
  import figure, { WINDOW } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { credits, uses } = $derived(data);

  /** The credits share the space between these two levels. */
  const [TOP, BUS] = [22, 190];
  const row = $derived(Math.min(36, (BUS - TOP - 10) / Math.min(credits, uses.length)));
  const x = (micros: number): number => Math.min(1, micros / WINDOW) * width;
  const level = (use: number): number => TOP + (use % credits) * row;
  const keys: Key[] = [
    { label: 'in hand', colour: 'bus', mark: 'pale' },
    { label: 'spent on a write', colour: 'payload' },
    { label: 'not yet back', colour: 'waiting', mark: 'line' },
  ];
</script>

<Svg {width} height={BUS + 48} label="The use of each credit, and the writes on the bus">
  <Label x={0} y={9} text="One row for each credit" bold />
  <Label x={width} y={9} text="the first {WINDOW} µs →" anchor="end" colour="muted" />
  {#each uses as { write }, index (index)}
    <path
      d="M{x(write.start)},{level(index)}H{x(write.end)}V{BUS}H{x(write.start)}z"
      fill={paint('payload')}
      opacity="0.12"
    />
  {/each}
  {#each uses as { held, write, back }, index (index)}
    {const [y, height] = $derived([level(index), 0.75 * row])}
    <rect x={x(held)} {y} width={Math.max(0, x(write.start) - x(held))} {height} fill={paint('bus')} opacity="0.4" />
    <rect x={x(write.start)} {y} width={x(write.end) - x(write.start)} {height} fill={paint('payload')} />
    {#if back < WINDOW}
      <Arrow from={[x(write.end), y + height / 2]} to={[x(back) - 1, y + height / 2]} colour="waiting" />
    {:else}
      <path d="M{x(write.end)},{y + height / 2}H{width}" stroke={paint('waiting')} stroke-width="1.5" />
    {/if}
  {/each}
  <Packets spans={uses.map(({ write }) => write)} {x} y={BUS} {width} until={WINDOW} />
  <Label x={0} y={BUS + 38} text="Writes on the bus" bold />
</Svg>
<Legend {keys} {width} />

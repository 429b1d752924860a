<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Plot from '../../../charts/Plot.svelte';
  import Rule from '../../../charts/Rule.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import type { ViewProps } from '../../figure.ts';
  import { GBPS, gbpsAxis } from '../bus.ts';
  import Cursor from '../../../charts/Cursor.svelte';
  import Packets from '../Packets.svelte';
  import figure, { WINDOW } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { reads, tags, full, rows, slotRate } = $derived(data);
  const shown = $derived(reads.filter(({ request }) => request.start < WINDOW));
  const top = $derived(slotRate / GBPS);

  /** The tags share the space between these two levels. */
  const [TOP, BUS] = [22, 136];
  const row = $derived(Math.min(30, (BUS - TOP - 10) / Math.min(tags, reads.length)));
  const x = (micros: number): number => Math.min(1, micros / WINDOW) * width;
  const level = (read: number): number => TOP + (read % tags) * row;
</script>

<Svg {width} height={BUS + 52} label="The use of each tag, and the completions on the bus">
  <Label x={0} y={9} text="One row for each tag" bold />
  <Label x={width} y={9} text="the first {WINDOW} µs →" anchor="end" colour="muted" />
  {#each shown as { completions }, index (index)}
    {const [from, to] = $derived([x(completions[0].start), x(completions.at(-1)!.end)])}
    <path d="M{from},{level(index)}H{to}V{BUS}H{from}z" fill={paint('payload')} opacity="0.12" />
  {/each}
  {#each shown as { request, completions }, index (index)}
    {const [asked, from, to] = $derived([request.start, completions[0].start, completions.at(-1)!.end].map(x))}
    {const [y, height] = $derived([level(index), 0.8 * row])}
    <path d="M{asked},{y + height / 2}H{from}" stroke={paint('waiting')} stroke-width={Math.min(2, height)} />
    <rect x={from} {y} width={to - from} {height} fill={paint('payload')} />
    <rect x={asked} {y} width="3" {height} fill={paint('headers')} />
    {#if index === 0 && row > 16 && from > 70}
      <Label x={from / 2} y={y + height / 2} text="waiting" anchor="middle" size={12} colour="muted" halo />
    {/if}
  {/each}
  <Packets spans={shown.flatMap(({ completions }) => completions)} {x} y={BUS} {width} until={WINDOW} />
  <Label x={0} y={BUS + 38} text="Completions on the bus" bold />
</Svg>
<Plot
  {width}
  height={180}
  x={{ label: 'Tags', domain: [0, 32], ticks: [1, 4, 8, 12, 16, 20, 24, 28, 32] }}
  y={{ ...gbpsAxis(0, top), ticks: [0, top / 2, top] }}
  curves={[{ label: '', colour: 'payload', points: rows }]}
>
  <Rule y={full / GBPS} label="a full bus" colour="bus" side="end" />
  <Cursor at={Math.min(32, tags)} />
</Plot>

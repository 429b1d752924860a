<script lang="ts">
  import { rateAxis } from '../../../charts/axis.ts';
  import Handle from '../../../charts/Handle.svelte';
  import Label from '../../../charts/Label.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Plot from '../../../charts/Plot.svelte';
  import Rule from '../../../charts/Rule.svelte';
  import { textWidth } from '../../../charts/text.ts';
  import { formatRate } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { BATCH } from '../assembly-line.ts';
  import figure, { MTUS } from './figure.ts';
  import PacketRows from './PacketRows.svelte';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const { line, packetBytes, curve, dots, stretches, linkRate, mtu } = $derived(data);

  /** The fullest wording that fits. */
  const wordsFor = (name: string, room: number): string | undefined =>
    [`${name.toLowerCase()} is full`, name.toLowerCase(), name.split(' ').at(-1)!].find(
      (text) => textWidth(text, 12) < room,
    );
</script>

<PacketRows {line} packets={BATCH / packetBytes} {width} />
<Legend
  {width}
  keys={[
    { label: 'work for each packet', colour: 'muted' },
    { label: 'work for each byte', colour: 'cpu' },
    { label: 'headers', colour: 'headers' },
    { label: 'data', colour: 'payload' },
  ]}
/>
<Plot
  {width}
  height={250}
  x={{ label: 'MTU, bytes', domain: [0, 9000] }}
  y={rateAxis(1500e6, 'Goodput')}
  curves={[
    { label: '', colour: 'payload', points: curve },
    { label: '', colour: 'ink', dots },
  ]}
>
  {#snippet children({ x, bottom })}
    <Handle value={mtu} stops={MTUS} label="MTU" onmove={(moved) => change({ mtu: moved })} />
    {#each stretches as { name, from, to } (name)}
      {const text = $derived(wordsFor(name, x(to) - x(from)))}
      <rect x={x(from)} y={bottom - 17} width={Math.max(0, x(to) - x(from) - 1)} height="16" fill={paint('rule')} />
      {#if text}<Label x={x(to) - 5} y={bottom - 9} {text} anchor="end" size={12} />{/if}
    {/each}
    <Rule y={linkRate} label="the link: {formatRate(linkRate)}" below={linkRate > 1100e6} />
  {/snippet}
</Plot>

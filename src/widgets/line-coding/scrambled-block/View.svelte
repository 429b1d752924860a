<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { type Colour, paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import type { Bits } from '../codes/bits.ts';
  import type { ViewProps } from '../../figure.ts';
  import Trace from '../Trace.svelte';
  import { waveform } from '../waveform.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const cell = $derived(width / 66);
  const rows = $derived([
    { text: 'Your data', bits: data.plain, colour: 'payload', y: 20 },
    { text: 'The mask', bits: data.mask, colour: 'code', y: 68 },
    { text: 'On the wire: 01, and then data ^ mask', bits: data.block.slice(2), colour: 'payload', y: 116 },
    { text: 'At the receiver: wire ^ mask', bits: data.received, colour: 'payload', y: 208 },
  ] as const);
</script>

{#snippet strip(bits: Bits, first: number, y: number, colour: Colour)}
  {#each bits as bit, index (index)}
    {const on = $derived(bit === '1' ? colour : 'rule')}
    <rect x={(first + index) * cell} {y} width={cell - 1} height="18" fill={paint(on)} />
    {#if cell >= 8}
      <Label x={(first + index + 0.5) * cell - 0.5} y={y + 9} text={bit} anchor="middle" size={11} {on} />
    {/if}
  {/each}
{/snippet}

<Svg {width} height={228} label="The data, the scrambler's mask, the bits on the wire and the data again">
  {#each rows as { text, bits, colour, y } (y)}
    <Label x={0} y={y - 11} {text} bold />
    {@render strip(bits, 2, y, colour)}
  {/each}
  {@render strip(data.block.slice(0, 2), 0, 116, 'code')}
  <Trace points={waveform(data.block, 0, cell, 158, 13)} colour="payload" weight={1.5} />
</Svg>

<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { type Colour, paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { COMMA } from '../codes/8b10b.ts';
  import Cells from '../Cells.svelte';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { state, data, width, change }: ViewProps<typeof figure> = $props();

  const [ROW, GAP] = [84, 8];
  const columns = $derived(Math.min(4, Math.floor((width + GAP) / 116)));
  const card = $derived((width + GAP) / columns - GAP);
  const cell = $derived((card - 8) / 10);

  function colourAt(bit: number): Colour {
    const word = Math.floor(bit / 10);
    return data.sent[word] === COMMA ? 'code' : word % 2 || !state.slip ? 'payload' : 'rule';
  }
  const toggle = (flip: number): void => change({ flip: flip === state.flip ? 0 : flip });
</script>

<Svg
  {width}
  height={Math.ceil(data.groups.length / columns) * ROW}
  label="The received bits in groups of ten, and what each is read as"
>
  {#each data.groups as { at, bits, flipped, reads, verdict, fault }, index (index)}
    <g transform="translate({(index % columns) * (card + GAP)},{Math.floor(index / columns) * ROW + 2})">
      <rect
        width={card}
        height={ROW - GAP}
        rx="5"
        fill={paint(verdict ? 'wash' : 'paper')}
        stroke={paint(verdict ? 'ink' : 'rule')}
        stroke-width={fault ? 2 : 1}
        stroke-dasharray={verdict && !fault ? '4 3' : null}
      />
      {#each bits as bit, place (place)}
        <!-- The slider does the same from the keyboard. -->
        <g role="presentation" cursor="pointer" onclick={() => toggle(at + place + 1)}>
          <Cells bits={bit} x={4 + place * cell} y={5} {cell} on={flipped[place] ? 'ink' : colourAt(at + place)} />
        </g>
        {#if flipped[place]}<path d="M{4 + (place + 0.5) * cell},24l4,6h-8z" />{/if}
      {/each}
      <Label x={6} y={42} text={`${index + 1}`} size={12} colour="muted" />
      <Label x={card / 2} y={42} text={reads} anchor="middle" size={18} bold />
      <Label x={card / 2} y={64} text={verdict} anchor="middle" size={12} bold={Boolean(fault)} />
    </g>
  {/each}
</Svg>

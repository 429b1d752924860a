<!-- One byte on its way to ten bits: its two halves, and the two forms that each could take. -->
<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import { type CodeWord, CONTROL, nameOf } from '../codes/8b10b.ts';
  import { bitsOf } from '../codes/bits.ts';
  import Cells from '../Cells.svelte';
  import { show } from '../characters.ts';

  const { word, cell }: { word: CodeWord; cell: number } = $props();
  const byte = $derived(bitsOf([word.character % CONTROL]));
</script>

<Label
  x={5 * cell}
  y={9}
  text="{word.character < CONTROL ? show(word.character) : 'control'} {nameOf(word.character)}"
  anchor="middle"
  bold
/>
{#each word.blocks as { forms, before, bits }, half (half)}
  {const [from, to] = $derived(half ? [6.5, 6] : [0.5, 0])}
  <path
    d="M{from * cell + 1},40h{(bits.length - 1) * cell - 2}L{(to + bits.length) * cell - 1},62H{to * cell + 1}z"
    fill={paint('code')}
    opacity="0.2"
  />
  <Cells bits={half ? byte.slice(5) : byte.slice(0, 5)} x={from * cell} y={22} {cell} on="payload" />
  {#each forms as form, row (row)}
    <Cells bits={form} x={to * cell} y={62 + 20 * row} {cell} on={before === 2 * row - 1 ? 'code' : 'wash'} />
  {/each}
{/each}

<script lang="ts">
  import { type Point, scaleOf } from '../../../charts/axis.ts';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { NARROW } from '../../../charts/text.ts';
  import type { ViewProps } from '../../figure.ts';
  import Cells from '../Cells.svelte';
  import { signed } from '../characters.ts';
  import Trace from '../Trace.svelte';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { words, highest } = $derived(data);

  const [TOP, ROW, LEFT] = [32, 28, 32];
  const isWide = $derived(width >= NARROW);
  const cell = $derived(isWide ? 14 : width / 36);
  /** A wide figure has room to say how many ones the chosen word has. */
  const column = $derived(10 * cell + (isWide ? 62 : 6));
  const track = $derived(LEFT + 2 * column);
  const x = $derived(scaleOf({ domain: [-1, Math.max(7, highest)] }, [track + 8, width - 28]));
  const middle = (row: number): number => TOP + (row + 1) * ROW;
  const counts = $derived([-1, ...words.map(({ after }) => after)]);
  const points = $derived(counts.map((count, index): Point => [x(count), middle(index - 1)]));
  const bottom = $derived(middle(words.length) - 12);
</script>

<Svg {width} height={bottom} label="Each byte's two code words, the one that is sent, and the count of ones less zeros">
  <Label x={0} y={9} text="Byte" size={12} bold />
  {#each ['Word for −1', 'Word for +1'] as text, side (side)}
    <Label x={LEFT + side * column} y={9} {text} size={12} bold />
    <Label x={LEFT + side * column} y={26} text={side ? '4 or 5 ones' : '5 or 6 ones'} size={12} colour="muted" />
  {/each}
  <Label x={track} y={9} text={isWide ? 'Count: ones less zeros' : 'Count'} size={12} bold />
  <rect x={x(-1)} y={TOP - 8} width={x(1) - x(-1)} height={bottom - TOP + 8} fill={paint('wash')} />
  {#each words as { byte, spellings, chosen, before, after }, row (row)}
    <Label x={0} y={middle(row)} text={byte} size={12} bold />
    {#each spellings as bits, side (side)}
      <Cells {bits} x={LEFT + side * column} y={middle(row) - 9} {cell} on={side === chosen ? 'code' : 'wash'} />
    {/each}
    {#if isWide}
      {const ones = $derived(5 + (after - before) / 2)}
      <Label x={LEFT + chosen * column + 10 * cell + 6} y={middle(row)} text="{ones} ones" size={12} />
    {/if}
  {/each}
  <Trace {points} colour="code" />
  {#each points as [cx, cy], index (index)}
    <circle {cx} {cy} r="3.5" fill={paint('ink')} />
    <Label x={Math.max(cx, x(1)) + 8} y={cy} text={signed(counts[index])} size={12} halo />
  {/each}
</Svg>

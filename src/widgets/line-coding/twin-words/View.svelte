<script lang="ts">
  import { type Point, scaleOf } from '../../../charts/axis.ts';
  import Code from '../../../charts/Code.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Player from '../../../charts/Player.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import { NARROW } from '../../../charts/text.ts';
  import type { ViewProps } from '../../figure.ts';
  import Cells from '../Cells.svelte';
  import { signed } from '../characters.ts';
  import Trace from '../Trace.svelte';
  import { encoderListing, LINES_PER_BYTE, progress, rowAt } from './encoder.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { words, balance, highest } = $derived(data);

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
  const length = $derived(LINES_PER_BYTE * words.length);
  const listings = $derived([encoderListing(words.length, balance)]);

  function traceAt(now: number): Point[] {
    const row = rowAt(now);
    const share = progress(row, now)[2];
    const [[x0, y0], [x1, y1]] = points.slice(row);
    return [...points.slice(0, row + 1), [x0 + share * (x1 - x0), y0 + share * (y1 - y0)]];
  }
</script>

<Player {length} steps={length} seconds={0.7 * length} format={(now) => `i = ${rowAt(now)}`}>
  {#snippet children(now)}
    <Svg
      {width}
      height={bottom}
      label="Each byte's two code words, the one that is sent, and the count of ones less zeros"
    >
      <Label x={0} y={9} text="Byte" size={12} bold />
      {#each ['Word for −1', 'Word for +1'] as text, side (side)}
        <Label x={LEFT + side * column} y={9} {text} size={12} bold />
        <Label x={LEFT + side * column} y={26} text={side ? '4 or 5 ones' : '5 or 6 ones'} size={12} colour="muted" />
      {/each}
      <Label x={track} y={9} text={isWide ? 'Count: ones less zeros' : 'Count'} size={12} bold />
      <rect x={x(-1)} y={TOP - 8} width={x(1) - x(-1)} height={bottom - TOP + 8} fill={paint('wash')} />
      <rect y={middle(rowAt(now)) - ROW / 2} {width} height={ROW} fill={paint('cpu')} fill-opacity="0.18" />
      {#each words as { byte, spellings, chosen, before, after }, row (row)}
        {const [picked, sent] = $derived(progress(row, now))}
        {const [left, top] = $derived([LEFT + chosen * column, middle(row) - 9])}
        <Label x={4} y={middle(row)} text={byte} size={12} bold />
        {#each spellings as bits, side (side)}
          {const gone = $derived(side === chosen ? Math.round(10 * sent) : 0)}
          {#if gone > 0}<Cells bits={bits.slice(0, gone)} x={left} y={top} {cell} on="code" />{/if}
          {#if gone < 10}<Cells
              bits={bits.slice(gone)}
              x={LEFT + side * column + gone * cell}
              y={top}
              {cell}
              on="wash"
            />{/if}
        {/each}
        {#if picked > 0 && sent < 1}
          <rect
            x={left}
            y={top}
            width={10 * cell}
            height="18"
            rx="2"
            fill="none"
            stroke={paint('code')}
            stroke-width="2"
          />
        {/if}
        {#if isWide && sent === 1}
          <Label x={left + 10 * cell + 6} y={middle(row)} text="{5 + (after - before) / 2} ones" size={12} />
        {/if}
      {/each}
      <Trace points={traceAt(now)} colour="code" />
      {#each points as [cx, cy], index (index)}
        {#if progress(index - 1, now)[2] === 1}
          <circle {cx} {cy} r="3.5" fill={paint('ink')} />
          <Label x={Math.max(cx, x(1)) + 8} y={cy} text={signed(counts[index])} size={12} />
        {/if}
      {/each}
    </Svg>
    <Code {listings} moment={now} {width} />
  {/snippet}
</Player>

<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { type Colour, paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { state, data, width, change }: ViewProps<typeof figure> = $props();
  const { grid, checks, flipped, rows, columns, arrived } = $derived(data);

  const [LABELS, GAP, TOP] = [36, 6, 3];
  const cell = $derived(Math.min(42, (width - 2 * LABELS - GAP) / 9));
  const left = $derived((width - 9 * cell - GAP) / 2);
  /** The added bits stand a little apart from the data. */
  const x = (column: number): number => left + column * cell + (column >= 8 ? GAP : 0);
  const y = (row: number): number => TOP + row * cell + (row >= grid.length ? GAP : 0);
  const bottom = $derived(y(grid.length + 1));
  const toggle = (flip: number): void => change({ flip: flip === state.flip ? 0 : flip });
</script>

{#snippet square(bit: number, row: number, column: number, on: Colour)}
  <rect x={x(column) + 2} y={y(row) + 2} width={cell - 4} height={cell - 4} rx="3" fill={paint(on)} />
  <Label x={x(column) + cell / 2} y={y(row) + cell / 2} text={`${bit}`} anchor="middle" size={14} {on} bold />
{/snippet}

<Svg {width} height={bottom + 22} label="Four bytes in a grid, with a parity bit for each row and each column">
  {#each grid as bits, row (row)}
    <Label x={left - 5} y={y(row) + cell / 2} text={arrived[row]} anchor="end" size={12} bold />
    {#each bits as bit, column (column)}
      <!-- The slider does the same from the keyboard. -->
      <g role="presentation" cursor="pointer" onclick={() => toggle(8 * row + column + 1)}>
        {@render square(bit, row, column, flipped.includes(8 * row + column) ? 'ink' : 'payload')}
      </g>
    {/each}
    {@render square(checks.rows[row], row, 8, 'code')}
  {/each}
  {#each checks.columns as bit, column (column)}{@render square(bit, grid.length, column, 'code')}{/each}
  <g fill="none" stroke={paint('ink')} stroke-width="2">
    {#each rows as row (row)}<rect x={left} y={y(row)} width={x(9) - left} height={cell} rx="4" />{/each}
    {#each columns as column (column)}<rect x={x(column)} y={TOP} width={cell} height={bottom - TOP} rx="4" />{/each}
  </g>
  {#each rows as row (row)}<Label x={x(9) + 5} y={y(row) + cell / 2} text="odd" size={12} bold />{/each}
  {#each columns as column (column)}
    <Label x={x(column) + cell / 2} y={bottom + 12} text="odd" anchor="middle" size={12} bold />
  {/each}
</Svg>

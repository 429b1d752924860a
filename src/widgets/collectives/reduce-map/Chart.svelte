<!-- A map of ranks against size: the regions where each pattern wins or is picked, or what the pick costs. -->
<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { NARROW, textWidth } from '../../../charts/text.ts';
  import { formatBytes } from '../../../units.ts';
  import { type Cell, CLOSE, RANKS, SIZES, timesBest } from './figure.ts';
  import { labelPlace, outline, type Region } from './regions.ts';

  const TITLES = { fastest: 'The fastest', rule: 'What is picked', cost: 'Its time ÷ the fastest' };

  interface Props {
    cells: Cell[];
    picked: Cell;
    show: keyof typeof TITLES;
    width: number;
    onpick(place: { ranks: number; size: number }): void;
  }

  const { cells, picked, show, width, onpick }: Props = $props();

  /** Greys, since the colours belong to the layers. */
  const FAMILIES = [
    { label: 'Linear', shapes: ['linear'], colour: 'wash' },
    { label: 'Tree', shapes: ['binary', 'binomial'], colour: 'rule' },
    { label: 'Pipeline', shapes: ['pipeline'], colour: 'waiting' },
    { label: 'Chain', shapes: ['chain'], colour: 'muted' },
  ] as const;

  const [LEFT, TOP, ROW] = [24, 22, 26];
  const BOTTOM = TOP + ROW * RANKS.length;
  const column = $derived((width - LEFT - 2) / SIZES.length);
  const x = (index: number): number => LEFT + column * index;
  const y = (index: number): number => BOTTOM - ROW * index;
  const cornerOf = ({ ranks, bytes }: Cell): number[] => [x(SIZES.indexOf(bytes)), y(RANKS.indexOf(ranks) + 1)];

  /** Between two ranks every pattern is the same one, so none can be said to win. */
  const shapeOf = ({ ranks, chosen, fastest }: Cell): string | undefined =>
    show !== 'fastest' ? chosen.method[0] : ranks > 2 ? fastest?.method[0] : undefined;
  const familyOf = (cell: Cell) => FAMILIES.find(({ shapes }) => shapes.some((shape) => shape === shapeOf(cell)));
  const regionOf = (holds: (cell: Cell) => unknown): Region =>
    RANKS.map((ranks) => cells.filter((cell) => cell.ranks === ranks).map((cell) => Boolean(holds(cell))));
  const families = $derived(FAMILIES.filter((family) => cells.some((cell) => familyOf(cell) === family)));

  const [pickedX, pickedY] = $derived(cornerOf(picked));
</script>

<Svg {width} height={BOTTOM + 40} label="{TITLES[show]}, by the number of ranks and the size of the array">
  <Label x={0} y={9} text="Ranks" size={12} colour="muted" />
  <Label x={x(SIZES.length / 2)} y={9} text={TITLES[show]} anchor="middle" bold />
  {#each RANKS as ranks, row (ranks)}
    <Label x={LEFT - 6} y={y(row + 0.5)} text={`${ranks}`} anchor="end" size={12} colour="muted" />
  {/each}
  {#each SIZES as bytes, index (bytes)}
    {#if index % (width < NARROW ? 3 : 2) === 0}
      <Label x={x(index + 0.5)} y={BOTTOM + 12} text={formatBytes(bytes)} anchor="middle" size={12} colour="muted" />
    {/if}
  {/each}
  <Label x={x(SIZES.length / 2)} y={BOTTOM + 30} text="Array size" anchor="middle" size={12} colour="muted" />
  {#each cells as cell, index (index)}
    {const [left, top] = $derived(cornerOf(cell))}
    {const times = $derived(timesBest(cell))}
    <g cursor="pointer" role="presentation" onclick={() => onpick({ ranks: cell.ranks, size: cell.bytes })}>
      <rect
        x={left}
        y={top}
        width={column}
        height={ROW}
        fill={paint(show === 'cost' ? 'waiting' : (familyOf(cell)?.colour ?? 'paper'))}
        fill-opacity={show === 'cost' ? (times >= CLOSE ? Math.min(1, (times - 1) / 1.5) : 0) : 1}
        shape-rendering="crispEdges"
      />
      {#if show === 'cost' && cell.fastest && !(times < CLOSE)}
        <Label
          x={left + column / 2}
          y={top + ROW / 2}
          text={times ? times.toFixed(1) : '?'}
          anchor="middle"
          size={11}
        />
      {/if}
    </g>
  {/each}
  <g pointer-events="none" stroke-linecap="square">
    {#each families as family (family.label)}
      {const region = $derived(regionOf((cell) => familyOf(cell) === family))}
      {const place = $derived(labelPlace(region, textWidth(family.label) / column))}
      <path d={outline(region, x, y)} stroke={paint('muted')} />
      {#if place && show !== 'cost'}
        <Label x={x(place.column)} y={y(place.row + 0.5)} text={family.label} anchor="middle" on={family.colour} bold />
      {/if}
    {/each}
    {#if show === 'fastest'}
      <Label x={x(6)} y={y(0.5)} text="two ranks have only one pattern" anchor="middle" size={12} colour="muted" />
    {:else}
      <path
        d={outline(
          regionOf((cell) => cell.other),
          x,
          y,
        )}
        stroke={paint('ink')}
        stroke-width="2.5"
      />
    {/if}
    <rect
      x={pickedX}
      y={pickedY}
      width={column}
      height={ROW}
      rx="5"
      fill="none"
      stroke={paint('payload')}
      stroke-width="3"
    />
  </g>
</Svg>
{#if show !== 'cost' && families.length > 0}<Legend {width} keys={families} />{/if}

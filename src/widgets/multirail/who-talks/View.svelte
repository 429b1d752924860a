<script lang="ts">
  import { range } from 'd3-array';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Columns from '../../../charts/Columns.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import { counted } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { state, data, width }: ViewProps<typeof figure> = $props();
  const { ranks } = $derived(state);
  /** The first node is drawn as tall as the other three together. */
  const [TOP, NEAR, FAR, GAP] = [44, 192, 60, 6];
  const [NEAR_X, NEAR_WIDTH, FAR_WIDTH] = [60, 76, 28];

  function yOf(rank: number): number {
    const node = Math.floor(rank / ranks);
    const fromMiddle = (rank % ranks) - (ranks - 1) / 2;
    return TOP + (node === 0 ? NEAR / 2 + 22 * fromMiddle : (node - 1) * (FAR + GAP) + FAR / 2 + 6.5 * fromMiddle);
  }
</script>

{#snippet pattern(room: number, { call, inside, leaving }: (typeof data)[number])}
  {const farX = $derived(room - FAR_WIDTH / 2)}
  {const count = $derived(`${counted(leaving.length, 'messages')} through the adapter`)}
  <Svg width={room} height={TOP + NEAR} label="{call}: {count}">
    <Label x={0} y={9} text={call} bold />
    <Label x={0} y={27} text={count} colour="payload" />
    <g fill={paint('wash')}>
      <rect y={TOP} width={NEAR_WIDTH} height={NEAR} rx="8" />
      {#each range(3) as node (node)}
        <rect x={room - FAR_WIDTH} y={TOP + node * (FAR + GAP)} width={FAR_WIDTH} height={FAR} rx="8" />
      {/each}
    </g>
    {#each inside as { from, to }, index (index)}
      {const bulge = $derived(NEAR_X - 10 - 14 * Math.abs(to - from))}
      <path
        d="M{NEAR_X},{yOf(from)}Q{bulge},{(yOf(from) + yOf(to)) / 2} {NEAR_X},{yOf(to)}"
        fill="none"
        stroke={paint('waiting')}
      />
    {/each}
    <!-- The more lines there are, the finer each is, so that they can still be told apart. -->
    <g stroke={paint('payload')} stroke-width={Math.min(2, 5 / Math.sqrt(leaving.length))}>
      {#each leaving as { from, to }, index (index)}<path d="M{NEAR_X},{yOf(from)}L{farX},{yOf(to)}" />{/each}
    </g>
    {#each range(4 * ranks) as rank (rank)}
      <circle cx={rank < ranks ? NEAR_X : farX} cy={yOf(rank)} r={rank < ranks ? 6 : 2.6} fill={paint('cpu')} />
    {/each}
  </Svg>
{/snippet}

<Columns {width}>
  {#snippet first(room)}{@render pattern(room, data[0])}{/snippet}
  {#snippet second(room)}{@render pattern(room, data[1])}{/snippet}
</Columns>

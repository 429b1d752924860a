<!-- The call that each of two ranks is in as time passes, and the messages between them. -->
<script lang="ts">
  import { max } from 'd3-array';
  import Arrow from '../../../charts/Arrow.svelte';
  import { scaleOf, ticksOf, tickText, timeAxis } from '../../../charts/axis.ts';
  import Label from '../../../charts/Label.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { textWidth } from '../../../charts/text.ts';
  import type { Flight } from '../../../sim/index.ts';
  import type { Call } from './programs.ts';

  interface Props {
    calls: Call[][];
    /** Without them, it shows only what the programs can see. */
    flights?: Flight[];
    /** The seconds that fill the width. */
    length: number;
    /** In µs. */
    moment: number;
    width: number;
  }

  const { calls, flights, length, moment, width }: Props = $props();

  const [LEFT, TOP, LANE] = [48, 6, 26];
  const wire = $derived(flights ? 84 : 8);
  const bottom = $derived(TOP + 2 * LANE + wire);
  const axis = $derived(timeAxis(0, length));
  const scale = $derived(scaleOf(axis, [LEFT, width - 18]));
  const x = (micros: number): number => scale(Math.min(length, micros / 1e6));
  const edgeOf = (rank: number): number => TOP + LANE + rank * wire;
  /** FINISH follows the data so closely that it would hide it, so the data is drawn last. */
  const arrows = $derived(flights?.toSorted((a, b) => a.bytes - b.bytes) ?? []);
  const hangs = $derived(calls[0].at(-1)!.end === Infinity);

  /** The longest wording that fits the bar. */
  const wordsFor = ({ name, end }: Call, room: number): string | undefined =>
    [...(end === Infinity ? [`${name} never returns →`] : []), name, name.slice(4)].find(
      (text) => textWidth(text, 12) + 4 < room,
    );
</script>

<Svg {width} height={bottom + 26} label="The calls of the two ranks, in time">
  {#each ticksOf(axis, Math.floor(width / 80)) as tick (tick)}
    <path d="M{scale(tick)},{TOP}V{bottom + 4}" stroke={paint('rule')} opacity="0.6" />
    <Label x={scale(tick)} y={bottom + 15} text={tickText(axis, tick)} anchor="middle" size={12} colour="muted" />
  {/each}
  {#each calls as own, rank (rank)}
    {const y = $derived(TOP + rank * (LANE + wire))}
    <Label x={0} y={y + LANE / 2} text="Rank {rank}" />
    {#each own.filter(({ start, end }) => end > start) as call (call.name)}
      {const [from, to] = $derived([x(call.start), x(call.end)])}
      {const text = $derived(wordsFor(call, to - from))}
      {const colour = $derived(call.name === 'MPI_Send' ? 'waiting' : 'rule')}
      <rect x={from} {y} width={to - from} height={LANE} rx="3" fill={paint(colour)} stroke={paint('paper')} />
      {#if text}<Label x={(from + to) / 2} y={y + LANE / 2} {text} anchor="middle" size={12} on={colour} />{/if}
    {/each}
  {/each}
  {#each arrows as { from, to, start, end, activity }, index (index)}
    <Arrow
      from={[x(start), edgeOf(from)]}
      to={[x(end), edgeOf(to) + 2 * (from - to)]}
      colour={activity === 'data' ? 'payload' : 'headers'}
      weight={activity === 'data' ? 3 : 2}
    />
  {/each}
  {#if flights && hangs}
    {const after = $derived(x(max(flights, (flight) => flight.end)!) + 12)}
    <Label
      x={after}
      y={edgeOf(0) + wire / 2 - 8}
      text="Both STARTs have arrived, but neither rank is in MPI_Recv to answer."
      width={Math.min(250, width - after - 24)}
      halo
    />
  {/if}
  <path d="M{x(moment)},{TOP - 4}V{bottom + 4}" stroke={paint('ink')} stroke-dasharray="3 3" />
  <path d="M{x(moment)},{TOP}l-4,-6h8z" />
</Svg>
{#if flights}
  <Legend
    {width}
    keys={[
      { label: 'the array', colour: 'payload', mark: 'line' },
      { label: 'START, REPLY or FINISH', colour: 'headers', mark: 'line' },
    ]}
  />
{/if}

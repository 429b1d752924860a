<!-- The four places in memory that a message can be in, and how much of it has reached each. -->
<script lang="ts">
  import { sum } from 'd3-array';
  import Arrow from '../../../charts/Arrow.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { clamp, NARROW } from '../../../charts/text.ts';
  import type { Trace } from '../../../sim/index.ts';

  interface Props {
    trace: Trace;
    /** In µs. */
    moment: number;
    width: number;
  }

  const { trace, moment, width }: Props = $props();

  const [TOP, HEIGHT] = [22, 24];
  const NAMES = ['array', 'buffer', 'buffer', 'array'];
  const box = $derived(0.16 * width);
  const lefts = $derived([0.01, 0.24, 0.6, 0.83].map((share) => share * width));
  const middle = TOP + HEIGHT / 2;

  const doneOf = (jobs: { start: number; end: number }[]): number =>
    sum(jobs, ({ start, end }) => clamp(moment, start, end) - start) / sum(jobs, ({ start, end }) => end - start);
  const copies = $derived(
    [0, 1].map((side) => trace.spans.filter(({ node, activity }) => node === side && activity === 'copy')),
  );
  const isDirect = $derived(copies.some(({ length }) => length === 0));
  const carried = $derived(doneOf(trace.flights.filter(({ activity }) => activity === 'data')));
  const shares = $derived(isDirect ? [1, 0, 0, carried] : [1, doneOf(copies[0]), carried, doneOf(copies[1])]);
</script>

<Svg {width} height={TOP + HEIGHT + 24} label="Where in memory the message is">
  <Label x={lefts[0]} y={9} text="Sender's memory" bold />
  <Label x={lefts[3] + box} y={9} text="Receiver's memory" anchor="end" bold />
  {#each lefts as x, place (place)}
    {const unused = $derived(isDirect && NAMES[place] === 'buffer')}
    <rect {x} y={TOP} width={box * shares[place]} height={HEIGHT} fill={paint('payload')} fill-opacity="0.3" />
    <rect
      {x}
      y={TOP}
      width={box}
      height={HEIGHT}
      fill="none"
      stroke={paint(unused ? 'waiting' : 'payload')}
      stroke-dasharray={unused ? '3 3' : undefined}
    />
    <Label x={x + box / 2} y={middle} text={NAMES[place]} anchor="middle" size={12} colour={unused ? 'muted' : 'ink'} />
  {/each}
  {#if isDirect}
    {const [from, to, y] = $derived([lefts[0] + box / 2, lefts[3] + box / 2, TOP + HEIGHT + 14])}
    <path d="M{from},{TOP + HEIGHT}V{y}H{to}" fill="none" stroke={paint('payload')} stroke-width="2" />
    <Arrow from={[to, y + 1]} to={[to, TOP + HEIGHT + 1]} colour="payload" weight={2} />
    <Label x={width / 2} y={y - 10} text="network" anchor="middle" size={12} colour="payload" />
  {:else}
    {#each ['copy', 'network', 'copy'] as text, hop (hop)}
      {const [from, to] = $derived([lefts[hop] + box + 3, lefts[hop + 1] - 3])}
      {const colour = $derived(text === 'copy' ? 'cpu' : 'payload')}
      <Arrow from={[from, middle]} to={[to, middle]} {colour} weight={2} />
      <Label x={(from + to) / 2} y={middle + (width < NARROW ? 21 : 14)} {text} anchor="middle" size={12} {colour} />
    {/each}
  {/if}
</Svg>

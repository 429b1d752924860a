<!-- Large messages, or their stripes, crossing the middle of two rails at one moment. -->
<script lang="ts">
  import { sum } from 'd3-array';
  import Label from '../../charts/Label.svelte';
  import { paint } from '../../charts/palette.ts';
  import { clamp } from '../../charts/text.ts';
  import type { Flight, Settings } from '../../sim/index.ts';
  import { BYTES, type Delivery, type Traffic } from './large-messages.ts';
  import TwoRails from './TwoRails.svelte';

  interface Props {
    delivery: Delivery;
    policy: Settings['rails.policy'];
    traffic: Traffic;
    /** When the program hands each message over, if not at the start. */
    sendTimes?: number[];
    now: number;
    width: number;
  }

  const { delivery, policy, traffic, sendTimes = [], now, width }: Props = $props();
  const { rails, crossings } = $derived(delivery);
  const bytesOf = (flights: Flight[]): number => sum(flights, ({ bytes }) => bytes);

  const ranksAt = (end: 'from' | 'to'): number[] => [...new Set(rails.flat().map((piece) => piece[end]))].sort();
  const ends = $derived(
    (['from', 'to'] as const).map((end) =>
      ranksAt(end).map((rank) => [0, 1].filter((rail) => rails[rail].some((piece) => piece[end] === rank))),
    ),
  );

  /** A message is numbered by its receiver, or by its turn if there is only one. */
  function numberOf({ to, rail }: Flight, place: number): number {
    if (ends[1].length > 1) return ranksAt('to').indexOf(to) + 1;
    return (policy === 'round-robin' ? 2 * place + rail! : place) + 1;
  }

  const crossed = (rail: number): number =>
    sum(crossings, ({ index, start, end, bytes }) =>
      index === rail ? bytes * clamp((now - start) / (end - start), 0, 1) : 0,
    );
</script>

<TwoRails {width} {ends} scattered={traffic === 'peers'}>
  {#snippet children(rail, from, to)}
    {const flights = $derived(rails[rail])}
    {const middle = $derived((from + to) / 2)}
    {const scale = $derived((middle - from) / (4 * BYTES))}
    {const done = $derived(crossed(rail))}
    <path d="M{middle},-20v40" stroke={paint('ink')} />
    {#each flights as flight, place (place)}
      {const length = $derived(Math.max(1, flight.bytes * scale - 2))}
      {const x = $derived(middle + (done - bytesOf(flights.slice(0, place + 1))) * scale + 1)}
      {const number = $derived(numberOf(flight, place))}
      {const past = $derived(clamp(x + length - middle, 0, length))}
      <rect {x} y="-14" width={length} height="28" fill={paint('paper')} />
      {#if now < (sendTimes[number - 1] ?? 0)}
        <rect {x} y="-13.5" width={length} height="27" fill="none" stroke={paint('payload')} stroke-opacity="0.6" />
      {:else}
        <g fill={paint('payload')}>
          <rect {x} y="-14" width={length} height="28" opacity="0.35" />
          <rect x={x + length - past} y="-14" width={past} height="28" />
        </g>
      {/if}
      {#if length > 8}
        {const on = $derived(past > length / 2 ? 'payload' : 'wash')}
        <Label x={x + length / 2} y={0} text={`${number}`} anchor="middle" {on} bold />
      {/if}
    {/each}
    {#if !flights.some(({ start, end }) => start <= now && now < end)}
      <Label x={to} y={-26} text="idle" anchor="end" colour="muted" />
    {/if}
  {/snippet}
</TwoRails>

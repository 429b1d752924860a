<script lang="ts">
  import { roundUp, sizeAxis, timeAxis } from '../../../charts/axis.ts';
  import Columns from '../../../charts/Columns.svelte';
  import Handle from '../../../charts/Handle.svelte';
  import Note from '../../../charts/Note.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Plot from '../../../charts/Plot.svelte';
  import { nearest } from '../../../charts/pointer.ts';
  import { timePoints } from '../../../charts/points.ts';
  import Timeline from '../../../charts/Timeline.svelte';
  import { aboutBytes, formatBytes, formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { SIZES } from './figure.ts';

  const { state, data, width, change }: ViewProps<typeof figure> = $props();
  const { eager, rendezvous, chosen, timelines, limit, crossing } = $derived(data);
  const length = $derived(roundUp(1.1 * Math.max(...timelines.map((one) => one.seconds))));

  /** What the library does. It changes curve at the limit itself, and not at the next size that was simulated. */
  const band = $derived.by(() => {
    const points = timePoints(chosen);
    const past = chosen.findIndex(({ bytes }) => bytes > limit);
    if (past < 1) return points;
    return points.toSpliced(past, 0, [limit, timeAt(eager, limit)], [limit, timeAt(rendezvous, limit)]);
  });

  function timeAt(curve: typeof eager, bytes: number): number {
    const after = Math.max(
      1,
      curve.findIndex((result) => result.bytes >= bytes),
    );
    const [low, high] = [curve[after - 1], curve[after]];
    return low.seconds + ((high.seconds - low.seconds) * (bytes - low.bytes)) / (high.bytes - low.bytes);
  }
</script>

{#snippet timeline(index: number, name: string, room: number)}
  {const { trace, bytes, seconds } = $derived(timelines[index])}
  <Timeline
    trace={trace!}
    {length}
    width={room}
    wire={64}
    title="{name}, {formatBytes(bytes)}: {formatTime(seconds)}"
    legend={false}
  />
{/snippet}

<Plot
  {width}
  height={260}
  x={sizeAxis(SIZES[0], SIZES.at(-1)!)}
  y={{ ...timeAxis(1e-6, 500e-6, 'Time one way'), ticks: [1e-6, 3e-6, 10e-6, 30e-6, 100e-6, 300e-6] }}
  onpoint={(bytes) => change({ size: nearest(SIZES, bytes) })}
  curves={[
    { label: '', colour: 'rule', weight: 13, points: band },
    { label: 'Eager', colour: 'cpu', points: timePoints(eager) },
    { label: 'Rendezvous', colour: 'payload', points: timePoints(rendezvous) },
  ]}
>
  {#snippet children({ x, y })}
    {#each timelines as { seconds }, index (index)}
      <circle cx={x(state.size)} cy={y(Math.min(seconds, 500e-6))} r="4" fill="none" stroke={paint('ink')} />
    {/each}
    {#if crossing}<Note
        at={[crossing, timeAt(eager, crossing)]}
        text="equal at {aboutBytes(crossing)}"
        dx={-40}
        dy={-34}
      />{/if}
    <Handle
      value={limit}
      stops={SIZES}
      label="limit {formatBytes(limit)}"
      onmove={(to) => change({ 'mpi.eagerLimit': to })}
    />
  {/snippet}
</Plot>
<Columns {width}>
  {#snippet first(room)}{@render timeline(0, 'Eager', room)}{/snippet}
  {#snippet second(room)}{@render timeline(1, 'Rendezvous', room)}{/snippet}
</Columns>

<script lang="ts">
  import { roundUp } from '../../../charts/axis.ts';
  import Code from '../../../charts/Code.svelte';
  import Player from '../../../charts/Player.svelte';
  import { NARROW } from '../../../charts/text.ts';
  import Timeline from '../../../charts/Timeline.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';
  import Places from './Places.svelte';
  import { programsFor } from './program.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { trace, length, result, senderFree, copying } = $derived(data);
  /** A phone has no room for the axis that all four protocols share. */
  const shown = $derived(width < NARROW ? roundUp(1.02 * Math.max(result.seconds, senderFree)) : length);
  /** At rest, a sender that copies has moved on before the receiver, and one that does not is still sending. */
  const rest = $derived.by(() => {
    const { start, end } = trace.flights.find(({ activity }) => activity === 'data')!;
    return copying > 0 ? (senderFree + result.seconds) / 2 : (0.4 * start + 0.6 * end) / 1e6;
  });
</script>

<Player length={shown} rest={rest / shown} format={formatTime}>
  {#snippet children(seconds)}
    <Places {trace} moment={seconds * 1e6} {width} />
    <Timeline {trace} length={shown} {width} wire={88} moment={seconds * 1e6} />
    <Code listings={programsFor(result.bytes)} {trace} moment={seconds * 1e6} {width} />
  {/snippet}
</Player>

<script lang="ts">
  import Code from '../../../charts/Code.svelte';
  import Player from '../../../charts/Player.svelte';
  import Timeline from '../../../charts/Timeline.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';
  import { programsFor } from './program.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { trace, length, result, senderFree } = $derived(data);
  /** At rest it shows the time between the two calls' returns, when one rank has moved on and the other has not. */
  const rest = $derived((senderFree + result.seconds) / 2 / length);
</script>

<Player {length} {rest} format={formatTime}>
  {#snippet children(seconds)}
    <Timeline {trace} {length} {width} wire={110} moment={seconds * 1e6} />
    <Code listings={programsFor(result.bytes)} {trace} moment={seconds * 1e6} {width} />
  {/snippet}
</Player>

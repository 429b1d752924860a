<script lang="ts">
  import { roundUp } from '../../../charts/axis.ts';
  import Timeline from '../../../charts/Timeline.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { eager, rendezvous } = $derived(data);
  const length = $derived(roundUp(1.05 * Math.max(eager.seconds, rendezvous.seconds)));
</script>

<Timeline trace={eager.trace!} {length} {width} wire={48} title="Eager: {formatTime(eager.seconds)}" />
<Timeline trace={rendezvous.trace!} {length} {width} wire={80} title="Rendezvous: {formatTime(rendezvous.seconds)}" />

<script lang="ts">
  import Code from '../../../charts/Code.svelte';
  import { callsOf, listingOf } from './programs.ts';

  const { width }: { width: number } = $props();
  const listings = [0, 1].map((rank) => listingOf(rank, callsOf('send-first', rank, [])));
</script>

<!-- Before time 0, no line is lit. -->
<Code {listings} moment={-1} {width} />

<script lang="ts">
  import { drawnSize, FITTED, lookUps, pagesIn } from '../cliff.ts';
  import Pages from '../Pages.svelte';

  const { width }: { width: number } = $props();
  const entries = FITTED['adapter.translationEntries'];
  const [first] = lookUps(1, pagesIn(drawnSize.default), entries);
</script>

<Pages {width} name="Message" buffers={[first, [], []]} {entries} empty="? missed" />

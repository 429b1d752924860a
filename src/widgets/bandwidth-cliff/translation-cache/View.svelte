<script lang="ts">
  import Note from '../../../charts/Note.svelte';
  import { ratePoints } from '../../../charts/points.ts';
  import type { ViewProps } from '../../figure.ts';
  import { pagesIn } from '../cliff.ts';
  import CliffPlot from '../CliffPlot.svelte';
  import Pages from '../Pages.svelte';
  import type figure from './figure.ts';

  const { state, data, width, change }: ViewProps<typeof figure> = $props();
  const points = $derived(ratePoints(data.results));
  const edge = $derived(points.find(([bytes]) => pagesIn(bytes) === data.entries));
</script>

<Pages {width} name="Message" buffers={data.messages} entries={data.entries} />
<CliffPlot {width} height={200} size={state.size} {change} curves={[{ label: '', colour: 'payload', points }]}>
  {#snippet marks()}
    {#if edge}<Note at={edge} text="{data.entries} pages just fit" dx={-30} dy={-22} />{/if}
  {/snippet}
</CliffPlot>

<script lang="ts">
  import { VERDICTS } from '../../analysis/explain/markdown.ts';
  import { describeRun } from '../../readers/index.ts';
  import type { ExplainPage } from './page.svelte.ts';
  import Glyph from './Glyph.svelte';

  const { page }: { page: ExplainPage } = $props();
  const { figures, explanation } = $derived(page.report!);
</script>

<div class="runs" role="group" aria-label="Runs in the text">
  {#each explanation.runs as diagnosis, index (index)}
    <button aria-pressed={index === page.selected} onclick={() => page.select(index)}>
      <Glyph {diagnosis} size={18} />
      <b>Run {index + 1}: {VERDICTS[diagnosis.verdict].toLowerCase()}</b>
      <span>{describeRun(figures.runs[index])}</span>
    </button>
  {/each}
</div>

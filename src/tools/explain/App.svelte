<script lang="ts">
  import { ExplainPage } from './page.svelte.ts';
  import Evidence from './Evidence.svelte';
  import Finding from './Finding.svelte';
  import Fit from './Fit.svelte';
  import Guide from './Guide.svelte';
  import PasteBox from './PasteBox.svelte';
  import Runs from './Runs.svelte';
  import Share from './Share.svelte';
  import Verdict from './Verdict.svelte';
  import WhatWasRead from './WhatWasRead.svelte';

  const page = new ExplainPage();
  page.open();
  const { report, run, diagnosis } = $derived(page);
  let answer: HTMLElement;

  async function explain(): Promise<void> {
    await page.update();
    if (page.report) answer.focus();
  }
</script>

<svelte:window onpopstate={() => page.open()} onbeforeunload={() => page.save()} />

<div class={['explain-page', { answered: report }]} data-busy={page.isBusy}>
  <PasteBox {page} onexplain={explain} />
  <div class="answer" tabindex="-1" bind:this={answer}>
    {#if report && diagnosis}
      {#if report.figures.runs.length > 1}<Runs {page} />{/if}
      <Verdict {diagnosis} onchoose={(devices) => page.correct({ devices })} />
      {#each diagnosis.findings as finding, index (index)}<Finding {finding} />{/each}
      {#if run}<Evidence {run} {diagnosis} curves={page.curves} />{/if}
    {:else}
      <Guide />
    {/if}
  </div>
  {#if report && diagnosis}
    <WhatWasRead {page} />
    <div class="further">
      {#if run}<Fit {page} />{/if}
      <Share {diagnosis} {run} link={page.link} />
    </div>
  {/if}
</div>

<script lang="ts">
  import { Consultation } from './consultation.svelte.ts';
  import Evidence from './Evidence.svelte';
  import Finding from './Finding.svelte';
  import Fit from './Fit.svelte';
  import Guide from './Guide.svelte';
  import PasteBox from './PasteBox.svelte';
  import Runs from './Runs.svelte';
  import Share from './Share.svelte';
  import Verdict from './Verdict.svelte';
  import WhatWasRead from './WhatWasRead.svelte';

  const work = new Consultation();
  work.open();
  const { report, run, diagnosis } = $derived(work);
  let answer: HTMLElement;

  async function explain(): Promise<void> {
    await work.read();
    if (work.report) answer.focus();
  }
</script>

<svelte:window onhashchange={() => work.open()} />

<div class={['consultation', { answered: report }]} data-busy={work.isBusy}>
  <PasteBox {work} onexplain={explain} />
  <div class="answer" tabindex="-1" bind:this={answer}>
    {#if report && diagnosis}
      {#if report.figures.runs.length > 1}<Runs {work} />{/if}
      <Verdict {diagnosis} />
      {#each diagnosis.findings as finding, index (index)}<Finding {finding} />{/each}
      {#if run}<Evidence {run} {diagnosis} curves={work.curves} />{/if}
    {:else}
      <Guide />
    {/if}
  </div>
  {#if report && diagnosis}
    <WhatWasRead {work} />
    <div class="further">
      {#if run}
        {#key report.figures}{#key run}<Fit
              runs={report.figures.runs}
              selected={work.selected}
              hardware={report.figures.hardware}
            />{/key}{/key}
      {/if}
      <Share {diagnosis} {run} hardware={report.figures.hardware} link={work.link} />
    </div>
  {/if}
</div>

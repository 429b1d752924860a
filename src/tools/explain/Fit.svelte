<script lang="ts" module>
  import { Desk, messageOf } from './desk.ts';

  // A worker of its own, so that the rest of the page answers during a fit.
  const desk = new Desk();
</script>

<script lang="ts">
  import { proxy } from 'comlink';
  import { onDestroy } from 'svelte';
  import { fittable, LEAST_SIZES } from '../../analysis/fit/sizes.ts';
  import { MACHINES } from '../../catalog/index.ts';
  import type { Hardware, Run } from '../../readers/index.ts';
  import Fitted from './Fitted.svelte';
  import type { Jobs } from './jobs.ts';

  const { runs, selected, hardware }: { runs: Run[]; selected: number; hardware: Hardware } = $props();
  const isSweep = (one: Run): boolean => fittable(one).length >= LEAST_SIZES;
  const main = $derived(isSweep(runs[selected]) ? selected : runs.findIndex(isSweep));
  const obstacle = $derived(
    main < 0 ? `A fit needs a sweep of at least ${LEAST_SIZES} sizes.` : runs[main].doubt && 'Confirm the unit first.',
  );
  let machine = $state('');
  let progress: number | undefined = $state();
  let result: ReturnType<Jobs['fit']> | undefined = $state.raw();
  let problem = $state('');
  let fitButton: HTMLElement | undefined = $state();
  const id = $props.id();

  onDestroy(() => desk.cancel());

  async function start(): Promise<void> {
    if (progress !== undefined) return;
    [progress, problem] = [0, ''];
    // Reports come by another channel than the result, and may be overtaken by it.
    const report = proxy((share: number) => void (progress !== undefined && (progress = share)));
    try {
      // A fit that is cancelled leaves the last one on show.
      result = (await desk.run((jobs) => jobs.fit(runs, main, hardware, machine, report))) ?? result;
    } catch (error) {
      problem = messageOf(error);
    }
    progress = undefined;
  }

  function cancel(): void {
    desk.cancel();
    fitButton?.focus();
  }
</script>

<section class="frame fit">
  <h2>Fit a machine <span>to get a model of your own cluster</span></h2>
  {#if obstacle}
    <p class="small">{obstacle}</p>
  {:else}
    <div class="heading">
      <label for={id}>Start from</label>
      <select {id} bind:value={machine} disabled={progress !== undefined}>
        <option value="">The machine nearest to yours</option>
        {#each Object.values(MACHINES) as { name, title } (name)}<option value={name}>{title}</option>{/each}
      </select>
      <button class="primary" aria-disabled={progress !== undefined} onclick={start} bind:this={fitButton}>Fit</button>
    </div>
    <!-- On a line of its own, so that Cancel is never under the second click of a double click. -->
    {#if progress !== undefined}
      <div class="heading">
        <progress value={progress} aria-label="Fitting"></progress>
        <button onclick={cancel}>Cancel</button>
      </div>
    {/if}
    {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
    {#if result}<Fitted {result} />{/if}
  {/if}
</section>

<script lang="ts">
  import { provideComparison } from '../../charts/context.ts';
  import Breakdown from './Breakdown.svelte';
  import Exports from './Exports.svelte';
  import Readout from './Readout.svelte';
  import Scenarios from './Scenarios.svelte';
  import Settings from './Settings.svelte';
  import Sweep from './Sweep.svelte';
  import { Sandbox } from './sandbox.svelte.ts';

  const sandbox = new Sandbox();
  sandbox.open();
  provideComparison(() => ({ moment: sandbox.changeCount, pinned: false }));
</script>

<svelte:window onhashchange={() => sandbox.open()} onclickcapture={() => sandbox.flushAddress()} />

{#if sandbox.problems.length > 0}
  <div class="frame link-faults" role="alert">
    {#each sandbox.problems.slice(0, 5) as problem, index (index)}<p class="problem">{problem}</p>{/each}
    <div class="presets"><button onclick={() => (sandbox.problems = [])}>Dismiss</button></div>
  </div>
{/if}
<div class={['panels', { stale: sandbox.isStale }]} data-busy={sandbox.isBusy}>
  <Scenarios {sandbox} />
  <Sweep {sandbox} />
  <Settings {sandbox} />
  <Breakdown {sandbox} />
  <Exports {sandbox} />
  <Readout {sandbox} />
</div>

<!-- The user's points over the simulated curve for their hardware. -->
<script lang="ts">
  import type { Diagnosis } from '../../analysis/explain/index.ts';
  import { samplesOf, quantityOf } from '../../analysis/explain/samples.ts';
  import type { Point } from '../../charts/axis.ts';
  import type { Curve } from '../../charts/Plot.svelte';
  import type { Run } from '../../readers/index.ts';
  import { stepOf } from '../../sim/index.ts';
  import { siteRoot } from '../../site/dom.ts';
  import { MiB } from '../../units.ts';
  import { sandboxLink } from '../sandbox/link.ts';
  import type { ExplainPage } from './page.svelte.ts';
  import SweepPlot from './SweepPlot.svelte';

  const { run, diagnosis, curves }: { run: Run; diagnosis: Diagnosis; curves: ExplainPage['curves'] } = $props();
  const { simulated, assumptions } = $derived(diagnosis);
  const quantity = $derived(quantityOf(run));
  const dots = $derived(samplesOf(run).map((point): Point => [point.bytes, point[quantity]]));
  const drawn: Curve[] = $derived([
    { label: 'Once cured', colour: 'muted', points: curves?.cured, weight: 1.5 },
    {
      label: simulated?.isGuess ? 'A guess' : 'Simulated',
      colour: 'payload',
      points: curves?.own,
      dashed: simulated?.isGuess,
    },
    { label: 'Yours', colour: 'ink', dots },
  ]);
  const setups = $derived(
    [simulated?.setup, simulated?.cured].flatMap((setup) => (setup ? [{ ...setup, benchmark: run.benchmark }] : [])),
  );
  let width = $state(0);
</script>

{#if simulated || dots.length > 1}
  <section class="frame evidence">
    <h2>
      Your points {#if simulated}<span>against {simulated.link}</span>{/if}
    </h2>
    <div class="stack" bind:clientWidth={width}>
      {#if width > 0}
        <SweepPlot
          curves={drawn}
          isTime={quantity === 'seconds'}
          {width}
          dataRate={simulated && stepOf(simulated.ledger, 'code')?.remaining}
        />
      {/if}
    </div>
    {#if simulated}
      <p class="small">
        The line is a stock machine, with whatever the text says of yours. {assumptions.join(' ')}
        <a href="{siteRoot()}{sandboxLink(setups, Math.min(simulated.bytes, 4 * MiB))}" target="_blank">
          Open it in the sandbox ↗
        </a>
      </p>
    {/if}
  </section>
{/if}

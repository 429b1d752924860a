<!-- The command, the link, the trace and the sweep's table. Only results for the present state can be saved. -->
<script lang="ts">
  import { traceEvents } from '../../analysis/trace-events.ts';
  import { toCsv } from '../../widgets/export/csv.ts';
  import { download } from '../../widgets/export/download.ts';
  import DataTable from '../../widgets/frame/DataTable.svelte';
  import { commandLine } from './command-line.ts';
  import Copyable from '../Copyable.svelte';
  import { inspectedValue, isInspectedElsewhere, scenarioAt, scenarioOf, selectedSpec } from './experiment.ts';
  import { countPending, tableOf } from './results.ts';
  import type { Sandbox } from './sandbox.svelte.ts';
  import { inspectedInWords } from './words.ts';

  const { sandbox }: { sandbox: Sandbox } = $props();
  const { experiment, results } = $derived(sandbox);
  const spec = $derived(selectedSpec(experiment));
  const command = $derived(commandLine(scenarioOf(experiment, spec), spec.machine));
  const inspectedCommand = $derived(
    commandLine(scenarioAt(experiment, spec, inspectedValue(experiment, spec)), spec.machine),
  );
  const trace = $derived(sandbox.isCurrent ? sandbox.outcome?.result?.trace : undefined);
  const isWhole = $derived(sandbox.isCurrent && countPending(results!) === 0);
  let showsData = $state(false);
  /** Cleared by the next change of state. */
  let notice = $derived(experiment && '');
  const id = $props.id();

  function saveTrace(): void {
    const text = JSON.stringify(traceEvents(trace!, { command: inspectedCommand }));
    download(`${spec.benchmark}.trace.json`, new Blob([text], { type: 'application/json' }));
    notice = `Saved the trace of ${inspectedInWords(experiment)}. Open it at ui.perfetto.dev, with "Open trace file".`;
    if (trace!.truncated) notice += ' It holds only the start of this long run.';
  }

  function saveTable(): void {
    const { columns, rows } = tableOf(results!);
    download('sweep.csv', new Blob([toCsv([columns, ...rows])], { type: 'text/csv' }));
  }
</script>

<section class="frame exports" aria-labelledby={id}>
  <h2 {id}>Take it with you</h2>
  <div class="form">
    <Copyable name="command" text={command} />
    <Copyable name="link" text={sandbox.link} />
    {#if isInspectedElsewhere(experiment, spec)}<Copyable
        name="inspected point's command"
        text={inspectedCommand}
      />{/if}
  </div>
  <div class="presets">
    <button disabled={!trace} onclick={saveTrace}>Save the trace for Perfetto</button>
    <button disabled={!isWhole} onclick={saveTable}>Save the sweep as CSV</button>
    <button aria-expanded={showsData} onclick={() => (showsData = !showsData)}>Show the sweep's data</button>
  </div>
  {#if sandbox.isCancelled && !isWhole}<p class="small">The sweep is unfinished. Run it again to save it.</p>{/if}
  <p class="small" role="status">{notice}</p>
  {#if showsData && results && !sandbox.isStale}<DataTable table={tableOf(results)} />{/if}
</section>

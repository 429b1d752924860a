<!-- Where a sweep over a number starts and stops. An end that is left empty returns to its usual value. -->
<script lang="ts">
  import { formatValue, parseValue } from '../../sim/index.ts';
  import type { NumberField } from '../../sim/settings/fields.ts';
  import { collecting } from '../../widgets/state.ts';
  import { endsOf } from './stops.ts';
  import type { Sandbox } from './sandbox.svelte.ts';

  const { sandbox, field }: { sandbox: Sandbox; field: NumberField } = $props();
  const ends = $derived(endsOf(sandbox.experiment, field));
  /** Cleared by the next change of state. */
  let refusal = $derived(sandbox.experiment && '');

  function offer(end: 'from' | 'to', box: HTMLInputElement): void {
    const problems: string[] = [];
    collecting(problems, () => {
      const value = box.value.trim() ? parseValue('An end of the sweep', field, box.value) : undefined;
      sandbox.update({ ...sandbox.experiment, [end]: value });
      box.value = formatValue(field, ends[end === 'from' ? 0 : 1]);
    });
    [refusal = ''] = problems;
  }
</script>

<span class="ends">
  {#each ['from', 'to'] as const as end, index (end)}
    <label>
      {end}
      <input
        type="text"
        class="typed"
        aria-label="Sweep {end}"
        spellcheck="false"
        value={formatValue(field, ends[index])}
        onfocus={(event) => event.currentTarget.select()}
        onchange={(event) => offer(end, event.currentTarget)}
      />
    </label>
  {/each}
</span>
{#if refusal}<p class="problem" role="alert">{refusal}</p>{/if}

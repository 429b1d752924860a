<!-- A stock machine, or one from a file. A file that cannot be read changes nothing. -->
<script lang="ts">
  import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
  import { naming } from '../../catalog/content.ts';
  import { MACHINES, MAX_MACHINE_FILE_BYTES, readMachineFile, writeMachineFile } from '../../catalog/index.ts';
  import { MAX_TITLE_LENGTH } from '../../catalog/machine-file.ts';
  import { InputError } from '../../sim/index.ts';
  import { download } from '../../widgets/export/download.ts';
  import { withMachineFile, withStockMachine, withTitle } from './edits.ts';
  import { differences, machineOf, selectedSpec, settingsOf } from './experiment.ts';
  import type { Sandbox } from './sandbox.svelte.ts';

  const { sandbox }: { sandbox: Sandbox } = $props();
  const spec = $derived(selectedSpec(sandbox.experiment));
  const machine = $derived(machineOf(spec));
  const settings = $derived(settingsOf(spec));
  const isStock = $derived(typeof spec.machine === 'string');
  const isChanged = $derived(Object.keys(differences(settings, machine.settings)).length > 0);
  const title = $derived(spec.title ?? (isChanged && isStock ? `${machine.name}, changed` : machine.name));
  let isNaming = $state(false);
  /** Cleared by the next change of state. */
  let problem = $derived(sandbox.experiment && '');
  let picker: HTMLInputElement;
  let saver: HTMLElement;
  const id = $props.id();

  async function load(file: File): Promise<void> {
    problem = '';
    try {
      // Just enough of a huge file for the reader to refuse it.
      const text = legacyHookDecode(await file.slice(0, 4 * MAX_MACHINE_FILE_BYTES).arrayBuffer());
      const opened = naming(file.name, () => readMachineFile(text));
      sandbox.updateUndoably(withMachineFile(sandbox.experiment, opened));
    } catch (error) {
      if (error instanceof InputError) problem = `${error.message} Nothing was changed.`;
      else problem = `The browser could not read ${file.name}. Nothing was changed.`;
    }
    // Otherwise the same file, once mended, could not be chosen again.
    picker.value = '';
  }

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const description = isStock
      ? `Saved from the stock machine ${machine.name}${isChanged ? ', with changes' : ''}.`
      : machine.description;
    const name =
      title
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.join('-') ?? 'machine';
    download(
      `${name}.json`,
      new Blob([writeMachineFile({ title, description, settings })], { type: 'application/json' }),
    );
    isNaming = false;
    saver.focus();
  }
</script>

<div class="stack">
  <div class="control">
    <label for={id}>Machine</label>
    <select
      {id}
      value={isStock ? machine.name : ''}
      onchange={(event) => sandbox.updateUndoably(withStockMachine(sandbox.experiment, event.currentTarget.value))}
    >
      {#if !isStock}<option value="">From a file: {machine.title}</option>{/if}
      {#each Object.values(MACHINES) as { name, title } (name)}<option value={name}>{name}: {title}</option>{/each}
    </select>
  </div>
  {#if machine.description}<p class="small">{machine.description}</p>{/if}
  <div class="presets">
    <button onclick={() => picker.click()}>Open a file</button>
    <button aria-expanded={isNaming} onclick={() => (isNaming = !isNaming)} bind:this={saver}>Save this machine</button>
    <input
      type="file"
      accept=".json,application/json"
      hidden
      bind:this={picker}
      onchange={() => picker.files?.[0] && load(picker.files[0])}
    />
  </div>
  {#if isNaming}
    <form class="naming" onsubmit={save}>
      <input
        type="text"
        aria-label="The machine's name"
        {@attach (input) => input.select()}
        maxlength={MAX_TITLE_LENGTH}
        required
        value={title}
        oninput={(event) => sandbox.update(withTitle(sandbox.experiment, event.currentTarget.value))}
      />
      <button class="primary">Save</button>
    </form>
  {/if}
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
</div>

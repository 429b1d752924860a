<script lang="ts">
  import type { ExplainPage } from './page.svelte.ts';
  import { EXAMPLE_NAMES, exampleText } from './examples.ts';

  const { page, onexplain }: { page: ExplainPage; onexplain(): void } = $props();
  const id = $props.id();
  let picker: HTMLInputElement;

  function edit(event: Event & { currentTarget: HTMLTextAreaElement }): void {
    page.type(event.currentTarget.value, (event as Event as InputEvent).inputType !== 'insertFromPaste');
  }

  function openFile(): void {
    const [file] = picker.files!;
    if (file) page.openFile(file);
    picker.value = '';
  }
</script>

<section class="frame paste">
  <h2><label for={id}>Your output</label></h2>
  <textarea
    {id}
    value={page.draft.text}
    oninput={edit}
    wrap="off"
    spellcheck="false"
    autocapitalize="off"
    autocomplete="off"
    placeholder="Paste it here, prompts and all."></textarea>
  {#if page.problem}<p class="problem" role="alert">{page.problem}</p>{/if}
  {#if page.report?.usesLink}
    <p class="small">
      This report has a link's figures. What you paste here is added to them, and Clear starts afresh.
    </p>
  {/if}
  <div class="presets">
    <button class="primary" onclick={onexplain}>Explain</button>
    <button onclick={() => picker.click()}>Open a file</button>
    <button disabled={!page.draft.text && !page.report} onclick={() => page.replace('')}>Clear</button>
    {#if page.replaced}<button onclick={() => page.undo()}>
        Put back {page.replaced.text ? 'your text' : 'the report'}
      </button>{/if}
    <input type="file" hidden bind:this={picker} onchange={openFile} />
    {#if page.isBusy}<span class="small working">Working…</span>{/if}
  </div>
  <p class="examples">
    <span>Or try:</span>
    {#each EXAMPLE_NAMES as name (name)}<button class="plain" onclick={() => page.replace(exampleText(name))}>
        {name}
      </button>{/each}
  </p>
</section>

<!-- Stands in for a figure until the reader commits to a guess or skips. -->
<script lang="ts">
  import { type Component, type Snippet, untrack } from 'svelte';
  import { tickText } from '../../charts/axis.ts';
  import type { Prediction } from '../figure.ts';
  import { sketchPoints, SKIPPED, writeSketch } from './guess.ts';
  import NumberGuess from './NumberGuess.svelte';
  import Sketch from './Sketch.svelte';

  interface Props {
    prediction: Prediction<unknown>;
    Puzzle?: Component<{ width: number }>;
    /** Lays a drawing out in the frame, and tells it its width. */
    canvas: Snippet<[Snippet<[number]>]>;
    /** What the reader had entered before, as when a slide is shown again. */
    draft?: string;
    oncommit(guess: string): void;
    /** Called with the guess so far, if there is one. */
    ondraft(guess: string | undefined): void;
  }

  const { prediction, Puzzle, canvas, draft, oncommit, ondraft }: Props = $props();
  const id = $props.id();
  const FIRST = { number: 'Enter a guess', choice: 'Choose an answer', curve: 'Draw a curve' };

  const earlier = untrack(() => draft?.split('_').map(Number));
  let chosen = $state(earlier?.[0]);
  let selected = $state(0);
  let heights = $derived(prediction.kind === 'curve' ? (earlier ?? prediction.at.map(() => 0)) : []);
  const guess = $derived.by(() => {
    if (prediction.kind !== 'curve') return chosen?.toString();
    return heights.some(Boolean) ? writeSketch(heights) : undefined;
  });
  $effect(() => ondraft(guess));

  /** Why the typed guess cannot be taken. It is not shown while the reader is still typing. */
  let refusal: string | undefined;
  let complaint: string | undefined = $derived(void guess);

  function commit(): void {
    if (guess) oncommit(guess);
    else complaint = refusal ?? `${FIRST[prediction.kind]} first, or press Skip.`;
  }
</script>

{#snippet drawing(width: number)}
  {#if Puzzle}<Puzzle {width} />{/if}
  {#if prediction.kind === 'curve'}
    <Sketch {prediction} {heights} {selected} {width} ondraw={(...drawn) => ([heights, selected] = drawn)} />
  {/if}
{/snippet}

{#if Puzzle || prediction.kind === 'curve'}{@render canvas(drawing)}{/if}
<div class="controls predict">
  <p {id}><b>Predict.</b> {prediction.prompt}</p>
  {#if prediction.kind === 'number'}
    <NumberGuess
      {prediction}
      value={chosen}
      onenter={(...entered) => ([chosen, refusal] = entered)}
      onleave={() => (complaint = refusal)}
    />
  {:else if prediction.kind === 'choice'}
    <div class="options" role="radiogroup" aria-labelledby={id}>
      {#each prediction.options as option, index (index)}
        <label class="check"><input type="radio" name={id} value={index} bind:group={chosen} /> {option}</label>
      {/each}
    </div>
  {:else}
    {const [x, y] = $derived(sketchPoints(prediction, heights)[selected])}
    <label class="control">
      <span class="row">Or pick a point <b>{tickText(prediction.x, x)}</b></span>
      <input type="range" max={heights.length - 1} aria-valuetext={tickText(prediction.x, x)} bind:value={selected} />
    </label>
    <label class="control">
      <span class="row">{prediction.y.label} <b>{tickText(prediction.y, y)}</b></span>
      <input
        type="range"
        value={heights[selected]}
        aria-valuetext={tickText(prediction.y, y)}
        oninput={(event) => (heights = heights.with(selected, event.currentTarget.valueAsNumber))}
      />
    </label>
  {/if}
  <div class="presets">
    <button class="primary" onclick={commit}>Show the answer</button>
    <button onclick={() => oncommit(SKIPPED)}>Skip</button>
  </div>
  <!-- It comes last, or it would move a button between the press that ends the typing and its release. -->
  {#if complaint}<p class="problem" role="alert">{complaint}</p>{/if}
</div>

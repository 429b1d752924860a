<!-- A box and a slider for a guess. It starts empty, and reads what is typed at every key. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { formatValue, parseValue } from '../../sim/index.ts';
  import { number } from '../controls.ts';
  import type { Prediction } from '../figure.ts';
  import { collecting } from '../state.ts';
  import { passArrows } from './arrows.ts';

  interface Props {
    prediction: Prediction<unknown> & { kind: 'number' };
    value: number | undefined;
    /** Told the guess, or why the text is none. An empty box gives neither. */
    onenter(value: number | undefined, refusal?: string): void;
    /** The reader has finished typing. */
    onleave(): void;
  }

  const { prediction, value, onenter, onleave }: Props = $props();
  const id = $props.id();
  const { unit, min, max, step, prompt } = $derived(prediction);
  /** A typed guess need not lie on the slider's steps. */
  const field = $derived(number('Your guess', unit, min, [min, max, 0], prompt));
  const shown = $derived(value === undefined ? '' : formatValue(field, value));

  let text = $state(untrack(() => shown));
  let isRefused = $state(false);
  let slider: HTMLInputElement;

  function enter(given: string): void {
    const refusals: string[] = [];
    let read: number | undefined;
    if (given.trim()) collecting(refusals, () => (read = parseValue(field.label, field, given) as number));
    [text, isRefused] = [given, refusals.length > 0];
    onenter(read, refusals[0]);
  }

  function leave(): void {
    if (!isRefused) text = shown;
    onleave();
  }
</script>

<div class="control">
  <div class="row">
    <label for={id}>Your guess</label>
    <input
      type="text"
      class="typed"
      value={text}
      placeholder="? {unit}"
      aria-label="Your guess, typed"
      aria-invalid={isRefused}
      spellcheck="false"
      onfocus={(event) => event.currentTarget.select()}
      oninput={(event) => enter(event.currentTarget.value)}
      onchange={leave}
      onkeydown={(event) => passArrows(event, slider)}
    />
  </div>
  <input
    {id}
    type="range"
    {min}
    {max}
    {step}
    value={value ?? min}
    aria-valuetext={shown || 'No guess yet'}
    bind:this={slider}
    oninput={(event) => enter(formatValue(field, event.currentTarget.valueAsNumber))}
  />
</div>

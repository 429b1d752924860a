<!-- A native range input that snaps to stops, beside a box that shows the value and takes a typed one. -->
<script lang="ts">
  import { nearest } from '../../charts/pointer.ts';
  import { formatValue } from '../../sim/index.ts';
  import type { NumberField } from '../../sim/settings/fields.ts';
  import type { Presentation } from '../figure.ts';
  import { passArrows } from './arrows.ts';

  interface Props {
    control: NumberField & Presentation;
    value: number;
    /** Says whether it took the value. */
    onchange(value: number | string): boolean;
  }

  const { control, value, onchange }: Props = $props();
  const id = $props.id();
  const stops = $derived(control.stops ?? control.values);
  const shown = $derived(formatValue(control, value));
  const range = $derived(
    stops
      ? { min: 0, max: stops.length - 1, step: 1, value: stops.indexOf(nearest(stops, value)) }
      : { min: control.min, max: control.max, step: control.step, value },
  );

  let slider: HTMLInputElement;

  /** Replaces the typed text with the formatted value, even if the value did not change. */
  function enter(box: HTMLInputElement): void {
    if (onchange(box.value)) box.value = shown;
  }
</script>

<div class="row">
  <label for={id} title={control.help}>{control.label}</label>
  <input
    type="text"
    class="typed"
    value={shown}
    aria-label="{control.label}, typed"
    spellcheck="false"
    onfocus={(event) => event.currentTarget.select()}
    onchange={(event) => enter(event.currentTarget)}
    onkeydown={(event) => passArrows(event, slider)}
  />
</div>
<input
  {id}
  type="range"
  min={range.min}
  max={range.max}
  step={range.step}
  value={range.value}
  aria-valuetext={shown}
  bind:this={slider}
  oninput={({ currentTarget: { valueAsNumber } }) => onchange(stops ? stops[valueAsNumber] : valueAsNumber)}
/>

<!-- The rules and labels of a time axis in µs, to go behind rows of work. -->
<script lang="ts">
  import { ticks } from 'd3-array';
  import Label from '../../charts/Label.svelte';
  import { paint } from '../../charts/palette.ts';

  const { x, length, bottom }: { x(micros: number): number; length: number; bottom: number } = $props();
</script>

{#each ticks(0, length, Math.min(4, (x(length) - x(0)) / 60)) as tick (tick)}
  <path d="M{x(tick)},0V{bottom + 4}" stroke={paint('rule')} opacity="0.6" />
  <Label x={x(tick)} y={bottom + 14} text={tick ? `${tick} µs` : '0'} anchor="middle" size={12} colour="muted" />
{/each}

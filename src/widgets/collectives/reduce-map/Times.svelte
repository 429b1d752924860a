<!-- The times of some methods at one place on the map. -->
<script lang="ts">
  import { max } from 'd3-array';
  import Bars from '../../../charts/Bars.svelte';
  import { describe, type Timed, timeOf } from './figure.ts';

  interface Props {
    rivals: [role: string, one: Timed | undefined][];
    bytes: number;
    width: number;
  }

  const { rivals, bytes, width }: Props = $props();
  const bars = $derived(
    rivals.flatMap(([role, one]) =>
      one
        ? {
            label: role + describe(one.method, bytes),
            text: timeOf(one),
            parts: [{ value: one.seconds ?? 0, colour: 'payload' as const }],
          }
        : [],
    ),
  );
  const most = $derived(max(bars, (bar) => bar.parts[0].value) || 1);
</script>

{#if bars.length > 0}<Bars {width} label="Times at the chosen place" thickness={10} {most} {bars} />{/if}

<!-- A simulated curve, or a guess if dashed. A faint copy, the ghost, shows it before the reader's last move. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Point } from './axis.ts';
  import { useArea, useComparison } from './context.ts';
  import { type Colour, paint } from './palette.ts';

  interface Props {
    points: readonly Point[];
    colour?: Colour;
    dashed?: boolean;
    weight?: number;
  }

  const { points, colour = 'payload', dashed = false, weight = 2.25 }: Props = $props();
  const area = useArea();
  const comparison = useComparison();

  const moment = $derived(comparison().moment);
  const ghost = $derived(moment > 0 ? untrack(() => points) : []);
  const path = (course: readonly Point[]): string =>
    course.map(([x, y], index) => `${index ? 'L' : 'M'}${area().x(x).toFixed(1)},${area().y(y).toFixed(1)}`).join('');
</script>

<g fill="none" stroke={paint(colour)} stroke-linejoin="round" stroke-linecap="round">
  {#if ghost.length > 0 && ghost !== points}
    <path d={path(ghost)} stroke-width="1.5" opacity={comparison().pinned ? 0.6 : 0.25} data-ghost />
  {/if}
  <path d={path(points)} stroke-width={weight} stroke-dasharray={dashed ? '5 5' : undefined} />
</g>

<!-- Measurements. -->
<script lang="ts">
  import type { Point } from './axis.ts';
  import { useArea } from './context.ts';
  import { type Colour, paint } from './palette.ts';

  interface Props {
    points: readonly Point[];
    colour?: Colour;
    /** A second shape, so that two series differ in more than colour. */
    hollow?: boolean;
  }

  const { points, colour = 'ink', hollow = false }: Props = $props();
  const area = useArea();
</script>

<g fill={paint(hollow ? 'paper' : colour)} stroke={paint(hollow ? colour : 'paper')} stroke-width={hollow ? 1.5 : 1}>
  {#each points as [x, y], index (index)}
    <circle cx={area().x(x)} cy={area().y(y)} r={hollow ? 3 : 3.75} />
  {/each}
</g>

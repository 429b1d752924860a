<!-- The steps as a timeline, one to a row. -->
<script lang="ts">
  import { scaleOf } from '../../../charts/axis.ts';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import TimeTicks from '../TimeTicks.svelte';
  import { isUnderWay, type Step } from './steps.ts';

  const { steps, now, length, width }: { steps: Step[]; now: number; length: number; width: number } = $props();

  const [ROW, LEFT] = [15, 192];
  const bottom = $derived(steps.length * ROW);
  const x = $derived(scaleOf({ domain: [0, length] }, [LEFT, width - 16]));
</script>

<Svg {width} height={bottom + 22} label="When each of the seven steps starts and ends">
  <TimeTicks {x} {length} {bottom} />
  {#each steps as step, row (row)}
    {const { text, colour, start, end } = $derived(step)}
    <Label x={0} y={(row + 0.5) * ROW} text={`${row + 1}`} size={12} bold />
    <Label x={13} y={(row + 0.5) * ROW} {text} size={12} bold={isUnderWay(step, now)} />
    <rect x={x(start)} y={row * ROW + 3} width={Math.max(2, x(end) - x(start))} height={ROW - 6} fill={paint(colour)} />
  {/each}
  <path d="M{x(now)},0V{bottom + 4}" stroke={paint('ink')} stroke-dasharray="3 3" />
</Svg>

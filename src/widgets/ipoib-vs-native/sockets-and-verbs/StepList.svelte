<!-- The key to the numbered steps above the lanes. The one under way is marked. -->
<script lang="ts">
  import { cumsum } from 'd3-array';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { wrap } from '../../../charts/text.ts';
  import { isUnderWay, type Step } from './steps.ts';

  const { steps, moment, width }: { steps: Step[]; moment: number; width: number } = $props();

  const INDENT = 24;
  const tops = $derived(cumsum([0, ...steps.map(({ text }) => 4 + 16 * wrap(text, width - INDENT).length)]));
</script>

<Svg {width} height={tops.at(-1)!} label={steps.map(({ text }) => text).join(' ')}>
  {#each steps as step, row (row)}
    {const fill = $derived(isUnderWay(step, moment) ? 'ink' : 'rule')}
    <rect y={tops[row] + 1} width="17" height="17" rx="3" fill={paint(fill)} />
    <Label x={8.5} y={tops[row] + 10} text={`${row + 1}`} anchor="middle" size={12} on={fill} />
    <Label
      x={INDENT}
      y={tops[row] + 10}
      text={step.text}
      width={width - INDENT}
      colour={fill === 'ink' ? 'ink' : 'muted'}
    />
  {/each}
</Svg>

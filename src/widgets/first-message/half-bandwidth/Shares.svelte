<!-- The times of some messages, stretched to one length and split into the formula's two terms. -->
<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';

  interface Props {
    /** `share` is that of the time which goes to size ÷ bandwidth. */
    messages: { size: string; time: string; share: number }[];
    width: number;
    /** The height of each. */
    row: number;
  }

  const { messages, width, row }: Props = $props();

  const [TOP, LEFT, RIGHT] = [24, 54, 58];
  const length = $derived(width - LEFT - RIGHT);
  const bottom = $derived(TOP + messages.length * row);
</script>

<Svg {width} height={bottom + 16} label="The share of each message's time that goes to the fixed cost">
  <Label x={0} y={9} text="Where the time goes" bold />
  {#each messages as { size, time, share }, index (size)}
    {const [y, height] = $derived([TOP + (index + 0.14) * row, 0.72 * row])}
    <Label x={LEFT - 8} y={y + height / 2} text={size} anchor="end" size={12} />
    <rect x={LEFT} {y} width={length * (1 - share)} {height} fill={paint('waiting')} />
    <rect x={LEFT + length * (1 - share)} {y} width={length * share} {height} fill={paint('payload')} />
    <Label x={width} y={y + height / 2} text={time} anchor="end" size={12} />
  {/each}
  <path d="M{LEFT + length / 2},{TOP}V{bottom + 2}" stroke={paint('ink')} />
  <Label x={LEFT + length / 2} y={bottom + 9} text="half" anchor="middle" size={12} colour="muted" />
</Svg>
<Legend
  {width}
  keys={[
    { label: 'fixed cost', colour: 'waiting' },
    { label: 'size ÷ bandwidth', colour: 'payload' },
  ]}
/>

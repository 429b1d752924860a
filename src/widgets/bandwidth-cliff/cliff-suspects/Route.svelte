<!-- The parts that a message passes, from left to right. Those that hold a suspect at work are in colour. -->
<script lang="ts">
  import Arrow from '../../../charts/Arrow.svelte';
  import Icon from '../../../charts/Icon.svelte';
  import Label from '../../../charts/Label.svelte';
  import type { PartName } from '../../../charts/parts.ts';
  import Svg from '../../../charts/Svg.svelte';

  interface Props {
    width: number;
    /** Each part, with what it is blamed for, if anything. */
    stops: [PartName, string | false][];
  }

  const { width, stops }: Props = $props();
  const x = (index: number): number => ((index + 0.5) / stops.length) * width;
</script>

<Svg {width} height={62} label="The message passes {stops.map(([part]) => part).join(', ')}">
  {#each stops as [part, blame], index (index)}
    {#if index}<Arrow from={[x(index - 1) + 21, 17]} to={[x(index) - 22, 17]} colour="waiting" />{/if}
    <Icon {part} x={x(index)} y={17} size={32} dim={!blame} />
    <Label x={x(index)} y={40} text={part} anchor="middle" size={12} colour="muted" />
    {#if blame}<Label x={x(index)} y={54} text={blame} anchor="middle" size={12} bold />{/if}
  {/each}
</Svg>

<!-- Ranks at both ends of two rails. Whatever travels is drawn by the child, between the two x values that it is given. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from '../../charts/Icon.svelte';
  import Label from '../../charts/Label.svelte';
  import { paint } from '../../charts/palette.ts';
  import Svg from '../../charts/Svg.svelte';
  import { NARROW } from '../../charts/text.ts';
  import Track from './Track.svelte';

  interface Props {
    width: number;
    /** For each end, the rails that each of its ranks uses. */
    ends: number[][][];
    /** The far ranks are each in a node of their own, so the rails end at their switches. */
    scattered?: boolean;
    children?: Snippet<[rail: number, from: number, to: number]>;
  }

  const { width, ends, scattered, children }: Props = $props();
  const side = $derived(width < NARROW ? 68 : 116);
  const railY = (rail: number): number => 66 + 76 * rail;
</script>

<Svg {width} height={190} label="Nodes joined by two rails">
  {#each ends as ranks, end (end)}
    {const x = $derived((inward: number) => (end ? width - inward : inward))}
    {const apart = $derived(end && scattered)}
    <Label
      x={x(0)}
      y={8}
      text={apart ? 'Four receiving nodes' : end ? 'Receiving node' : 'Sending node'}
      anchor={end ? 'end' : 'start'}
      colour="muted"
    />
    {#if !apart}<rect x={end * (width - side)} y="20" width={side} height="168" rx="8" fill={paint('wash')} />{/if}
    {#each ranks as rails, rank (rank)}
      {const y = $derived(104 + 40 * (rank - (ranks.length - 1) / 2))}
      {#if apart}<rect x={x(36)} y={y - 18} width="36" height="36" rx="8" fill={paint('wash')} />{/if}
      {#each rails as rail (rail)}
        <path d="M{x(28)},{y}L{x(side - 26)},{railY(rail)}" stroke={paint('muted')} stroke-width="1.5" />
      {/each}
      <Icon part="core" x={x(18)} {y} size={28} />
    {/each}
    {#each [0, 1] as rail (rail)}
      <Icon part={apart ? 'switch' : 'adapter'} x={x(side - 14)} y={railY(rail)} size={36} />
    {/each}
  {/each}
  {#each [0, 1] as rail (rail)}
    <g transform="translate(0,{railY(rail)})">
      <Track from={side + 4} to={width - side - 4} />
      <Label x={side + 8} y={-26} text="Rail {rail + 1}" bold />
      {@render children?.(rail, side + 8, width - side - 8)}
    </g>
  {/each}
</Svg>

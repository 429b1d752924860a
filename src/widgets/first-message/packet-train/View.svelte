<script lang="ts">
  import { roundUp, scaleOf } from '../../../charts/axis.ts';
  import Label from '../../../charts/Label.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { NARROW, textWidth } from '../../../charts/text.ts';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import TimeTicks from '../TimeTicks.svelte';
  import figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { stages, slowest, pace, total, fixed, before, after } = $derived(data);

  const [ROW, BLOCK] = [46, 26];
  const [WHOLE, BOTTOM] = [3 * ROW + 10, 3 * ROW + 42];
  const left = $derived(width < NARROW ? 50 : 64);
  /** Room for the longest message, so that the axis holds still while packets are added. */
  const length = $derived(Math.max(15, roundUp(fixed + figure.controls.packets.max * pace)));
  const x = $derived(scaleOf({ domain: [0, length] }, [left, width - 16]));
  const parts = $derived([
    { start: 0, end: before, colour: 'waiting' },
    { start: before, end: total - after, colour: slowest.colour },
    { start: total - after, end: total, colour: 'waiting' },
  ] as const);
</script>

<Svg {width} height={BOTTOM + 22} label="Each packet's time on the sender's bus, the link and the receiver's bus">
  <TimeTicks {x} {length} bottom={BOTTOM} />
  {#each stages as { name, colour, packets }, row (row)}
    {const top = $derived(row * ROW + 4)}
    <Label x={0} y={top + BLOCK / 2} text={name} size={12} />
    {#each packets as { start, end }, index (index)}
      {const next = $derived(stages[row + 1]?.packets[index])}
      {#if next}<path d="M{x(end)},{top + BLOCK}L{x(next.start)},{top + ROW}" stroke={paint('muted')} />{/if}
      <rect
        x={x(start)}
        y={top}
        width={Math.max(1, x(end) - x(start) - 1)}
        height={BLOCK}
        rx="2"
        fill={paint(colour)}
      />
      {#if x(end) - x(start) > 8}
        <Label
          x={x((start + end) / 2) - 0.5}
          y={top + BLOCK / 2}
          text={`${index + 1}`}
          anchor="middle"
          size={12}
          on={colour}
        />
      {/if}
    {/each}
  {/each}
  <path d="M0,{WHOLE - 12}H{width}" stroke={paint('rule')} />
  <Label x={0} y={WHOLE + BLOCK / 2} text="in all" size={12} bold />
  {#each parts as { start, end, colour }, index (index)}
    {const text = $derived(formatTime((end - start) / 1e6))}
    <rect x={x(start)} y={WHOLE} width={x(end) - x(start)} height={BLOCK} fill={paint(colour)} />
    {#if textWidth(text, 12) + 2 < x(end) - x(start)}
      <Label x={x((start + end) / 2)} y={WHOLE + BLOCK / 2} {text} anchor="middle" size={12} on={colour} />
    {/if}
  {/each}
</Svg>
<Legend
  {width}
  keys={[
    { label: 'fixed cost', colour: 'waiting' },
    { label: 'packets × the time of the slowest stage', colour: slowest.colour },
  ]}
/>

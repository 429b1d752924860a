<!-- The sender's socket buffer at one moment, with a slot for each packet. The slots are used in a ring. -->
<script lang="ts">
  import { range } from 'd3-array';
  import Label from '../../../charts/Label.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { heldAt, type Stay } from './stays.ts';

  const { stays, slots, moment, width }: { stays: Stay[]; slots: number; moment: number; width: number } = $props();

  const [TOP, TALL, WIDEST, PAD] = [21, 28, 30, 4];
  const pitch = $derived(Math.min(WIDEST, (width - 2 * PAD - 2) / slots));
  const gap = $derived(pitch > 6 ? Math.min(3, pitch / 6) : 0);
  const held = $derived(heldAt(stays, moment));
  const isFull = $derived(held.length >= slots);
  const words = $derived(isFull ? 'full, so send waits' : `${held.length} of ${slots} slots in use`);

  const cells = (places: number[]): string =>
    places
      .map(
        (place) =>
          `M${1 + PAD + (place % slots) * pitch + gap / 2},${TOP + PAD}h${pitch - gap}v${TALL}h${gap - pitch}z`,
      )
      .join('');
  const placesOf = (sent: boolean): number[] =>
    held.filter(({ leaves }) => leaves <= moment === sent).map((stay) => stays.indexOf(stay));
</script>

<Svg {width} height={TOP + TALL + 2 * PAD + 2} label="The sender's socket buffer: {words}">
  <Label x={0} y={9} text="The sender's socket buffer" bold />
  <Label x={width} y={9} text={words} anchor="end" bold={isFull} />
  <rect
    x="1"
    y={TOP}
    width={slots * pitch + 2 * PAD}
    height={TALL + 2 * PAD}
    rx="4"
    fill="none"
    stroke={paint(isFull ? 'ink' : 'muted')}
    stroke-width={isFull ? 2 : 1}
  />
  {#if gap}<path d={cells(range(slots))} fill={paint('wash')} />{/if}
  <path d={cells(placesOf(false))} fill={paint('payload')} opacity="0.4" />
  <path d={cells(placesOf(true))} fill={paint('payload')} />
</Svg>
<Legend
  {width}
  keys={[
    { label: 'not yet sent', colour: 'payload', mark: 'pale' },
    { label: 'sent, and kept', colour: 'payload' },
    { label: 'acknowledgement', colour: 'headers', mark: 'line' },
  ]}
/>

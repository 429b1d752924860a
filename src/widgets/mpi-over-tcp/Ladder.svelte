<!-- Packets between two computers, one above the other, with time running to the right. -->
<script lang="ts">
  import Icon from '../../charts/Icon.svelte';
  import Label from '../../charts/Label.svelte';
  import { paint } from '../../charts/palette.ts';
  import Svg from '../../charts/Svg.svelte';
  import { textWidth } from '../../charts/text.ts';
  import { formatTime } from '../../units.ts';
  import type { Message, Packet } from './chelsio.ts';

  interface Props {
    width: number;
    title: string;
    /** Written at the right of the title. */
    text: string;
    packets?: Packet[];
    /** Whole messages, where their packets would be too fine to draw. */
    messages?: Message[];
    /** The µs that fill the width. */
    length: number;
    depth: number;
    /** Stretches of time, in µs, in which the upper computer puts nothing on the link. */
    pauses?: number[][];
    /** From and to, in µs: the first round trip, marked beneath. */
    roundTrip?: number[];
    /** Where a cursor stands, in µs. */
    moment?: number;
  }

  const {
    width,
    title,
    text,
    packets = [],
    messages = [],
    length,
    depth,
    pauses = [],
    roundTrip,
    moment,
  }: Props = $props();

  const [LEFT, TOP] = [28, 34];
  const bottom = $derived(TOP + depth);
  const perMicro = $derived((width - LEFT) / length);

  function stroke({ outward, leaves, lands }: Packet): string {
    const share = Math.min(1, (length - leaves) / (lands - leaves));
    const [across, down] = [(lands - leaves) * perMicro * share, (outward ? depth : -depth) * share];
    return `M${(LEFT + leaves * perMicro).toFixed(1)},${outward ? TOP : bottom}l${across.toFixed(1)},${down.toFixed(1)}`;
  }

  function band({ first, last }: Message): string {
    const [from, to] = first.outward ? [TOP, bottom] : [bottom, TOP];
    const at = (micros: number, y: number): string => `${(micros * perMicro).toFixed(1)},${y}`;
    return `M${at(first.leaves, from)}L${at(last.leaves, from)}L${at(last.lands, to)}L${at(first.lands, to)}z`;
  }

  const strokes = (acks: boolean): string =>
    packets
      .filter(({ isAck, leaves }) => isAck === acks && leaves < length)
      .map(stroke)
      .join('');
</script>

<Svg {width} height={bottom + 24} label="{title}: {text}">
  <Label x={0} y={9} text={title} bold />
  <Label x={width} y={9} {text} anchor="end" />
  <rect x={LEFT} y={TOP} width={width - LEFT} height={depth} fill={paint('wash')} />
  <path d={strokes(true)} stroke={paint('headers')} stroke-width="1.25" />
  <path d={strokes(false)} stroke={paint('payload')} stroke-width={Math.min(2.5, 0.5 + perMicro / 2)} />
  <svg x={LEFT} width={width - LEFT} height={bottom}>
    <path d={messages.map(band).join('')} fill={paint('payload')} />
  </svg>
  {#each messages.filter(({ last }) => last.leaves < length) as { first, last }, index (index)}
    {const text = $derived(first.outward ? 'message' : 'reply')}
    {#if textWidth('message', 11) < (last.leaves - first.leaves) * perMicro}
      {const x = $derived(LEFT + ((first.leaves + last.lands) / 2) * perMicro)}
      <Label {x} y={TOP + depth / 2} {text} anchor="middle" size={11} on="payload" />
    {/if}
  {/each}
  {#each [TOP, bottom] as y (y)}
    <Icon part="adapter" x={12} {y} size={22} />
    <path d="M{LEFT},{y}H{width}" stroke={paint('muted')} />
  {/each}
  {#each pauses.filter(([, to]) => to < length) as [from, to], index (index)}
    <rect x={LEFT + from * perMicro} y={TOP - 3} width={(to - from) * perMicro} height="6" fill={paint('waiting')} />
    <Label x={LEFT + ((from + to) / 2) * perMicro} y={TOP - 11} text="idle" anchor="middle" size={11} colour="muted" />
  {/each}
  {#if roundTrip}
    {const [from, to] = $derived(roundTrip.map((micros) => LEFT + micros * perMicro))}
    <path d="M{from},{bottom + 3}v4H{to}v-4" fill="none" stroke={paint('ink')} />
    <path d="M{from},{TOP}V{bottom}M{to},{TOP}V{bottom}" stroke={paint('ink')} stroke-dasharray="1 3" />
    <Label x={(from + to) / 2} y={bottom + 16} text="round trip" anchor="middle" size={12} />
  {/if}
  {#if moment !== undefined}
    <path d="M{LEFT + moment * perMicro},{TOP - 6}V{bottom + 3}" stroke={paint('ink')} stroke-dasharray="3 3" />
    <path d="M{LEFT + moment * perMicro},{TOP - 3}l-4,-6h8z" />
  {/if}
  <Label x={width} y={bottom + 12} text="time → {formatTime(length / 1e6)}" anchor="end" size={12} colour="muted" />
</Svg>

<!-- What lies in each node's memory, between its core and its adapter, and the steps as arrows. -->
<script lang="ts">
  import Arrow from '../../../charts/Arrow.svelte';
  import type { Point } from '../../../charts/axis.ts';
  import Icon from '../../../charts/Icon.svelte';
  import Label from '../../../charts/Label.svelte';
  import { type Colour, paint } from '../../../charts/palette.ts';
  import { PARTS } from '../../../charts/parts.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { clamp } from '../../../charts/text.ts';
  import { isUnderWay, type Step } from './steps.ts';

  const { steps, now, width }: { steps: Step[]; now: number; width: number } = $props();

  /** The middle of each row. */
  const [BELL, SEND, RECEIVE, BUFFER, DONE, FAR] = [29, 66, 88, 118, 142, 218];
  const [SIDE, BOX] = [54, 108];
  const [left, right] = $derived([(width - BOX) / 2, (width + BOX) / 2]);
  const adapter = $derived(width - SIDE);

  const [post, , , , , store, tell] = $derived(steps);
  const stored = $derived(clamp((now - store.start) / (store.end - store.start), 0, 1));
  const boxes: { text: string; y: number; colour: Colour; full: number }[] = $derived([
    { text: 'send queue', y: SEND, colour: 'cpu', full: Number(now >= post.end && now < tell.end) },
    { text: 'receive queue', y: RECEIVE, colour: 'cpu', full: 0 },
    { text: 'buffer', y: BUFFER, colour: 'payload', full: 1 },
    { text: 'completion queue', y: DONE, colour: 'headers', full: Number(now >= tell.end) },
    { text: 'buffer', y: FAR, colour: 'payload', full: stored },
  ]);

  const across = (y: number, from: number, to: number): Point[] => [from, to].map((x) => [x, y]);
  const down = (x: number, from: number, to: number): Point[] => [from, to].map((y) => [x, y]);
  /** Each arrow after the index of its step. The last step has two: back over the network, and into the queue. */
  const arrows: [number, Point[]][] = $derived([
    [0, across(SEND, SIDE, left - 6)],
    [1, across(BELL, SIDE, adapter - 1)],
    [2, across(SEND, right + 5, adapter - 1)],
    [3, across(BUFFER, right, adapter - 1)],
    [4, down(adapter + 12, 153, 189)],
    [5, across(FAR, adapter, right + 1)],
    [6, down(adapter + 36, 190, 154)],
    [6, across(DONE, adapter, right + 1)],
  ]);
  const nodes = [
    { name: 'Node A', from: 5, to: 153 },
    { name: 'Node B', from: 190, to: 235 },
  ];
</script>

<Svg {width} height={240} label="The queues and buffers in the memory of two nodes, and the steps between them">
  {#each nodes as { name, from, to } (name)}
    <rect y={from - 5} {width} height={to - from + 10} rx="10" fill={paint('wash')} />
    <Label x={SIDE + 8} y={from + 7} text={name} bold />
    {#each ['core', 'adapter'] as const as part, side (part)}
      {const x = $derived(side ? adapter : 6)}
      <rect
        {x}
        y={from}
        width="48"
        height={to - from}
        rx="6"
        fill={paint('paper')}
        stroke={paint(PARTS[part].colour)}
      />
      <Icon {part} x={x + 24} y={(from + to) / 2 - 7} size={26} />
      <Label x={x + 24} y={(from + to) / 2 + 14} text={part} anchor="middle" size={12} />
    {/each}
  {/each}
  <rect
    x={left - 5}
    y={SEND - 26}
    width={BOX + 10}
    height={RECEIVE - SEND + 40}
    rx="6"
    fill="none"
    stroke={paint('muted')}
    stroke-dasharray="3 3"
  />
  <Label x={width / 2} y={SEND - 18} text="queue pair" anchor="middle" size={12} colour="muted" />
  {#each boxes as { text, y, colour, full } (y)}
    <rect x={left} y={y - 10} width={BOX} height="20" rx="3" fill={paint('paper')} stroke={paint('muted')} />
    <rect x={left} y={y - 10} width={BOX * full} height="20" rx="3" fill={paint(colour)} opacity="0.35" />
    <Label x={width / 2} {y} {text} anchor="middle" size={12} bold={full > 0} />
  {/each}
  {#each arrows as [index, [from, to]], place (place)}
    {const isLit = $derived(isUnderWay(steps[index], now))}
    {const colour = $derived(isLit ? steps[index].colour : 'muted')}
    <!-- The number sits a little behind the middle, clear of the arrow's head. -->
    {const [x, y] = $derived([0, 1].map((axis) => (from[axis] + to[axis]) / 2 - 4 * Math.sign(to[axis] - from[axis])))}
    <Arrow {from} {to} {colour} weight={isLit ? 2.5 : 1} />
    <circle cx={x} cy={y} r="8" fill={paint(isLit ? colour : 'paper')} stroke={paint(colour)} />
    <Label {x} {y} text={`${index + 1}`} anchor="middle" size={12} on={isLit ? colour : 'paper'} bold />
  {/each}
</Svg>

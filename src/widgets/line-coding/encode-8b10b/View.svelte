<script lang="ts">
  import { type Point, scaleOf } from '../../../charts/axis.ts';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import type { ViewProps } from '../../figure.ts';
  import { signed } from '../characters.ts';
  import Trace from '../Trace.svelte';
  import { waveform } from '../waveform.ts';
  import Column from './Column.svelte';
  import type figure from './figure.ts';

  const { state, data, width }: ViewProps<typeof figure> = $props();
  const { words, coded, sums, plainSums } = $derived(data);

  const [LEFT, WIRE, SUM, STEP] = [22, 148, 230, 11];
  const fitting = $derived(Math.floor((width - LEFT) / 106));
  const cell = $derived((width - LEFT) / fitting / 10);
  const first = $derived(Math.round((Math.max(0, words.length - fitting) * state.along) / 100));
  const shown = $derived(words.slice(first, first + fitting));
  const [start, end] = $derived([10 * first, 10 * (first + shown.length)]);
  const closeUp = $derived(sums.slice(start, end + 1).map((sum, bit): Point => [LEFT + bit * cell, SUM - sum * STEP]));

  const level = $derived(scaleOf({ domain: [Math.min(-12, ...plainSums), Math.max(4, ...plainSums)] }, [376, 304]));
  /** The two rows of forms have labels, and the levels of the two sums have rules as well. */
  const marks = $derived([
    { text: '−1', y: 71 },
    { text: '+1', y: 91 },
    ...[3, 1, -1, -3].map((sum) => ({ text: signed(sum), y: SUM - sum * STEP })),
    { text: '0', y: level(0) },
  ]);
  const across = (share: number): number => LEFT + share * (width - LEFT);
  const whole = (all: number[]): Point[] => all.map((sum, bit) => [across(bit / (all.length - 1)), level(sum)]);
</script>

<Svg {width} height={398} label="Bytes, their code words, the waveform and the running count of ones less zeros">
  {#each shown as word, index (index)}
    <g transform="translate({LEFT + 10 * index * cell})">
      {#if (first + index) % 2 === 0}<rect y={WIRE - 22} width={10 * cell} height="44" fill={paint('wash')} />{/if}
      <g transform="translate(5)"><Column {word} cell={cell - 1} /></g>
    </g>
  {/each}
  {#each marks as { text, y }, index (index)}
    <Label x={LEFT - 5} {y} {text} anchor="end" size={12} colour="muted" />
    {#if index > 1}<path d="M{LEFT},{y}H{width}" stroke={paint('rule')} />{/if}
  {/each}
  <Label x={LEFT} y={WIRE - 32} text="On the wire" bold />
  <Trace points={waveform(coded.slice(start, end), LEFT, cell, WIRE, 14)} colour="code" />
  <Label x={LEFT} y={SUM - 45} text="Ones less zeros: a dot is the running disparity" bold />
  <Trace points={closeUp} colour="code" />
  {#each closeUp.filter((_, bit) => bit % 10 === 0 || bit % 10 === 6) as [cx, cy] (cx)}
    <circle {cx} {cy} r="3.5" fill={paint('ink')} />
  {/each}

  <Label x={LEFT} y={286} text="The same count over the whole message" bold />
  <rect
    x={across(start / coded.length)}
    y="298"
    width={across((end - start) / coded.length) - LEFT}
    height="82"
    fill={paint('rule')}
    opacity="0.35"
  />
  <Trace points={whole(plainSums)} colour="payload" weight={1.5} />
  <Trace points={whole(sums)} colour="code" weight={1.5} />
  <Label x={LEFT} y={390} text="8b/10b ends at {signed(sums.at(-1)!)}" colour="code" bold />
  <Label x={width} y={390} text="uncoded ends at {signed(plainSums.at(-1)!)}" anchor="end" colour="payload" bold />
</Svg>

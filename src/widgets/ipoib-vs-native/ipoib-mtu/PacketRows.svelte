<!-- Each station's work for the same data: a block of fixed cost for each packet, and then the cost of all the bytes. -->
<script lang="ts">
  import { range, sum } from 'd3-array';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatTime } from '../../../units.ts';
  import { slowestOf, type Station } from '../assembly-line.ts';

  /** `packets` need not be whole: the last block is cut short. */
  const { line, packets, width }: { line: Station[]; packets: number; width: number } = $props();

  const [LEAST_MICROS_SHOWN, PITCH, THICK] = [160, 40, 18];
  /** Blocks of fewer pixels than this are not parted, since the cuts would only shimmer. */
  const FINEST = 3.5;
  const slowest = $derived(slowestOf(line));
  const perMicro = $derived(width / Math.max(LEAST_MICROS_SHOWN, slowest.micros));

  const cutsEvery = (block: number): string =>
    range(1, block < FINEST ? 0 : packets)
      .map((packet) => `M${Math.round(packet * block) - 0.5},0v${THICK}`)
      .join('');
</script>

<Svg {width} height={line.length * PITCH} label="The work for 64 KiB. The longest is that of {slowest.phrase}.">
  {#each line as station, row (row)}
    {const { name, micros, perPacket, perByte } = $derived(station)}
    {const fixed = $derived(sum(perPacket, ({ value }) => value) * perMicro)}
    {const bold = $derived(station === slowest)}
    <g transform="translate(0,{19 + row * PITCH})">
      <Label x={0} y={-10} text={bold ? `${name}: the slowest` : name} {bold} />
      <Label x={width} y={-10} text={formatTime(micros / 1e6)} anchor="end" {bold} />
      <rect {width} height={THICK} fill={paint('wash')} />
      <rect width={micros * perMicro} height={THICK} fill={paint(perByte[0].colour)} />
      <rect width={fixed} height={THICK} fill={paint(perPacket[0].colour)} />
      <path d={cutsEvery(fixed / packets)} stroke={paint('paper')} />
    </g>
  {/each}
</Svg>

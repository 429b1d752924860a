<!-- Each station's work for the same data, as one block for each packet: first its fixed cost, then its bytes'. -->
<script lang="ts">
  import { range, sum } from 'd3-array';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatTime } from '../../../units.ts';
  import { slowestOf, type Station } from '../assembly-line.ts';

  /** `packets` need not be whole: the last block is cut short. */
  const { line, packets, width }: { line: Station[]; packets: number; width: number } = $props();

  const [LEAST_MICROS_SHOWN, PITCH, THICK] = [205, 40, 18];
  const slowest = $derived(slowestOf(line));
  const perMicro = $derived(width / Math.max(LEAST_MICROS_SHOWN, slowest.micros));

  /** The stretch from `from` to `to` of every packet's block, as shares of a block. */
  function stripes({ micros }: Station, from: number, to: number): string {
    const x = (packet: number): string => ((Math.min(packet, packets) / packets) * micros * perMicro).toFixed(1);
    return range(Math.ceil(packets))
      .map((packet) => `M${x(packet + from)},0H${x(packet + to)}v${THICK}H${x(packet + from)}z`)
      .join('');
  }
</script>

<Svg {width} height={line.length * PITCH} label="The work for 64 KiB. The longest is that of {slowest.phrase}.">
  {#each line as station, row (row)}
    {const { name, micros, perPacket, perByte } = $derived(station)}
    {const fixed = $derived(sum(perPacket, ({ value }) => value) / micros)}
    {const bold = $derived(station === slowest)}
    <g transform="translate(0,{19 + row * PITCH})">
      <Label x={0} y={-10} text={bold ? `${name}: the slowest` : name} {bold} />
      <Label x={width} y={-10} text={formatTime(micros / 1e6)} anchor="end" {bold} />
      <rect {width} height={THICK} fill={paint('wash')} />
      <path d={stripes(station, 0, fixed)} fill={paint(perPacket[0].colour)} />
      <path d={stripes(station, fixed, 1)} fill={paint(perByte[0].colour)} />
      <path
        d={stripes(station, 1, 1)}
        stroke={paint('paper')}
        stroke-width={Math.min(2, (micros * perMicro) / packets / 6)}
      />
    </g>
  {/each}
</Svg>

<!-- A stretch of the wire as an area: bytes from left to right, and the bits of each from top to bottom. -->
<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import type { LineCode } from '../../../sim/wire/line-codes.ts';
  import { counted, formatNumber, KiB } from '../../../units.ts';

  interface Props {
    code: LineCode;
    /** A packet's payload, and its whole length. */
    packet: number[];
    width: number;
  }

  const { code, packet, width }: Props = $props();

  /** The stretch carries this much payload, in however many packets that takes. */
  const CARRIED = 4 * KiB;
  const [TOP, HEIGHT] = [44, 100];
  const [payload, whole] = $derived(packet);
  const count = $derived(Math.ceil(CARRIED / payload));
  const step = $derived(width / count);
  const headers = $derived(step * (1 - payload / whole));
  const kept = $derived((HEIGHT * code.dataBits) / code.wireBits);
</script>

<Svg {width} height={TOP + HEIGHT + 34} label="Packets on the wire, with their headers and line code to scale">
  <Label x={0} y={9} text="{counted(count, 'packets')} on the wire" bold />
  <path d="M{headers / 2},{TOP}V{TOP - 14}h8" fill="none" stroke={paint('headers')} />
  <Label x={headers / 2 + 12} y={TOP - 14} text="headers: {whole - payload} bytes in each packet" colour="headers" />
  <rect y={TOP} {width} height={kept} fill={paint('payload')} />
  {#each { length: count }, index}
    <rect x={index * step} y={TOP} width={headers} height={kept} fill={paint('headers')} />
  {/each}
  <rect y={TOP + kept} {width} height={HEIGHT - kept} fill={paint('code')} />
  {#if step - headers > 72}
    <Label x={(step + headers) / 2} y={TOP + kept / 2 - 8} text="payload" anchor="middle" on="payload" bold />
    <Label
      x={(step + headers) / 2}
      y={TOP + kept / 2 + 8}
      text="{formatNumber(payload, 4)} bytes"
      anchor="middle"
      on="payload"
    />
  {/if}
  <path d="M{headers / 2},{TOP + HEIGHT}v14h8" fill="none" stroke={paint('code')} />
  <Label
    x={headers / 2 + 12}
    y={TOP + HEIGHT + 14}
    text="line code: {counted(code.wireBits - code.dataBits, 'bits')} in every {code.wireBits}"
    colour="code"
  />
</Svg>

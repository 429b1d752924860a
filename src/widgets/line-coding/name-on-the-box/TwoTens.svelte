<!-- One lane of each of two 8b/10b links for the same length of time, and the rates that all their lanes come to. -->
<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { encode, wireBits } from '../codes/8b10b.ts';
  import { counted, formatGbps } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { bytesOf } from '../characters.ts';
  import Trace from '../Trace.svelte';
  import { waveform } from '../waveform.ts';
  import { type default as figure, TENS } from './figure.ts';

  const { state, data, width }: Omit<ViewProps<typeof figure>, 'change'> = $props();

  /** The shortest time in which both lanes send a whole number of bytes. */
  const NANOSECONDS = 16;
  const ROW = 104;
  /** The least width of a bit that has room for its digit. */
  const DIGIT = 6.5;
  const lanes = $derived(
    data.rows.map(({ laneGbps }) => {
      const text = 'Bytes'.slice(0, (laneGbps * NANOSECONDS) / 10);
      return { text, bits: wireBits(encode(bytesOf(text))) };
    }),
  );
</script>

<Svg {width} height={2 * ROW} label="In the same time, an InfiniBand lane carries four bytes and an Ethernet lane five">
  {#each lanes as { text, bits }, row (row)}
    {const step = $derived(width / text.length)}
    <g transform="translate(0,{row * ROW})">
      <Label x={0} y={9} text="{TENS[row]}, one lane for {NANOSECONDS} ns" />
      <Label x={width} y={9} text="{bits.length} bits, {text.length} bytes" anchor="end" bold />
      {#each text as letter, index (index)}
        <rect x={index * step + 1} y="20" width={step - 2} height="74" rx="3" fill={paint('wash')} />
        <rect x={index * step + 1} y="20" width={step - 2} height="20" rx="3" fill={paint('payload')} />
        <Label x={(index + 0.5) * step} y={30} text={letter} anchor="middle" on="payload" bold />
      {/each}
      <Trace points={waveform(bits, 0, width / bits.length, 60, 12)} colour="code" />
      {#each bits as bit, index (index)}
        {const cell = $derived(width / bits.length)}
        {#if cell >= DIGIT}
          <Label x={(index + 0.5) * cell} y={84} text={bit} anchor="middle" size={12} colour="muted" />
        {:else}
          <circle cx={(index + 0.5) * cell} cy="84" r="1.5" fill={paint('muted')} />
        {/if}
      {/each}
    </g>
  {/each}
</Svg>
<Bars
  {width}
  label="Each link's signalling rate, split into data and line code"
  most={1}
  thickness={26}
  bars={data.rows.map(({ lanes, signalling, data: carried }, row) => {
    const whole = state.shares ? signalling : data.most;
    return {
      label: `${TENS[row]}, ${counted(lanes, 'lanes')}`,
      text: `signals at ${formatGbps(signalling, 4)}`,
      parts: [
        { value: carried / whole, colour: 'payload', label: `data, ${formatGbps(carried)}` },
        { value: (signalling - carried) / whole, colour: 'code', label: 'code' },
      ],
    };
  })}
/>

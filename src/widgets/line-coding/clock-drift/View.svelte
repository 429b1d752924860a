<script lang="ts">
  import type { Point } from '../../../charts/axis.ts';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { clamp } from '../../../charts/text.ts';
  import type { ViewProps } from '../../figure.ts';
  import Trace from '../Trace.svelte';
  import { waveform } from '../waveform.ts';
  import type figure from './figure.ts';

  const { state, data, width }: ViewProps<typeof figure> = $props();

  /** The middle of each strip. */
  const [WIRE, DRIFT] = [50, 176];
  const [showsClock, showsSag] = $derived([state.fault !== 'sag', state.fault !== 'clock']);
  const middle = $derived(showsClock ? 312 : 168);
  const [PX_PER_BIT_OF_DRIFT, REACH] = [44, 46];
  const cell = $derived(width / data.bits.length);
  const colour = $derived(state.coded ? 'code' : 'payload');
  const longest = $derived(data.misread[0] ?? data.runs.find(({ run }) => run.length === data.longest)!);
  const driftAt = (drift: number): number => DRIFT + clamp(drift * PX_PER_BIT_OF_DRIFT, -REACH, REACH);
</script>

<Svg
  {width}
  height={showsSag ? middle + 54 : DRIFT + 52}
  label="A run of zeros on the wire, and what the receiver makes of it"
>
  <Label
    x={0}
    y={9}
    text={showsClock ? 'The wire, with a dot where the receiver reads it' : 'The signal on the wire'}
    bold
  />
  {#each { length: data.bits.length / 2 }, pair}
    <rect x={2 * pair * cell} y={WIRE - 28} width={cell} height="56" fill={paint('rule')} opacity="0.55" />
  {/each}
  <Trace points={waveform(data.bits, 0, cell, WIRE, 18)} {colour} />
  {#if showsClock}
    <path
      d="M{longest.start * cell},{WIRE + 31}v4h{longest.run.length * cell}v-4"
      fill="none"
      stroke={paint('muted')}
    />
    <Label
      x={clamp((longest.start + longest.run.length / 2) * cell, 52, width - 52)}
      y={WIRE + 46}
      text="{longest.run.length} sent, {longest.samples.length} read"
      anchor="middle"
      bold={data.misread.length > 0}
    />

    <Label x={0} y={DRIFT - 56} text="How far each reading is from the middle of its bit" bold />
    <rect y={driftAt(-0.5)} {width} height={PX_PER_BIT_OF_DRIFT} fill={paint('wash')} />
    {#each ['early', 'late'] as side, index (side)}
      <path d="M0,{driftAt(index - 0.5)}H{width}" stroke={paint('muted')} />
      <Label x={0} y={driftAt(index - 0.5) + (index ? 10 : -10)} text="half a bit {side}" size={12} colour="muted" />
    {/each}
    {#each data.runs as { start, run, samples } (start)}
      {#each samples as { at, drift } (at)}
        {const isWrong = $derived(Math.abs(drift) > 0.5)}
        {#each [WIRE + (run[0] === '1' ? -18 : 18), driftAt(drift)] as cy, strip (strip)}
          <circle
            cx={at * cell}
            {cy}
            r={Math.min(3.5, cell / 2.8)}
            fill={paint(isWrong ? 'paper' : 'ink')}
            stroke={paint('ink')}
          />
        {/each}
      {/each}
    {/each}
  {/if}

  {#if showsSag}
    <Label x={0} y={middle - 68} text="The same signal behind the receiver's capacitor" bold />
    <path d="M0,{middle}H{width}" stroke={paint('muted')} />
    <Trace
      points={data.levels.flatMap((ends, bit) =>
        ends.map((level, end): Point => [(bit + end) * cell, middle - 28 * level]),
      )}
      {colour}
    />
    <Label x={0} y={middle + 46} text="Above the line reads as 1, and below it as 0." size={12} colour="muted" />
  {/if}
</Svg>

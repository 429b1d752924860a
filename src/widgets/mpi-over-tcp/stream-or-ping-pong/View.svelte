<script lang="ts">
  import { rateAxis, sizeAxis } from '../../../charts/axis.ts';
  import Code from '../../../charts/Code.svelte';
  import Columns from '../../../charts/Columns.svelte';
  import Handle from '../../../charts/Handle.svelte';
  import Player from '../../../charts/Player.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import { ratePoints } from '../../../charts/points.ts';
  import { formatRate, formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import Ladder from '../Ladder.svelte';
  import figure, { MICROS_SHOWN, SIZES, STOPS } from './figure.ts';
  import { PING_PONG, STREAM } from './programs.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const tests = $derived([
    { label: 'Stream', colour: 'ink', ...data.stream },
    { label: 'Ping-pong', colour: 'payload', ...data.pingPong },
  ] as const);
</script>

<Player length={MICROS_SHOWN} rest={0.3} seconds={10} format={(micros) => formatTime(micros / 1e6)}>
  {#snippet children(moment)}
    {#each tests as { label, rate, messages } (label)}
      <Ladder {width} {messages} {moment} title={label} text={formatRate(rate)} length={MICROS_SHOWN} depth={36} />
    {/each}
    <Columns {width}>
      {#snippet first(width)}<Code listings={[STREAM]} trace={data.stream.trace} {moment} {width} />{/snippet}
      {#snippet second(width)}<Code listings={[PING_PONG]} trace={data.pingPong.trace} {moment} {width} />{/snippet}
    </Columns>
  {/snippet}
</Player>
<Plot
  {width}
  height={204}
  x={sizeAxis(SIZES[0], SIZES.at(-1)!)}
  y={rateAxis(1500e6, 'Goodput')}
  curves={tests.map(({ label, colour, curve }) => ({ label, colour, points: ratePoints(curve) }))}
>
  <Handle value={data.size} stops={STOPS} label="size" onmove={(size) => change({ size })} />
</Plot>

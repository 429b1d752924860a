<script lang="ts">
  import { rateAxis, sizeAxis } from '../../../charts/axis.ts';
  import Handle from '../../../charts/Handle.svelte';
  import Note from '../../../charts/Note.svelte';
  import Player from '../../../charts/Player.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import Rule from '../../../charts/Rule.svelte';
  import { formatRate, formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { reported } from '../chelsio.ts';
  import Ladder from '../Ladder.svelte';
  import Buffer from './Buffer.svelte';
  import figure, { BUFFERS } from './figure.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const { packets, pauses, stays, slots, firstTrip, roundTrip, buffer, curve, product, most } = $derived(data);

  const ROUND_TRIPS_SHOWN = 4;
  const length = $derived(Math.round(ROUND_TRIPS_SHOWN * roundTrip * 1e6));
  /** At rest the first acknowledgement has nearly come, so a buffer that is too small is full. */
  const rest = $derived((0.82 * firstTrip[1]) / length);
  const [before, after] = ['iperf-untuned', 'iperf'].map(reported);
</script>

<Player {length} {rest} seconds={16} steps={80} format={(micros) => formatTime(micros / 1e6)}>
  {#snippet children(moment)}
    <Buffer {stays} {slots} {moment} {width} />
    <Ladder
      {width}
      {packets}
      {pauses}
      {length}
      {moment}
      roundTrip={firstTrip}
      title="Sender above, receiver below"
      text="round trip {formatTime(roundTrip)}"
      depth={64}
    />
  {/snippet}
</Player>
<Plot
  {width}
  height={216}
  x={sizeAxis(BUFFERS[0], BUFFERS.at(-1)!, 'Socket buffer')}
  y={rateAxis(1500e6, 'Goodput')}
  curves={[{ label: '', colour: 'payload', points: curve }]}
>
  {#snippet behind()}
    <Rule y={after} label="after tuning: {formatRate(after)}" side="end" />
    <Rule y={before} label="before tuning: {formatRate(before)}" side="end" below />
  {/snippet}
  <Handle value={buffer} stops={BUFFERS} label="buffer" onmove={(moved) => change({ 'tcp.window': moved })} />
  <Note at={[product, most]} text="rate × round trip" dx={52} dy={18} />
</Plot>

<script lang="ts">
  import { rateAxis, sizeAxis } from '../../../charts/axis.ts';
  import Handle from '../../../charts/Handle.svelte';
  import Note from '../../../charts/Note.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import Rule from '../../../charts/Rule.svelte';
  import { formatRate, formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { reported } from '../chelsio.ts';
  import Ladder from '../Ladder.svelte';
  import figure, { BUFFERS } from './figure.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const { packets, pauses, roundTrip, buffer, curve, product, most } = $derived(data);

  const ROUND_TRIPS_SHOWN = 4;
  const [before, after] = ['iperf-untuned', 'iperf'].map(reported);
</script>

<Ladder
  {width}
  {packets}
  {pauses}
  roundTrip={data.firstTrip}
  title="Sender above, receiver below"
  text="round trip {formatTime(roundTrip)}"
  length={Math.round(ROUND_TRIPS_SHOWN * roundTrip * 1e6)}
  depth={90}
/>
<Plot
  {width}
  height={240}
  x={sizeAxis(BUFFERS[0], BUFFERS.at(-1)!, 'Socket buffer')}
  y={rateAxis(1500e6, 'Goodput')}
  curves={[{ label: '', colour: 'payload', points: curve }]}
>
  {#snippet behind()}
    <Rule y={after} label="measured after tuning: {formatRate(after)}" side="end" />
    <Rule y={before} label="before tuning: {formatRate(before)}" side="end" below />
  {/snippet}
  <Handle value={buffer} stops={BUFFERS} label="buffer" onmove={(moved) => change({ 'tcp.window': moved })} />
  <Note at={[product, most]} text="rate × round trip" dx={50} dy={22} />
</Plot>

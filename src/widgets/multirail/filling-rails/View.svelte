<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import Code from '../../../charts/Code.svelte';
  import Player from '../../../charts/Player.svelte';
  import type { ViewProps } from '../../figure.ts';
  import { formatMicros } from '../rails.ts';
  import Trains from '../Trains.svelte';
  import type figure from './figure.ts';
  import { listingOf } from './listings.ts';

  const { state, data, width }: ViewProps<typeof figure> = $props();
  const { one, two, sendTimes, label } = $derived(data);
  const listing = $derived(listingOf(state.traffic, sendTimes, two.rails[0][0].start));
</script>

<Player length={two.micros} rest={0.4} format={formatMicros}>
  {#snippet children(now)}
    <Trains delivery={two} policy={state.policy} traffic={state.traffic} {sendTimes} {now} {width} />
    <Code listings={[listing]} moment={now} {width} />
  {/snippet}
</Player>
<Bars
  {width}
  label="The time until the last message arrives"
  thickness={10}
  most={Math.max(one.micros, two.micros)}
  bars={[
    { label: 'One rail', text: one.time, parts: [{ value: one.micros, colour: 'waiting' }] },
    { label, text: two.time, parts: [{ value: two.micros, colour: 'payload' }] },
  ]}
/>

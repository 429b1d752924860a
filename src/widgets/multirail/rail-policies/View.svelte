<script lang="ts">
  import { roundUp } from '../../../charts/axis.ts';
  import Bars from '../../../charts/Bars.svelte';
  import Columns from '../../../charts/Columns.svelte';
  import Player from '../../../charts/Player.svelte';
  import type { ViewProps } from '../../figure.ts';
  import { formatMicros } from '../rails.ts';
  import Trains from '../Trains.svelte';
  import type figure from './figure.ts';

  const { state, data, width }: ViewProps<typeof figure> = $props();
  const { policies, chosen } = $derived(data);
  /** About how many µs that takes. It holds the bars' scale still when the traffic changes. */
  const FOUR_ON_ONE_RAIL = 1100;
</script>

<Player length={chosen.micros} rest={0.4} format={formatMicros}>
  {#snippet children(now)}
    <Trains delivery={chosen} policy={state.policy} traffic={state.traffic} {now} {width} />
  {/snippet}
</Player>

{#snippet times(room: number, from: number)}
  <Bars
    width={room}
    label="The time under each policy"
    thickness={10}
    most={roundUp(Math.max(FOUR_ON_ONE_RAIL, ...policies.map(({ micros }) => micros)))}
    bars={policies.slice(from, from + 3).map(({ id, label, micros, time }) => ({
      label,
      text: time,
      parts: [{ value: micros, colour: id === chosen.id ? 'payload' : 'waiting' }],
    }))}
  />
{/snippet}
<Columns {width}>
  {#snippet first(room)}{@render times(room, 0)}{/snippet}
  {#snippet second(room)}{@render times(room, 3)}{/snippet}
</Columns>

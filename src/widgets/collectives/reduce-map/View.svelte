<script lang="ts">
  import Columns from '../../../charts/Columns.svelte';
  import type { ViewProps } from '../../figure.ts';
  import Chart from './Chart.svelte';
  import type figure from './figure.ts';
  import Times from './Times.svelte';

  const { state, data, width, change }: ViewProps<typeof figure> = $props();
  const { bytes, chosen, other, fastest } = $derived(data.picked);
</script>

<Columns {width}>
  {#snippet first(room)}<Chart {...data} width={room} show="rule" onpick={change} />{/snippet}
  {#snippet second(room)}<Chart {...data} width={room} show="cost" onpick={change} />{/snippet}
</Columns>
<Times
  {width}
  {bytes}
  rivals={[
    ['Picked: ', chosen],
    [state.mended ? 'Slip: ' : 'Mended: ', other],
    ['Fastest: ', fastest],
  ]}
/>

<script lang="ts">
  import { sizeAxis } from '../../../charts/axis.ts';
  import Plot from '../../../charts/Plot.svelte';
  import Rule from '../../../charts/Rule.svelte';
  import type { ViewProps } from '../../figure.ts';
  import { ceilingOf, GBPS, gbpsAxis } from '../bus.ts';
  import Cursor from '../../../charts/Cursor.svelte';
  import Strip from '../Strip.svelte';
  import figure, { PAYLOADS } from './figure.ts';

  const { state, data, width }: ViewProps<typeof figure> = $props();
  const payload = $derived(state.settings['pcie.maxPayload']!);
  const ceiling = $derived(ceilingOf(data.chosen[0], 'code') / GBPS);
</script>

{#each data.transfers as transfer, way (way)}<Strip {transfer} room={2740} {width} />{/each}
<Plot
  {width}
  height={250}
  x={sizeAxis(PAYLOADS[0], PAYLOADS.at(-1)!, 'Max Payload Size')}
  y={gbpsAxis((11 / 16) * ceiling, ceiling)}
  curves={['Reads', 'Writes'].map((label, way) => ({
    label,
    colour: way ? 'ink' : 'payload',
    points: data.rows.map((row) => [row[0], row[way + 1]]),
  }))}
>
  <Rule y={ceiling} label="the slot's data rate" colour="bus" />
  {#if PAYLOADS.includes(payload)}<Cursor at={payload} />{/if}
</Plot>

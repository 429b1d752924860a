<script lang="ts">
  import Columns from '../../../charts/Columns.svelte';
  import { ratePoints } from '../../../charts/points.ts';
  import type { ViewProps } from '../../figure.ts';
  import { WITHIN } from '../cliff.ts';
  import CliffPlot from '../CliffPlot.svelte';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const [between, within] = $derived(
    data.map(({ results }) => {
      const points = ratePoints(results);
      return { tied: points, curves: [{ label: '', colour: 'payload' as const, points }] };
    }),
  );
  /** One above the other, both must fit a phone's dock. */
  const heightIn = (room: number): number => (room === width ? 185 : 270);
</script>

<Columns {width}>
  {#snippet first(room)}<CliffPlot width={room} height={heightIn(room)} {...between} />{/snippet}
  {#snippet second(room)}<CliffPlot
      width={room}
      height={heightIn(room)}
      {...within}
      series={WITHIN}
      rates={[9e8, 16e8]}
    />{/snippet}
</Columns>

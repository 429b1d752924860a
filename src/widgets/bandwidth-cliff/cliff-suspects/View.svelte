<script lang="ts">
  import Columns from '../../../charts/Columns.svelte';
  import { ratePoints } from '../../../charts/points.ts';
  import type { ViewProps } from '../../figure.ts';
  import { WITHIN } from '../cliff.ts';
  import CliffPlot from '../CliffPlot.svelte';
  import type figure from './figure.ts';
  import Route from './Route.svelte';

  const { state, data, width }: ViewProps<typeof figure> = $props();
  const [between, within] = $derived(
    data.map(({ results }) => {
      const points = ratePoints(results);
      return { tied: points, curves: [{ label: '', colour: 'payload' as const, points }] };
    }),
  );
  /** One above the other, both must fit a phone's dock. */
  const heightIn = (room: number): number => (room === width ? 165 : 250);
</script>

<Columns {width}>
  {#snippet first(room)}
    <Route
      width={room}
      stops={[
        ['memory', state.registration && 'pinning'],
        ['bus', state.bus && 'slow'],
        ['adapter', state.translation && 'its cache'],
        ['link', state.eager && 'handshake'],
      ]}
    />
    <CliffPlot width={room} height={heightIn(room)} {...between} />
  {/snippet}
  {#snippet second(room)}
    <Route
      width={room}
      stops={[
        ['memory', false],
        ['core', state.cpuCache && 'its cache'],
        ['memory', false],
      ]}
    />
    <CliffPlot width={room} height={heightIn(room)} {...within} series={WITHIN} rates={[9e8, 16e8]} />
  {/snippet}
</Columns>

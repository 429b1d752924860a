<script lang="ts">
  import { BOTTLENECK_LOOKS } from '../../../charts/layers.ts';
  import Note from '../../../charts/Note.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import { nearest } from '../../../charts/pointer.ts';
  import { measuredPoints, ratePoints } from '../../../charts/points.ts';
  import Rule from '../../../charts/Rule.svelte';
  import { OSU_SIZES, stepOf } from '../../../sim/index.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { AXES, SERIES } from './figure.ts';

  const { data, width, guess, change }: ViewProps<typeof figure> = $props();
  const { chosen, results } = $derived(data);
  const signalling = $derived(stepOf(chosen.ledger, 'signalling')!);
  const code = $derived(stepOf(chosen.ledger, 'code')!);
</script>

<Plot
  {width}
  {...AXES}
  onpoint={(bytes) => change({ size: nearest(OSU_SIZES, bytes) })}
  curves={[
    { label: 'Your sketch', colour: 'muted', dashed: true, points: Array.isArray(guess) ? guess : undefined },
    { label: 'Simulated', colour: 'payload', points: ratePoints(results) },
    { label: 'Measured', colour: 'ink', dots: measuredPoints(SERIES.points) },
  ]}
>
  {#snippet behind()}
    <Rule y={signalling.remaining} label="On the box: 10 Gb/s" />
    <Rule y={code.remaining} label="After the line code: 8 Gb/s" colour="code" />
  {/snippet}
  <Note
    at={[chosen.bytes, chosen.bytesPerSecond]}
    text="held back by {BOTTLENECK_LOOKS[chosen.bottleneck].label}"
    dx={chosen.bytesPerSecond > 450e6 ? 50 : -55}
    dy={chosen.bytesPerSecond > 450e6 ? 40 : -80}
  />
</Plot>

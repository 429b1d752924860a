<script lang="ts">
  import { type Axis, type Point, rateAxis, sizeAxis } from '../../../charts/axis.ts';
  import Plot from '../../../charts/Plot.svelte';
  import { clamp } from '../../../charts/text.ts';
  import { MiB } from '../../../units.ts';
  import { signedPercent } from '../../evidence.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { points } = $derived(data.shown);

  const x = sizeAxis(1, 4 * MiB);
  const errorAxis: Axis = {
    label: 'Error, cut off at 30%',
    domain: [-0.3, 0.3],
    ticks: [-0.3, 0, 0.3],
    format: (error) => (error === 0 ? '0' : signedPercent(error)),
  };
  const errors = $derived(points.map(({ bytes, error }): Point => [bytes, clamp(error, -0.3, 0.3)]));
</script>

<Plot
  {width}
  height={270}
  {x}
  y={rateAxis(1600e6)}
  curves={[
    { label: 'Simulated', colour: 'payload', points: points.map(({ bytes, simulated }): Point => [bytes, simulated]) },
    { label: 'Measured', colour: 'ink', dots: points.map(({ bytes, measured }): Point => [bytes, measured]) },
  ]}
/>
<Plot {width} height={172} {x} y={errorAxis} curves={[{ label: 'Simulated', colour: 'payload', points: errors }]} />

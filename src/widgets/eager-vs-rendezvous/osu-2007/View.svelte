<script lang="ts">
  import { max } from 'd3-array';
  import { type Axis, type Point, roundUp, sizeAxis } from '../../../charts/axis.ts';
  import Handle from '../../../charts/Handle.svelte';
  import Note from '../../../charts/Note.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import { formatBytes } from '../../../units.ts';
  import { signedPercent } from '../../evidence.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { LIMITS, NEAR_THE_LIMIT, openingOf } from './figure.ts';
  import Pairs from './Pairs.svelte';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const { sweeps, gaps, limit } = $derived(data);

  const gapAxis: Axis = $derived({
    label: 'How far RGET is ahead of RPUT',
    domain: [
      -0.025,
      Math.max(
        0.1,
        roundUp(
          1.2 *
            Math.max(
              0.01,
              max(gaps, (gap) => gap.simulated)!,
            ),
        ),
      ),
    ],
    format: (share) => (share === 0 ? '0' : signedPercent(share)),
  });
  const opening = $derived(openingOf(gaps, 'measured')!);
</script>

<Pairs {width} rget={sweeps[0].points} rput={sweeps[1].points} />
<Plot
  {width}
  height={250}
  x={sizeAxis(...NEAR_THE_LIMIT)}
  y={gapAxis}
  curves={[
    { label: 'Simulated', colour: 'payload', points: gaps.map(({ bytes, simulated }): Point => [bytes, simulated]) },
    { label: 'Measured', colour: 'ink', dots: gaps.map(({ bytes, measured }): Point => [bytes, measured]) },
  ]}
>
  <Note at={[opening.bytes, opening.measured]} text="they part here" dx={62} dy={-16} />
  <Handle
    value={limit}
    stops={LIMITS}
    label="eager limit {formatBytes(limit)}"
    onmove={(to) => change({ 'mpi.eagerLimit': to })}
  />
</Plot>

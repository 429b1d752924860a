<script lang="ts">
  import { rateAxis, roundUp, sizeAxis, timeAxis } from '../../../charts/axis.ts';
  import Plot from '../../../charts/Plot.svelte';
  import { measuredPoints, ratePoints, timePoints } from '../../../charts/points.ts';
  import Rule from '../../../charts/Rule.svelte';
  import { stepOf } from '../../../sim/index.ts';
  import { formatRate } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { results, points, quantity } = $derived(data);
  const isTime = $derived(quantity === 'seconds');
  const values = $derived([...results.map((result) => result[quantity]), ...points.map((point) => point.value)]);
  const dataRate = $derived(stepOf(results.at(-1)!.ledger, 'code')?.remaining);
  const decades = $derived(values.map(Math.log10));
  const y = $derived(
    isTime
      ? timeAxis(10 ** Math.floor(Math.min(...decades)), 10 ** Math.ceil(Math.max(...decades)))
      : rateAxis(roundUp(1.05 * Math.max(dataRate ?? 0, ...values))),
  );
</script>

<Plot
  {width}
  height={330}
  x={sizeAxis(results[0].bytes, results.at(-1)!.bytes)}
  {y}
  curves={[
    { label: 'Simulated', colour: 'payload', points: (isTime ? timePoints : ratePoints)(results) },
    { label: 'Measured', colour: 'ink', dots: measuredPoints(points) },
  ]}
>
  {#if dataRate && !isTime}<Rule y={dataRate} label="Data rate, {formatRate(dataRate)}" />{/if}
</Plot>

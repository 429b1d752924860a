<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import { ratePoints } from '../../../charts/points.ts';
  import { formatBytes } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { PAGE_BYTES, SIZES } from '../cliff.ts';
  import CliffPlot from '../CliffPlot.svelte';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const theories = $derived([
    { label: 'If bytes run out', colour: 'waiting', weight: 5, results: data.bytes, page: PAGE_BYTES },
    { label: 'If pages run out', colour: 'adapter', weight: 2, results: data.pages, page: data.page },
  ] as const);
</script>

<Bars
  {width}
  label="How much of the largest message fits"
  most={SIZES.at(-1)!}
  thickness={14}
  bars={theories.map(({ label, colour, page }) => ({
    label,
    text: `room for ${formatBytes(data.entries * page)}`,
    parts: [{ value: data.entries * page, colour }],
  }))}
/>
<CliffPlot {width} curves={theories.map((theory) => ({ ...theory, points: ratePoints(theory.results) }))} />

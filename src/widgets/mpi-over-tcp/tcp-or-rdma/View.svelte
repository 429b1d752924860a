<script lang="ts">
  import { max } from 'd3-array';
  import { sizeAxis, timeAxis } from '../../../charts/axis.ts';
  import Bars from '../../../charts/Bars.svelte';
  import Handle from '../../../charts/Handle.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { SIZES } from './figure.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();

  const LOOKS = [
    { label: 'link', colour: 'payload' },
    { label: 'cores', colour: 'cpu' },
    { label: 'adapters and waiting', colour: 'waiting' },
  ] as const;
  const bars = $derived(
    data.ways.map(({ label, seconds, micros: { link, cores, rest }, measured }) => ({
      label,
      text: measured ? `● ${formatTime(measured)}` : formatTime(seconds),
      parts: [link, cores, rest].map((micros, part) => ({ ...LOOKS[part], value: micros / 1e6 })),
      measured,
    })),
  );
  const most = $derived(1.05 * max(data.ways, ({ seconds, measured = 0 }) => Math.max(seconds, measured))!);
</script>

<Bars {width} {bars} {most} label="Where one message's time goes" thickness={28} />
<Legend {width} keys={[...LOOKS, { label: 'measured', colour: 'ink', mark: 'dot' }]} />
<Plot
  {width}
  height={260}
  x={sizeAxis(SIZES[0], SIZES.at(-1)!)}
  y={timeAxis(1e-6, 1e-2)}
  curves={data.ways.map(({ label, points, dots }, way) => ({ label, points, dots, colour: way ? 'payload' : 'ink' }))}
>
  <Handle value={data.size} stops={SIZES} label="size" onmove={(size) => change({ size })} />
</Plot>

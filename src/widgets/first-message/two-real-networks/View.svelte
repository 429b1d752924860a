<script lang="ts">
  import { type Point, sizeAxis, timeAxis } from '../../../charts/axis.ts';
  import Bars from '../../../charts/Bars.svelte';
  import Handle from '../../../charts/Handle.svelte';
  import Note from '../../../charts/Note.svelte';
  import Plot from '../../../charts/Plot.svelte';
  import { formatTime, KiB } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { type default as figure, SIZES } from './figure.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const { networks } = $derived(data);

  const COLOURS = ['ink', 'payload'] as const;
  const bars = $derived(
    networks.map(({ label, chosen: { measured } }, index) => ({
      label,
      text: formatTime(measured),
      parts: [{ value: measured, colour: COLOURS[index] }],
    })),
  );
  const curves = $derived(
    networks.map(({ label, points }, index) => ({
      label,
      colour: COLOURS[index],
      points: points.map(({ bytes, simulated }): Point => [bytes, simulated]),
      dots: points.map(({ bytes, measured }): Point => [bytes, measured]),
    })),
  );
  const most = $derived(Math.max(...networks.map(({ chosen }) => chosen.measured)));
  const earlyDot = (size: number): Point => curves[0].dots[SIZES.indexOf(size)];
</script>

<Bars {width} {bars} {most} label="The measured time of one message on each network" thickness={14} />
<Plot {width} height={280} x={sizeAxis(SIZES[0], SIZES.at(-1)!)} y={timeAxis(1e-6, 1e-2)} {curves}>
  <Handle value={data.size} stops={SIZES} label="size" onmove={(size) => change({ size })} />
  <Note at={earlyDot(128)} text="fixed cost" dy={-36} />
  <Note at={earlyDot(256 * KiB)} text="size ÷ bandwidth" dx={-60} dy={-24} />
</Plot>

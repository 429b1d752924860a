<script lang="ts">
  import { range } from 'd3-array';
  import type { Axis, Point } from '../../../charts/axis.ts';
  import Bars, { type Bar } from '../../../charts/Bars.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Plot from '../../../charts/Plot.svelte';
  import { formatBytes, formatNumber, formatTime, MiB } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { MEASURED } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { sizes, perMessage } = $derived(data);

  const LOOKS = [
    { label: "TCP's time", colour: 'payload' },
    { label: 'per message', colour: 'muted' },
    { label: 'per byte', colour: 'cpu' },
  ] as const;
  const x: Axis = {
    label: 'Message size, MiB',
    domain: [0, 160 * MiB],
    ticks: range(0, 161 * MiB, 20 * MiB),
    format: (bytes) => formatNumber(bytes / MiB),
  };
  const y: Axis = {
    label: "MPI's extra time, ms",
    domain: [0, 0.06],
    format: (seconds) => formatNumber(seconds * 1e3),
  };

  const ends = $derived([sizes[0], sizes.at(-1)!]);
  /** In units of TCP's time, so that each cost shows as a share of it. */
  const bars: Bar[] = $derived(
    ends.map(({ measured, measured: { tcp }, extra }) => ({
      label: `One message of ${formatBytes(measured.bytes)}`,
      text: `${formatTime(tcp)} + ${formatTime(extra)}`,
      parts: [tcp, perMessage, extra - perMessage].map((time, part) => ({ ...LOOKS[part], value: time / tcp })),
      measured: 1 + measured.extra / tcp,
    })),
  );
  const most = $derived(Math.max(1.6, ...ends.map(({ measured, extra }) => 1 + extra / measured.tcp)));
  const points: Point[] = $derived([
    [0, perMessage],
    [ends[1].measured.bytes, ends[1].extra],
  ]);
  const dots = MEASURED.map(({ bytes, extra }): Point => [bytes, extra]);
</script>

<Bars {width} {bars} {most} label="MPI's time for one message" thickness={24} />
<Legend {width} keys={[...LOOKS, { label: 'MPI, measured', colour: 'ink', mark: 'dot' }]} />
<Plot
  {width}
  height={240}
  {x}
  {y}
  curves={[
    { label: '', colour: 'cpu', points },
    { label: '', colour: 'ink', dots },
  ]}
>
  {#snippet behind({ y, left, right, top, bottom })}
    {const box = $derived([left, top, right - left, bottom - top])}
    <svg x={left} y={top} width={box[2]} height={box[3]} viewBox={box.join(' ')}>
      <path d="M{left},{bottom}V{y(perMessage)}H{right}V{bottom}z" fill={paint('muted')} opacity="0.25" />
      <path d="M{left},{y(perMessage)}H{right}V{y(ends[1].extra)}z" fill={paint('cpu')} opacity="0.15" />
    </svg>
  {/snippet}
</Plot>

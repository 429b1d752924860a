<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import Icon from '../../../charts/Icon.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import { pressable } from '../../../charts/pointer.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { NARROW } from '../../../charts/text.ts';
  import { formatBytes } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { BETWEEN, inMicros, SIZES } from '../cliff.ts';
  import { NAMES } from '../suspects.ts';
  import figure, { LINEUP } from './figure.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const { suspect, lines, edge, floor } = $derived(data);

  const LOOKS = {
    eager: { part: 'link', colour: 'waiting', cost: 'handshake' },
    registration: { part: 'memory', colour: 'cpu', cost: 'pinning' },
    bus: { part: 'bus', colour: 'bus', cost: 'slower bus' },
    cpuCache: { part: 'core', colour: 'cpu', cost: 'copying' },
  } as const;
  const TICKS = [400, 600, 800];
  const GAP = 8;

  const columns = $derived(width < NARROW + 100 ? 2 : 4);
  const [across, down] = $derived([(width - 2 - GAP * (columns - 1)) / columns, columns === 2 ? 122 : 210]);
  const x = (index: number): number => 34 + (index / (SIZES.length - 1)) * (across - 46);
  const y = (rate: number): number => down - 24 - ((rate - 320e6) / 560e6) * (down - 54);
</script>

<Svg {width} height={(4 / columns) * (down + GAP) + 22} label="The curve that each suspect would leave" interactive>
  <Label x={0} y={9} text="Bandwidth in MB/s, by message size" bold />
  {#each LINEUP as name, place (name)}
    {const chosen = $derived(name === suspect)}
    <g
      {...pressable(NAMES[name], () => change({ suspect: name }))}
      transform="translate({1 + (place % columns) * (across + GAP)},{24 + Math.floor(place / columns) * (down + GAP)})"
    >
      <rect
        width={across}
        height={down}
        rx="6"
        fill={paint('paper')}
        stroke={paint(chosen ? 'ink' : 'rule')}
        stroke-width={chosen ? 2 : 1}
      />
      <Icon part={LOOKS[name].part} x={19} y={17} size={24} />
      <Label x={36} y={17} text={NAMES[name]} size={12} bold={chosen} />
      {#each TICKS as tick (tick)}
        <path d="M32,{y(tick * 1e6)}H{across - 8}" stroke={paint('rule')} />
        <Label x={27} y={y(tick * 1e6)} text={String(tick)} anchor="end" size={11} colour="muted" />
      {/each}
      <path
        d="M{lines[place].map((rate, index) => [x(index), y(rate)]).join('L')}"
        fill="none"
        stroke={paint('payload')}
        stroke-width="2.5"
      />
      {#each BETWEEN.points as { value }, index (index)}
        <circle cx={x(index)} cy={y(value)} r="3.5" stroke={paint('paper')} />
      {/each}
      <Label x={20} y={down - 12} text={formatBytes(SIZES[0])} size={11} colour="muted" />
      <Label x={across - 6} y={down - 12} text={formatBytes(SIZES.at(-1)!)} anchor="end" size={11} colour="muted" />
    </g>
  {/each}
</Svg>
<Bars
  {width}
  label="The time for each 4 KiB under the chosen suspect"
  most={7}
  bars={[edge, floor].map(({ bytes, time, added, measured }, row) => ({
    label: `4 KiB ${row ? 'on the floor' : 'at the edge'}, in ${formatBytes(bytes)}`,
    text: inMicros(time),
    measured,
    parts: [
      { value: time - added, colour: 'payload' },
      { value: added, colour: LOOKS[suspect].colour, label: LOOKS[suspect].cost },
    ],
  }))}
/>

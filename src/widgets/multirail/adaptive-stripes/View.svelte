<script lang="ts">
  import { roundUp } from '../../../charts/axis.ts';
  import Label from '../../../charts/Label.svelte';
  import Legend, { type Key } from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatPercent, MiB } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { formatMicros } from '../rails.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const LEFT = 18;
  const cut = $derived(0.42 * width - LEFT);
  const clock = $derived(LEFT + cut + 16);
  /** An even split takes this long, so the scale is the same for every policy. */
  const most = $derived(roundUp((0.55e6 * MiB) / data.alone / data.speed));
  const x = (micros: number): number => (micros / most) * (width - clock - 62);
  const keys: Key[] = [
    { label: 'rail 1', colour: 'payload' },
    { label: 'rail 2', colour: 'payload', mark: 'pale' },
  ];
</script>

<Svg {width} height={278} label="Where each message was cut, and the time on each rail">
  <Label x={LEFT} y={9} text="The cut" bold />
  <Label x={clock} y={9} text="Time on each rail" bold />
  {#each data.messages as { share, micros, seconds }, row (row)}
    <g transform="translate(0,{26 + 32 * row})" fill={paint('payload')}>
      <Label x={0} y={12} text={`${row + 1}`} colour="muted" />
      {#each micros as time, rail (rail)}
        <g opacity={rail ? 0.4 : 1}>
          <rect x={LEFT + rail * (share * cut + 2)} width={(rail ? 1 - share : share) * cut} height="24" />
          <rect x={clock} y={13 * rail} width={x(time)} height="11" />
        </g>
      {/each}
      <Label x={LEFT + 6} y={12} text={formatPercent(share)} on="payload" />
      <Label x={clock + x(seconds * 1e6) + 6} y={12} text={formatMicros(seconds * 1e6)} size={12} />
    </g>
  {/each}
</Svg>
<Legend {keys} {width} />

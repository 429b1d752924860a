<!-- The two measurements side by side at the sizes round the limit, where dots would cover each other. -->
<script lang="ts">
  import type { Miss } from '../../../analysis/error.ts';
  import Label from '../../../charts/Label.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { doublings, formatBytes, formatNumber, KiB } from '../../../units.ts';

  const { rget, rput, width }: { rget: Miss[]; rput: Miss[]; width: number } = $props();

  const SIZES = doublings(4 * KiB, 32 * KiB);
  const [BASE, TALLEST, MOST] = [140, 104, 750e6];
  const sweeps = $derived([
    { label: 'RGET', colour: 'ink', points: rget },
    { label: 'RPUT', colour: 'waiting', points: rput },
  ] as const);
  const room = $derived(width / SIZES.length);
  const bar = $derived(Math.min(44, 0.4 * room));
</script>

<Svg {width} height={BASE + 22} label="The measured bandwidth with RGET and with RPUT, at four sizes">
  <Label x={0} y={9} text="Measured bandwidth, MB/s" bold />
  {#each SIZES as size, place (size)}
    {const middle = $derived((place + 0.5) * room)}
    {#each sweeps as { label, colour, points }, side (label)}
      {const { measured } = $derived(points.find(({ bytes }) => bytes === size)!)}
      {const [x, height] = $derived([middle + (side - 1) * bar, (TALLEST * measured) / MOST])}
      <rect x={x + 1} y={BASE - height} width={bar - 2} {height} fill={paint(colour)} />
      <Label x={x + bar / 2} y={BASE - height - 8} text={formatNumber(measured / 1e6)} anchor="middle" size={12} />
    {/each}
    <Label x={middle} y={BASE + 12} text={formatBytes(size)} anchor="middle" size={12} colour="muted" />
  {/each}
  <path d="M0,{BASE}H{width}" stroke={paint('muted')} />
</Svg>
<Legend {width} keys={sweeps.map(({ label, colour }) => ({ label, colour }))} />

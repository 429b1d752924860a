<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import Ledger from '../../../charts/Ledger.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatPercent } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { result, cores, average } = $derived(data);

  const FULL = 90;
  const y = (load: number): number => 24 + FULL * (1 - load);
  const step = $derived(Math.min(150, (width - 92) / cores.length));
  const right = $derived(step * cores.length);
</script>

<Svg {width} height={132} label="The load on each core">
  <Label x={0} y={9} text="The receiver's cores" bold />
  {#each cores as { load, kernel, program }, core (core)}
    {const column = $derived({ x: core * step + 0.5, width: step * 0.85 })}
    <rect {...column} y={y(1)} height={FULL} fill={paint('wash')} stroke={paint('rule')} />
    <rect {...column} y={y(kernel)} height={FULL * kernel} fill={paint('cpu')} />
    <rect {...column} y={y(load)} height={FULL * Math.max(0, program)} fill={paint('cpu')} opacity="0.4" />
    {#if step > 36}
      <Label x={column.x + column.width / 2} y={125} text={formatPercent(load)} anchor="middle" size={12} />
    {:else if core === 0}
      <Label x={0} y={125} text={formatPercent(load)} size={12} />
    {:else if core === cores.length - 1}
      <Label x={column.x + column.width} y={125} text={formatPercent(load)} anchor="end" size={12} />
    {/if}
  {/each}
  <path d="M0,{y(average)}H{right}" stroke={paint('ink')} stroke-width="1.5" />
  <Label x={right + 5} y={y(average)} text="average {formatPercent(average)}" bold />
</Svg>
<Legend
  {width}
  keys={[
    { label: 'a program, copying', colour: 'cpu', mark: 'pale' },
    { label: 'the kernel, taking packets in', colour: 'cpu' },
  ]}
/>
<Ledger steps={result.ledger} {width} thickness={70} />

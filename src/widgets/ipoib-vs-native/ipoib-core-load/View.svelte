<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatPercent } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { cores, average } = $derived(data);

  const TALL = 130;
  const FULL = 0.99;
  const y = (load: number): number => 24 + TALL * (1 - load);
  const step = $derived(Math.min(150, (width - 92) / cores.length));
  const right = $derived(step * cores.length);
  const wordsFor = (load: number): string => formatPercent(load) + (load > FULL ? ', full' : '');
</script>

<Svg {width} height={TALL + 42} label="The load on each core">
  <Label x={0} y={9} text="The receiver's cores" bold />
  {#each cores as { load, kernel, program }, core (core)}
    {const column = $derived({ x: core * step + 1, width: step * 0.85 })}
    <rect {...column} y={y(1)} height={TALL} fill={paint('wash')} stroke={paint('rule')} />
    <rect {...column} y={y(kernel)} height={TALL * kernel} fill={paint('cpu')} />
    <rect {...column} y={y(load)} height={TALL * Math.max(0, program)} fill={paint('cpu')} opacity="0.4" />
    {#if load > FULL}
      <rect {...column} y={y(1)} height={TALL} fill="none" stroke={paint('ink')} stroke-width="1.5" />
    {/if}
    {#if step > 36}
      <Label
        x={column.x + column.width / 2}
        y={TALL + 35}
        text={step > 70 ? wordsFor(load) : formatPercent(load)}
        anchor="middle"
        size={12}
      />
    {:else if core === 0}
      <Label x={0} y={TALL + 35} text={wordsFor(load)} size={12} />
    {:else if core === cores.length - 1}
      <Label x={column.x + column.width} y={TALL + 35} text={wordsFor(load)} anchor="end" size={12} />
    {/if}
  {/each}
  <path d="M0,{y(average)}H{right}" stroke={paint('ink')} stroke-width="1.5" />
  <Label x={right + 5} y={y(average)} text="average {formatPercent(average)}" bold />
</Svg>
<Legend
  {width}
  keys={[
    { label: 'a program, in recv', colour: 'cpu', mark: 'pale' },
    { label: 'the kernel, taking packets in', colour: 'cpu' },
  ]}
/>

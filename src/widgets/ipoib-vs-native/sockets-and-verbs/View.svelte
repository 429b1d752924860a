<script lang="ts">
  import { roundUp } from '../../../charts/axis.ts';
  import Code from '../../../charts/Code.svelte';
  import Columns from '../../../charts/Columns.svelte';
  import { USE_LOOKS } from '../../../charts/layers.ts';
  import Legend from '../../../charts/Legend.svelte';
  import Player from '../../../charts/Player.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';
  import Header from './Header.svelte';
  import Lanes from './Lanes.svelte';
  import { SOCKETS, VERBS } from './programs.ts';
  import StepList from './StepList.svelte';
  import { stepsOf } from './steps.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { sockets, verbs } = $derived(data);
  const length = $derived(roundUp(1.02e6 * Math.max(sockets.seconds, verbs?.seconds ?? 0)));
  /** At rest, the receiver's kernel has just begun on the first IP packet. */
  const rest = $derived((sockets.stops.kernel[0].start + 0.2) / length);
  const steps = $derived(verbs || sockets.stops.link.length > 1 ? undefined : stepsOf(sockets));
  const KEYS = [USE_LOOKS.software, USE_LOOKS.copy, { label: 'on the link', colour: 'payload' } as const];
</script>

{#snippet socketsCode(width: number, moment: number)}
  <Code listings={SOCKETS} trace={sockets.trace} {moment} {width} />
{/snippet}

<Player {length} {rest} seconds={10} format={(micros) => formatTime(micros / 1e6)}>
  {#snippet children(moment)}
    <Columns {width} share={verbs ? 0.5 : 0.56}>
      {#snippet first(column)}
        <Header width={column} title={sockets.name} says="which connection" lands="a spare buffer" />
        <Lanes journey={sockets} {steps} {length} {moment} width={column} />
        <!-- Stacked, the two timelines stay together, and only the verbs' code follows them. -->
        {#if verbs && column < width}{@render socketsCode(column, moment)}{/if}
        {#if !verbs}<Legend width={column} keys={KEYS} />{/if}
      {/snippet}
      {#snippet second(column)}
        {#if verbs}
          <Header width={column} title={verbs.name} says="buf's address and key" lands="buf itself" />
          <Lanes journey={verbs} {length} {moment} width={column} />
          <Code listings={VERBS} trace={verbs.trace} {moment} width={column} />
        {:else}
          {#if steps}<StepList {steps} {moment} width={column} />{/if}
          {@render socketsCode(column, moment)}
        {/if}
      {/snippet}
    </Columns>
    {#if verbs}<Legend {width} keys={KEYS} />{/if}
  {/snippet}
</Player>

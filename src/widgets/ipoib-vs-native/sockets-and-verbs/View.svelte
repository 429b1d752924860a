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

  const { data, width }: ViewProps<typeof figure> = $props();
  const { sockets, verbs } = $derived(data);
  const length = $derived(roundUp(1.02e6 * Math.max(sockets.seconds, verbs?.seconds ?? 0)));
  /** At rest, the receiver's kernel has just begun on the first IP packet. */
  const rest = $derived((sockets.stops.kernel[0].start + 0.2) / length);
</script>

{#snippet bySockets(width: number, moment: number)}
  <Header {width} title={sockets.name} says="which connection" lands="a spare buffer" />
  <Lanes journey={sockets} {length} {moment} {width} />
{/snippet}

{#snippet socketsCode(width: number, moment: number)}
  <Code listings={SOCKETS} trace={sockets.trace} {moment} {width} />
{/snippet}

<Player {length} {rest} seconds={10} format={(micros) => formatTime(micros / 1e6)}>
  {#snippet children(moment)}
    <Columns {width} share={verbs ? 0.5 : 0.56}>
      {#snippet first(width)}
        {@render bySockets(width, moment)}
        {#if verbs}{@render socketsCode(width, moment)}{/if}
      {/snippet}
      {#snippet second(width)}
        {#if verbs}
          <Header {width} title={verbs.name} says="buf's address and key" lands="buf itself" />
          <Lanes journey={verbs} {length} {moment} {width} />
          <Code listings={VERBS} trace={verbs.trace} {moment} {width} />
        {:else}
          {@render socketsCode(width, moment)}
        {/if}
      {/snippet}
    </Columns>
    <Legend {width} keys={[USE_LOOKS.software, USE_LOOKS.copy, { label: 'on the link', colour: 'payload' }]} />
  {/snippet}
</Player>

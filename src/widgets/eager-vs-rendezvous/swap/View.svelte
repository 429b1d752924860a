<script lang="ts">
  import Code from '../../../charts/Code.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Player from '../../../charts/Player.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import { formatTime, KiB } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import Calls from './Calls.svelte';
  import figure, { SIZES } from './figure.ts';
  import { listingOf } from './programs.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();
  const { inside, calls, flights, length, outcomes } = $derived(data);
  const listings = $derived(calls.map((own, rank) => listingOf(rank, own)));
  const room = $derived(width / SIZES.length);
</script>

<Svg {width} height={70} label="Whether the program finishes, at each size">
  <Label x={0} y={9} text="Does it finish? By size, in KiB" bold />
  {#each outcomes as { bytes, seconds }, place (bytes)}
    {const finishes = $derived(seconds < Infinity)}
    <g
      transform="translate({place * room},22)"
      cursor="pointer"
      role="presentation"
      onclick={() => change({ size: bytes })}
    >
      <rect
        x="1.5"
        width={room - 3}
        height="42"
        rx="5"
        fill={paint(finishes ? 'wash' : 'waiting')}
        fill-opacity={finishes ? 1 : 0.5}
        stroke={bytes === data.bytes ? paint('ink') : undefined}
        stroke-width="2"
      />
      <Label x={room / 2} y={13} text={`${bytes / KiB}`} anchor="middle" bold />
      <Label x={room / 2} y={30} text={finishes ? 'yes' : 'no'} anchor="middle" size={12} />
    </g>
  {/each}
</Svg>
<Player {length} format={formatTime}>
  {#snippet children(seconds)}
    <Calls {calls} flights={inside ? flights : undefined} {length} moment={seconds * 1e6} {width} />
    <Code {listings} moment={seconds * 1e6} {width} />
  {/snippet}
</Player>

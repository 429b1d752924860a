<script lang="ts">
  import { range } from 'd3-array';
  import Bars from '../../../charts/Bars.svelte';
  import Columns from '../../../charts/Columns.svelte';
  import Icon from '../../../charts/Icon.svelte';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Svg from '../../../charts/Svg.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import Track from '../Track.svelte';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const [END, TINY] = [32, 8];
</script>

{#snippet tiny(middle: number)}
  <rect x={middle - TINY / 2} y="-9" width={TINY} height="18" fill={paint('payload')} />
{/snippet}

{#each data as { id, label, seconds } (id)}
  <Columns {width} share={0.58}>
    {#snippet first(room)}
      <Svg width={room} height={92} label="{label} on two rails">
        <Label x={0} y={10} text={label} bold />
        {#each [0, 1] as rail (rail)}
          <g transform="translate(0,{38 + 30 * rail})">
            <Icon part="adapter" x={14} y={0} size={28} />
            <Icon part="adapter" x={room - 14} y={0} size={28} />
            <Track from={END} to={room - END} />
            {#if id === 'large'}
              <rect x={room / 4} y="-11" width={room / 2} height="22" fill={paint('payload')} />
              <Label x={room / 2} y={0} text={rail ? 'second half' : 'first half'} anchor="middle" on="payload" />
            {:else if id === 'crowd'}
              {#each range(END + 12, room - END - 6, 2 * TINY) as middle (middle)}{@render tiny(middle)}{/each}
            {:else if rail === 0}
              {@render tiny(room / 2)}
            {:else}
              <rect x={room / 2 - 20} y="-10" width="40" height="20" fill={paint('paper')} />
              <Label x={room / 2} y={0} text="idle" anchor="middle" colour="muted" />
            {/if}
          </g>
        {/each}
      </Svg>
    {/snippet}
    {#snippet second(room)}
      <Bars
        width={room}
        label="{label}: the time on one rail and on two"
        thickness={12}
        most={Math.max(...seconds)}
        bars={seconds.map((value, second) => ({
          label: second ? 'Two rails' : 'One rail',
          text: formatTime(value),
          parts: [{ value, colour: second ? 'payload' : 'waiting' }],
        }))}
      />
    {/snippet}
  </Columns>
{/each}

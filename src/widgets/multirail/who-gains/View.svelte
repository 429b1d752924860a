<script lang="ts">
  import { range } from 'd3-array';
  import Label from '../../../charts/Label.svelte';
  import { paint } from '../../../charts/palette.ts';
  import Plot from '../../../charts/Plot.svelte';
  import Svg from '../../../charts/Svg.svelte';
  import type { ViewProps } from '../../figure.ts';
  import { RANKS_PER_NODE } from '../rails.ts';
  import type figure from './figure.ts';

  const { state, data, width }: ViewProps<typeof figure> = $props();
  const [GAP, ABREAST, LONGEST, QUEUE_HEIGHT] = [24, 7, 256, 56];
  const rows = $derived(width < 600 ? [data.slice(0, 2), data.slice(2)] : [data]);
  const room = $derived(Math.floor((width + GAP) / rows[0].length - GAP));
  const cell = $derived(Math.min(4, room / Math.ceil(LONGEST / ABREAST)));
  const layouts = $derived([`One ${state.second}`, `Two ${state.second}s`]);
</script>

{#each rows as row, index (index)}
  <div class="columns">
    {#each row as { label, points, last, queues } (label)}
      {const [ranks, gain] = $derived(points.at(-1)!)}
      <div class="stack">
        <Plot
          width={room}
          height={170}
          x={{ label: 'Ranks per node', domain: [1, 8], ticks: RANKS_PER_NODE }}
          y={{ label, domain: [0.8, 2.1], ticks: [1, 2], format: (value) => `${value}×` }}
          curves={[{ label: '', colour: 'payload', weight: 3, points }]}
        >
          {#snippet children({ x, y })}
            <Label x={x(ranks)} y={y(gain) + (gain > 1.5 ? 16 : -14)} text={last} anchor="end" size={16} bold halo />
          {/snippet}
        </Plot>
        <Svg width={room} height={2 * QUEUE_HEIGHT} label="{label}: the longest queue on one rail, and on two">
          {#each queues as waiting, second (second)}
            <g transform="translate(0,{second * QUEUE_HEIGHT})">
              <Label x={0} y={9} text={layouts[second]} size={12} />
              <Label x={room} y={9} text={waiting ? `${waiting} queued` : 'no queue'} anchor="end" size={12} bold />
              <rect y="19" width={room} height={ABREAST * cell + 3} rx="2" fill={paint('wash')} />
              {#each range(waiting) as place (place)}
                <rect
                  x={cell * Math.floor(place / ABREAST)}
                  y={21 + cell * (place % ABREAST)}
                  width={cell - 1}
                  height={cell - 1}
                  fill={paint('waiting')}
                />
              {/each}
            </g>
          {/each}
        </Svg>
      </div>
    {/each}
  </div>
{/each}

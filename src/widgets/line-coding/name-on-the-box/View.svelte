<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { NARROW } from '../../../charts/text.ts';
  import { formatNumber } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { RATE_KEYS, rateParts } from '../rate-parts.ts';
  import type figure from './figure.ts';
  import TwoTens from './TwoTens.svelte';

  const { state, data, width }: ViewProps<typeof figure> = $props();
  const gbps = (rate: number, digits = 4): string => formatNumber(rate / 125e6, digits);
</script>

{#if state.group === 'tens'}
  <TwoTens {state} {data} {width} />
{:else}
  <Legend {width} keys={RATE_KEYS} />
  {#if width < NARROW}<p class="small">Signalling → data → goodput, in Gb/s</p>{/if}
  <Bars
    {width}
    label="Each link's signalling rate, split into goodput, headers and line code"
    most={1}
    thickness={data.rows.length > 5 ? 14 : 28}
    bars={data.rows.map((row) => ({
      label: `${row.name}${row.assumed ? '*' : ''} × ${row.lanes}${width < NARROW ? '' : `, ${row.code.name}`}`,
      text:
        width < NARROW
          ? `${gbps(row.signalling)} → ${gbps(row.data)} → ${gbps(row.goodput, 3)}`
          : `signals ${gbps(row.signalling)} → data ${gbps(row.data)} → goodput ${gbps(row.goodput, 3)} Gb/s`,
      parts: rateParts(row, state.shares ? row.signalling : data.most),
    }))}
  />
{/if}

<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import Legend from '../../../charts/Legend.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { slowestOf } from '../assembly-line.ts';
  import figure, { UNCURED } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const slowest = $derived(slowestOf(data.line));
  const bars = $derived(
    data.line.map((station, row) => ({
      label: station === slowest ? `${station.name}: the slowest` : station.name,
      text: formatTime(station.micros / 1e6),
      parts: [...station.perPacket, ...station.perByte],
      before: UNCURED[row].micros,
    })),
  );
  const looks = $derived([...bars[0].parts, ...bars[1].parts]);
</script>

<Bars {width} {bars} label="The work for 64 KiB" most={Math.max(160, slowest.micros)} thickness={28} />
<Legend {width} keys={looks.map((look) => ({ ...look, mark: look.pale ? 'pale' : 'block' }))} />

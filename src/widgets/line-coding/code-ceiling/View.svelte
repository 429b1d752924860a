<script lang="ts">
  import Bars, { type Bar } from '../../../charts/Bars.svelte';
  import { formatRate } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';
  import Wire from './Wire.svelte';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { code, packet, signalling, estimate, measured, basis } = $derived(data);

  const parts: Bar['parts'] = $derived([
    { value: estimate, colour: 'payload' },
    { value: data.data - estimate, colour: 'headers' },
    { value: signalling - data.data, colour: 'code' },
  ]);
  const bars: Bar[] = $derived([
    { label: 'The signalling rate', text: formatRate(signalling), parts },
    { label: 'Less the line code: the data rate', text: formatRate(data.data), parts: parts.slice(0, 2) },
    { label: 'Less the headers', text: formatRate(estimate), parts: parts.slice(0, 1) },
    {
      label: basis === 'altered' ? 'Measured, without your changes' : 'Measured',
      text: formatRate(measured),
      parts: [],
      measured,
    },
  ]);
</script>

<Wire {code} {packet} {width} />
<Bars {width} {bars} label="From the signalling rate down to the measured goodput" most={signalling} thickness={14} />

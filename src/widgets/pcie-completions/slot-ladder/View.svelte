<script lang="ts">
  import Bars from '../../../charts/Bars.svelte';
  import { STAGE_LOOKS } from '../../../charts/layers.ts';
  import type { ViewProps } from '../../figure.ts';
  import figure, { STEPS } from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
  const { steps, rates } = $derived(data);

  const LOSSES = ['', 'line code', 'headers', 'housekeeping'];
</script>

<Bars
  {width}
  most={steps[0].remaining}
  thickness={26}
  label="From the signalling rate to the rate of reads"
  bars={steps.map(({ stage, remaining, lost }, row) => ({
    label: STEPS[row],
    text: rates[row],
    parts: [
      { value: remaining, colour: 'payload' },
      { value: lost, colour: STAGE_LOOKS[stage].colour, label: LOSSES[row] },
    ],
  }))}
/>

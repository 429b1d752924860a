<script lang="ts">
  import Ledger from '../../../charts/Ledger.svelte';
  import type { ViewProps } from '../../figure.ts';
  import type figure from './figure.ts';

  const { data, width }: ViewProps<typeof figure> = $props();
</script>

<Ledger steps={data.steps} source="The link's data rate" {width} thickness={110} />

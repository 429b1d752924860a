<script lang="ts">
  import type { ViewProps } from '../../figure.ts';
  import Chart from '../reduce-map/Chart.svelte';
  import Times from '../reduce-map/Times.svelte';
  import type figure from './figure.ts';

  const { data, width, change }: ViewProps<typeof figure> = $props();
</script>

<Chart {...data} {width} show="fastest" onpick={change} />
<Times {width} bytes={data.picked.bytes} rivals={(data.picked.best ?? []).map((one) => ['', one])} />

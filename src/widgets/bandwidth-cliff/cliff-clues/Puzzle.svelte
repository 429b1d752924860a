<script lang="ts">
  import Label from '../../../charts/Label.svelte';
  import { KiB, MiB } from '../../../units.ts';
  import CliffPlot from '../CliffPlot.svelte';

  const { width }: { width: number } = $props();
</script>

<CliffPlot {width} height={240} rates={[0, 1e9]} upTo={512 * KiB}>
  {#snippet marks({ x, y })}
    <Label x={x(4 * MiB)} y={y(5e8)} text="?" anchor="middle" size={24} bold halo />
  {/snippet}
</CliffPlot>

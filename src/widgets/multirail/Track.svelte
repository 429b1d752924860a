<!-- A stretch of railway track along y = 0. -->
<script lang="ts">
  import { paint } from '../../charts/palette.ts';

  const { from, to }: { from: number; to: number } = $props();
</script>

<g stroke={paint('rule')}>
  <path d="M{from + 2},0H{to - 2}" stroke-width="18" stroke-dasharray="3 9" />
  <path d="M{from},-5H{to}m0,10H{from}" stroke-width="2" />
</g>

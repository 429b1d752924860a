<script lang="ts">
  import Shares from './Shares.svelte';

  const { width }: { width: number } = $props();
  const messages = [
    { size: 'tiny', time: '', share: 0.01 },
    { size: '?', time: '', share: 0.5 },
    { size: 'huge', time: '', share: 0.99 },
  ];
</script>

<Shares {messages} {width} row={40} />

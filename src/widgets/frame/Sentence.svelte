<!-- Text in which a number stays on the same line as its unit. Its spaces are plain ones, so it can be searched for. -->
<script lang="ts">
  const { text }: { text: string } = $props();
  /** The quantities are at the odd places. */
  const pieces = $derived(text.split(/([\d.,]*\d (?:[KMG]i?B|[MG]b|GT|[µnm]s|B)\b(?:\/s)?)/));
</script>

{#each pieces as piece, index (index)}{#if index % 2}<span class="quantity">{piece}</span>{:else}{piece}{/if}{/each}

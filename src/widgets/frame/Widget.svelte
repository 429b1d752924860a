<!-- The root of a widget's shadow tree. The static picture in the tag shows until there is a drawing to replace it. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Frame from './Frame.svelte';

  interface Props extends Partial<ComponentProps<typeof Frame>> {
    /** Why there is no session. */
    problem?: string;
    /** Asks again for a script that did not load. */
    retry?(): void;
  }

  const { problem, retry, ...frame }: Props = $props();
  const computation = $derived(frame.session?.computation);
</script>

{#if problem}
  <div class="frame failed">
    <p class="problem" role="alert">
      {problem}
      {#if retry}<button onclick={retry}>Try again</button>{/if}
    </p>
  </div>
  {#if retry}<svelte:element this={'slot'} />{/if}
{:else if computation?.drawn || computation?.error || computation?.progress !== undefined || computation?.notice}
  <Frame {...frame} name={frame.name!} View={frame.View!} session={frame.session!} />
{:else}
  <svelte:element this={'slot'}><div class="frame waiting">Simulating…</div></svelte:element>
{/if}

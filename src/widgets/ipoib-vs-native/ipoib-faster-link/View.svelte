<script lang="ts">
  import type { ViewProps } from '../../figure.ts';
  import { MEASURED } from '../stream.ts';
  import type figure from './figure.ts';
  import Lanes from './Lanes.svelte';

  const { data, width, guess }: ViewProps<typeof figure> = $props();
  const [{ link, ipoib }, yours] = $derived(data);
  // The guess was for a link twice as fast, and says nothing of any other.
  const guessed = $derived(typeof guess === 'number' && yours.link === 2 * link ? guess * 1e6 : undefined);
</script>

<Lanes {width} name="IPoIB" {link} rate={ipoib} measured={MEASURED} />
<Lanes {width} name="IPoIB" link={yours.link} rate={yours.ipoib} guess={guessed} />
<Lanes {width} name="Without TCP" link={yours.link} rate={yours.native} />

<script lang="ts">
  import Code from '../../../charts/Code.svelte';
  import Columns from '../../../charts/Columns.svelte';
  import type { Listing } from '../../../charts/listing.ts';
  import Player from '../../../charts/Player.svelte';
  import { formatTime } from '../../../units.ts';
  import type { ViewProps } from '../../figure.ts';
  import { type default as figure, OVERRUN } from './figure.ts';
  import Queues from './Queues.svelte';
  import Steps from './Steps.svelte';

  const SIDE_BY_SIDE = 600;

  const { data, width }: ViewProps<typeof figure> = $props();
  const { steps, posted, arrived, completed } = $derived(data);
  const length = $derived(OVERRUN * completed);
  /** At rest the adapter is fetching the data, long after the call has returned. */
  const rest = $derived((steps[3].start + steps[3].end) / 2 / length);

  const listings: Listing[] = $derived([
    {
      title: 'The program on A',
      lines: [
        'wr.opcode = IBV_WR_RDMA_WRITE;',
        'wr.sg_list = &data; // buf and n',
        'wr.wr.rdma.remote_addr = buf_on_b;',
        ['ibv_post_send(qp, &wr, &bad);', 'start'],
        ['while (ibv_poll_cq(cq, 1, &wc) == 0) {}', [posted]],
        ['reuse(buf);', [completed]],
      ],
    },
    {
      title: 'The program on B',
      lines: [
        ['while (buf[n - 1] == 0) {} // wait', 'start'],
        ['use(buf);', [arrived]],
      ],
    },
  ]);
</script>

<Player {length} {rest} seconds={12} format={(micros) => formatTime(micros / 1e6)}>
  {#snippet children(now)}
    <!-- On a phone the timeline comes before the code, so that it is in sight when the figure docks. -->
    {#if width < SIDE_BY_SIDE}
      <Queues {steps} {now} {width} />
      <Steps {steps} {now} {length} {width} />
      {#each listings as listing (listing.title)}<Code listings={[listing]} moment={now} {width} />{/each}
    {:else}
      <Columns {width}>
        {#snippet first(width)}<Queues {steps} {now} {width} />{/snippet}
        {#snippet second(width)}<Code {listings} moment={now} {width} />{/snippet}
      </Columns>
      <Steps {steps} {now} {length} {width} />
    {/if}
  {/snippet}
</Player>

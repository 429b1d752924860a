import type { Listing } from '../../../charts/listing.ts';

/** `posted` is when the call returns, in µs. */
export const sender = (bytes: number, posted: number): Listing => ({
  title: "The sender's program",
  lines: [
    'wr.sg_list->addr = (uintptr_t)buf;',
    `wr.sg_list->length = ${bytes};`,
    ['ibv_post_send(qp, &wr, &bad);', 'start'],
    '// Ask until the adapter is done.',
    'while (!ibv_poll_cq(cq, 1, &wc))',
    ['  other_work();', [posted]],
    ['reuse(buf);', 'send done'],
  ],
});

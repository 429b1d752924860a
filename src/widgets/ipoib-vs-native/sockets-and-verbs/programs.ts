import type { Listing } from '../../../charts/listing.ts';

export const SOCKETS: Listing[] = [
  {
    title: 'Receiver',
    rank: 1,
    lines: [
      '// Sleeps until n bytes have come.',
      ['recv(sock, buf, n, MSG_WAITALL);', 'receive posted'],
      ['use(buf);', 'receive done'],
    ],
  },
  {
    title: 'Sender',
    lines: [
      ['send(sock, data, n, 0);', 'send starts'],
      ['reuse(data);', 'send done'],
    ],
  },
];

export const VERBS: Listing[] = [
  {
    title: 'Receiver',
    rank: 1,
    lines: [
      'mr = ibv_reg_mr(pd, buf, n, access);',
      'tell_sender(buf, mr->rkey); // once',
      ['other_work(); // no call to receive', 'start'],
    ],
  },
  {
    title: 'Sender',
    lines: [
      'wr.opcode = IBV_WR_RDMA_WRITE;',
      'wr.sg_list = &data_and_length;',
      'wr.wr.rdma.remote_addr = their_buf;',
      'wr.wr.rdma.rkey = their_key;',
      ['ibv_post_send(qp, &wr, &bad);', 'send starts'],
      ['while (!ibv_poll_cq(cq, 1, &wc)) {}', { node: 0, part: 'adapter-out' }],
      ['reuse(data);', 'send done'],
    ],
  },
];

import type { Listing } from '../../../charts/listing.ts';

/** The upper computer's side of each test. */
export const STREAM: Listing = {
  title: 'Stream',
  lines: ['for (;;) {', ['  send(sock, buf, n, 0);', 'send starts'], '}'],
};

export const PING_PONG: Listing = {
  title: 'Ping-pong',
  lines: [
    'for (;;) {',
    ['  send(sock, buf, n, 0);', 'send starts'],
    ['  recv(sock, buf, n, MSG_WAITALL);', 'receive posted'],
    '}',
  ],
};

import type { Trace } from '../../../sim/index.ts';
import type { Packet } from '../chelsio.ts';

/** One packet's stay in the socket buffer, in µs. */
export interface Stay {
  enters: number;
  /** It goes on to the link, and a copy stays behind. */
  leaves: number;
  freed: number;
}

/** From a trace of single packets, through a buffer with room for `slots` of them. */
export function staysOf({ spans }: Trace, packets: Packet[], slots: number): Stay[] {
  const entries = spans.filter(({ part, node, label }) => part === 'core' && node === 0 && label === 'send');
  const acks = packets.filter(({ isAck }) => isAck);
  return packets
    .filter(({ outward }) => outward)
    .map(({ leaves }, index) => ({
      enters: entries[index].start,
      leaves,
      // Packets are acknowledged in pairs. The simulator frees an odd one without a packet of its own.
      freed: Math.min(acks[Math.floor(index / 2)]?.lands ?? Infinity, entries[index + slots]?.start ?? Infinity),
    }));
}

export const heldAt = (stays: Stay[], moment: number): Stay[] =>
  stays.filter(({ enters, freed }) => enters <= moment && moment < freed);

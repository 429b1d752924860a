import type { Settings } from '../settings/index.ts';
import { type LinkFamily, LINKS } from './links.ts';

/** How a transport cuts data into packets, and what each costs. */
export interface Framing {
  /** The most data in one packet. */
  packetBytes: number;
  /** Headers that the host builds, which cross the bus as well as the link. */
  hostHeaderBytes: number;
  /** Bytes on the link for one packet that carries `bytes` of data. */
  wireBytes(bytes: number): number;
}

/** Preamble 8, header 14, checksum 4 and the gap between frames 12. */
const ETHERNET = 38;
const ETHERNET_LEAST_PAYLOAD = 46;
/** LRH 8, BTH 12, ICRC 4, VCRC 2 and two delimiters. */
const INFINIBAND_CONNECTED = 28;
/** The same with an 8-byte DETH. */
const INFINIBAND_DATAGRAM = 36;
const IPOIB = 4;
/** IPv4 20, TCP 20 and its timestamp option 12. */
const TCP_IP_HEADER_BYTES = 52;
/** The remote address and key, on the first packet of an RDMA write and on a read request. */
export const RDMA_ADDRESS_BYTES = 16;
export const IPOIB_DATAGRAM_MTU = 4092;

const RDMA_HEADER_BYTES: Record<LinkFamily, number> = {
  infiniband: INFINIBAND_CONNECTED,
  // RoCEv2: IP 20, UDP 8, BTH 12 and ICRC 4.
  ethernet: ETHERNET + 44,
  // Assumed: we found no account of these two, so they borrow InfiniBand's.
  myrinet: INFINIBAND_CONNECTED,
  omnipath: INFINIBAND_CONNECTED,
};

const padToWord = (bytes: number): number => Math.ceil(bytes / 4) * 4;

export function rdmaFraming(settings: Settings): Framing {
  const header = RDMA_HEADER_BYTES[LINKS[settings['link.type']].family];
  return { packetBytes: settings['link.mtu'], hostHeaderBytes: 0, wireBytes: (bytes) => padToWord(bytes) + header };
}

/** Omni-Path carries IP as InfiniBand does; Myrinet emulates Ethernet. */
export const usesIpoib = (settings: Settings): boolean =>
  ['infiniband', 'omnipath'].includes(LINKS[settings['link.type']].family);

function ipPacketOnWire(settings: Settings): (bytes: number) => number {
  if (!usesIpoib(settings)) return (bytes) => Math.max(bytes, ETHERNET_LEAST_PAYLOAD) + ETHERNET;
  if (settings['ip.mode'] === 'datagram') return (bytes) => padToWord(bytes + IPOIB) + INFINIBAND_DATAGRAM;
  const linkMtu = settings['link.mtu'];
  return (bytes) => padToWord(bytes + IPOIB) + Math.ceil((bytes + IPOIB) / linkMtu) * INFINIBAND_CONNECTED;
}

export function tcpFraming(settings: Settings): Framing {
  const onWire = ipPacketOnWire(settings);
  return {
    // A sender keeps its segments small enough for two to fit the window.
    packetBytes: Math.min(settings['ip.mtu'] - TCP_IP_HEADER_BYTES, Math.floor(settings['tcp.window'] / 2)),
    hostHeaderBytes: TCP_IP_HEADER_BYTES,
    wireBytes: (bytes) => onWire(bytes + TCP_IP_HEADER_BYTES),
  };
}

import type { CardClass, Hardware } from '../reading.ts';
import { blocksOf, cutAtRepeats, generationOf, known, numberAfter, type Part } from './parts.ts';

const DEVICE = /(?<![\w:.])(?:[\da-f]{4,5}:)?([\da-f]{2}:[\da-f]{2})\.([0-7]) ([A-Z][^:\n]{2,60}):([^\n]{0,120})/g;
const NETWORK = /InfiniBand|Ethernet|Network|Fabric|Class 0[2c]/i;
const NOT_ETHERNET = /InfiniBand|Fabric|Class 0c06|Class 020[78]/i;
const RDMA = /Mellanox|NVIDIA|ConnectX|BlueField|QLogic|Chelsio|NetXtreme-E|E810/i;

/** A width must be followed by something, or x16 cut short would pass for x1. */
const linkPattern = (field: string): RegExp =>
  new RegExp(
    String.raw`(?:${field}):\s(?:Port\s#\d{1,3},\s)?(?:Supported\s)?Speed\s(?:([\d.]{1,4})G[Tb]/s|unknown)[^,]{0,16},\sWidth\sx(\d\d|[248]|1(?=[,\s]))`,
  );
// The second names are those that lspci printed before 2008.
const CAPABLE = linkPattern('LnkCap|Link(?=:\\sSupported)');
const CURRENT = linkPattern('LnkSta|Link(?=:\\sSpeed)');

/** DevCap's MaxPayload is only what the device could do; the one in use stands beside MaxReadReq. */
function factsIn(block: string): Hardware {
  const [capable, current] = [CAPABLE.exec(block), CURRENT.exec(block)];
  return known({
    'pcie.gen': generationOf(current?.[1]),
    'pcie.lanes': Number(current?.[2]) || undefined,
    'pcie.capableGen': generationOf(capable?.[1]),
    'pcie.capableLanes': Number(capable?.[2]) || undefined,
    'pcie.maxPayload': numberAfter(/MaxPayload\s(\d{3,4})\sbytes,\sMaxReadReq/, block),
    'pcie.maxReadRequest': numberAfter(/MaxReadReq\s(\d{3,4})\sbytes/, block),
    'bus.type': /PCI-X\snon-bridge\sdevice/.test(block) ? 'pcix' : undefined,
  });
}

const classOf = (kind: string, product: string): CardClass | undefined =>
  NOT_ETHERNET.test(kind) ? 'infiniband' : RDMA.test(product) ? 'rdma' : /Ethernet/.test(kind) ? 'ethernet' : undefined;

/** Lines under no device's heading. The command may give the device's address. */
function headless(text: string): Part[] {
  const address = /\blspci\s[^\n|]{0,60}?-v{0,3}s\s?(?:[\da-f]{4,5}:)?([\da-f]{2}:[\da-f]{2}(?:\.[0-7])?)/.exec(
    text,
  )?.[1];
  const blocks = cutAtRepeats(text, /MaxReadReq|LnkCap:|LnkSta:/);
  // More than two are a whole machine's, from a grep that left the headings out.
  if (blocks.length > 2) return [];
  return blocks.map((block) => ({ name: address?.padEnd(7, '.0'), usable: true, facts: factsIn(block) }));
}

/** `lspci -vv`. After a grep, the lines before the first heading are other devices'. */
export function lspci(text: string): Part[] {
  const [lead, ...blocks] = blocksOf(text, DEVICE);
  const parts = blocks.map(({ heading, text: block }) => {
    const [, card, fn, kind, product] = heading!;
    return { name: `${card}.${fn}`, usable: NETWORK.test(kind), class: classOf(kind, product), facts: factsIn(block) };
  });
  return parts.some(({ facts }) => facts['pcie.lanes']) ? parts : [...headless(lead.text), ...parts];
}

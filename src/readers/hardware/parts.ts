import type { Device, Hardware } from '../reading.ts';

/** A device as one tool describes it. */
export interface Part extends Partial<Omit<Device, 'host'>> {
  facts: Hardware;
  /** The same for all ports of one card. */
  card?: string;
  /** False for a port that is down, and for a PCI device that is no network adapter. */
  usable: boolean;
}

/** An adapter's first port goes by the adapter's own name. */
export const portName = (adapter?: string, port?: string): string | undefined =>
  adapter && (port && port !== '1' ? `${adapter}:${port}` : adapter);

export interface Block {
  heading?: RegExpExecArray;
  text: string;
}

/** The text cut at each heading. What comes before the first may be a block whose heading was cut off. */
export function blocksOf(text: string, heading: RegExp): Block[] {
  const headings = [undefined, ...text.matchAll(heading)];
  return headings.map((one, index) => ({ heading: one, text: text.slice(one?.index, headings[index + 1]?.index) }));
}

export const numberAfter = (pattern: RegExp, text: string): number | undefined =>
  Number(pattern.exec(text)?.[1]) || undefined;

export const known = <Facts extends object>(facts: Facts): Facts =>
  Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)) as Facts;

export function layerIn(text: string): Hardware['link.layer'] {
  const name = /link[_\s]layer:\s(InfiniBand|IB|Ethernet)/i.exec(text)?.[1];
  return name ? (/^e/i.test(name) ? 'ethernet' : 'infiniband') : undefined;
}

const GIGATRANSFERS = [2.5, 5, 8, 16, 32, 64];

export const generationOf = (gigatransfers?: string): number | undefined =>
  GIGATRANSFERS.indexOf(Number(gigatransfers)) + 1 || undefined;

import type { LinkType } from '../../sim/index.ts';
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

/** A grep leaves out the headings, so its output is cut wherever the first of its fields comes round again. */
export function cutAtRepeats(text: string, fields: RegExp): string[] {
  const [first, lines] = [fields.exec(text)?.[0], text.split('\n')];
  const [, ...repeats] = lines.flatMap((line, index) => (first && fields.exec(line)?.[0] === first ? [index] : []));
  return [0, ...repeats].map((start, index) => lines.slice(start, repeats[index]).join('\n'));
}

/** The ports in a block, with their names. Several under no heading go by their place in the text. */
export function portsIn(
  { heading, text }: Block,
  name: string | undefined,
  fields: RegExp,
): [string | undefined, string][] {
  const ports = heading ? [text] : cutAtRepeats(text, fields);
  return ports.map((port, index) => [
    ports.length > 1 ? (portName(name, `${index + 1}`) ?? `${index + 1}`) : name,
    port,
  ]);
}

export const numberAfter = (pattern: RegExp, text: string): number | undefined =>
  Number(pattern.exec(text)?.[1]) || undefined;

export const known = <Facts extends object>(facts: Facts): Facts =>
  Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)) as Facts;

export function layerIn(text: string): Hardware['link.layer'] {
  const name = /link[_\s]layer:\s(InfiniBand|IB|Ethernet)/i.exec(text)?.[1];
  return name ? (/^e/i.test(name) ? 'ethernet' : 'infiniband') : undefined;
}

/** InfiniBand's generations, by a lane's nominal Gb/s. */
export const LANE_SPEEDS: Record<number, LinkType> = {
  2.5: 'sdr',
  5: 'ddr',
  10: 'qdr',
  14: 'fdr',
  25: 'edr',
  50: 'hdr',
  100: 'ndr',
  200: 'xdr',
};

const GIGATRANSFERS = [2.5, 5, 8, 16, 32, 64];

export const generationOf = (gigatransfers?: string): number | undefined =>
  GIGATRANSFERS.indexOf(Number(gigatransfers)) + 1 || undefined;

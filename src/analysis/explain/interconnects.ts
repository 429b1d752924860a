import type { Hardware } from '../../readers/index.ts';
import { InputError, LINKS, type LinkType, type Settings } from '../../sim/index.ts';

/** A link as its tools report it, and the stock machine whose host stands in for its owner's. */
export interface Interconnect {
  name: string;
  layer: NonNullable<Hardware['link.layer']>;
  nominalGbps: number;
  machine: string;
  type: LinkType;
  lanes: number;
  /** How its usual host differs from the stock machine. */
  host?: Partial<Settings>;
}

function infiniband(type: LinkType, nominalGbps: number, machine: string = type): Interconnect {
  return { name: LINKS[type].name, layer: 'infiniband', nominalGbps, machine, type, lanes: 4 };
}

function ethernet(nominalGbps: number, machine: string, type: LinkType, lanes: number): Interconnect {
  return { name: `${nominalGbps} GigE`, layer: 'ethernet', nominalGbps, machine, type, lanes };
}

/** Where two share a rate, the commoner comes first. */
export const INTERCONNECTS: readonly Interconnect[] = [
  ethernet(1, 'gige', '1000base-t', 4),
  infiniband('sdr', 10),
  ethernet(10, 'roce-25', '10gbase-r', 1),
  infiniband('ddr', 20),
  ethernet(25, 'roce-25', '25gbase-r', 1),
  infiniband('qdr', 40),
  infiniband('fdr10', 40, 'fdr'),
  ethernet(40, 'roce-25', '10gbase-r', 4),
  ethernet(50, 'roce-25', '25gbase-r', 2),
  infiniband('fdr', 56),
  infiniband('edr', 100),
  infiniband('omnipath', 100),
  ethernet(100, 'roce-100', '100gbe', 4),
  infiniband('hdr', 200),
  ethernet(200, 'hdr', '400gbe', 4),
  infiniband('ndr', 400),
  ethernet(400, 'ndr', '400gbe', 8),
  { ...infiniband('xdr', 800, 'ndr'), host: { 'pcie.gen': 6, 'pcie.tags': 768, 'pcie.credits': 512 } },
];

/** These are sold with two lanes, as HDR100, NDR200 and XDR400. */
export const isSoldHalved = ({ type }: Interconnect): boolean => ['hdr', 'ndr', 'xdr'].includes(type);

/** The link that the hardware describes, if the simulator has it. A rate alone is read as four lanes if it can be. */
export function interconnectOf(hardware: Hardware): Interconnect | undefined {
  const { 'link.layer': layer, 'link.type': type, 'link.nominalGbps': gbps, 'link.width': width } = hardware;
  const ethernet = INTERCONNECTS.find((one) => one.layer === 'ethernet' && one.nominalGbps === gbps);
  if (layer === 'ethernet') return ethernet;
  const possible = INTERCONNECTS.filter((one) => one.layer === 'infiniband' && (!type || one.type === type));
  for (const lanes of width ? [width] : [4, 1, 2, 12]) {
    const found = possible.find((one) => (type && (width || !gbps)) || (one.nominalGbps * lanes) / 4 === gbps);
    // RoCE at 25 Gb/s prints as one lane of EDR, so with no layer a narrow link is more likely that.
    if (found && lanes < 4 && !layer && ethernet) return ethernet;
    if (found) return { ...found, lanes, name: lanes === 4 ? found.name : `${lanes}x ${found.name}` };
  }
  return undefined;
}

/** Every link that can be named, under the name that a link or `--link` gives it. */
export const NAMED_LINKS: Record<string, Interconnect> = Object.fromEntries(
  INTERCONNECTS.flatMap((one) => {
    const half = one.nominalGbps / 2;
    const halved = { ...one, name: `${one.name}${half}`, nominalGbps: half, lanes: 2 };
    const name = one.layer === 'ethernet' ? `${one.nominalGbps}gbe` : one.type;
    return [[name, one] as const, ...(isSoldHalved(one) ? [[`${name}${half}`, halved] as const] : [])];
  }),
);

/** The name in `NAMED_LINKS` of a link as people write it: `EDR`, `4x FDR InfiniBand`, `100 GigE`, `56 Gb/s`, `OPA`. */
export function linkName(typed: string): string {
  const text = typed.toLowerCase().replace(/[\s_-]|\b4x/g, '');
  const isEthernet = /eth|gbe|gige|roce|\dge$|gbase/.test(text);
  const isInfiniband = /infiniband|^ib|ib$/.test(text);
  const type = /fdr10(?!\d)|[sdqfehnx]dr|omnipath|opa/.exec(text)?.[0];
  const digits = /[\d.]+/.exec(text.replace(type ?? '', ''))?.[0];
  const gbps = digits ? Number(digits) : /^(?:gige|gbe|gigabit)/.test(text) ? 1 : undefined;
  const fitting = Object.entries(NAMED_LINKS).filter(([, one]) => {
    if (/\dm/.test(text) || (gbps !== undefined && one.nominalGbps !== gbps)) return false;
    if (type) return one.type === type.replace('opa', 'omnipath') && (gbps !== undefined || one.lanes === 4);
    return gbps !== undefined && (isEthernet ? one.layer === 'ethernet' : !isInfiniband || one.layer === 'infiniband');
  });
  if (fitting.length === 1) return fitting[0][0];
  const names = fitting.length > 0 ? fitting.map(([name]) => name) : Object.keys(NAMED_LINKS);
  const fault = fitting.length > 0 ? 'could be more than one link' : 'is no link that the simulator has';
  throw new InputError(`"${typed.slice(0, 40)}" ${fault}. Name one of ${names.join(', ')}.`);
}

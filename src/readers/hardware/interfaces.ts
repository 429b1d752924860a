import type { Hardware } from '../reading.ts';
import { blocksOf, known, numberAfter, type Part, portName } from './parts.ts';

const NAME = String.raw`([a-z][\w.-]{0,19})`;
/** The first line of an interface in `ip link`, `ip addr`, and both kinds of `ifconfig`. */
const HEADING = new RegExp(String.raw`^(?:\d{1,5}: )?${NAME}(?:@\w{1,20})?(?:: <[A-Z]|: flags=| Link encap:)`, 'gm');
const VIRTUAL = /^(?:lo$|docker|virbr|veth|br-|cni|flannel|tun|tap|wg|cali)/;
/** A datagram must fit one InfiniBand packet. */
const LARGEST_DATAGRAM = 4092;

function interfaceOf(name: string, block: string, mtu?: number, mode?: string): Part {
  const isIpoib = /^ib/.test(name) || /link\/infiniband|encap:InfiniBand|\(InfiniBand\)/.test(block);
  const implied = mtu! > LARGEST_DATAGRAM ? 'connected' : undefined;
  return {
    name,
    usable: !VIRTUAL.test(name) && !/state DOWN/.test(block),
    facts: known({
      'link.layer': isIpoib ? 'infiniband' : 'ethernet',
      'ip.mtu': mtu! >= 576 && mtu! <= 65520 ? mtu : undefined,
      'ip.mode': isIpoib ? ((mode ?? implied) as Hardware['ip.mode']) : undefined,
    }),
  };
}

const listed = (text: string): { name: string; block: string }[] =>
  blocksOf(text, HEADING).flatMap(({ heading, text: block }) =>
    heading ? [{ name: heading[1], block: block.slice(0, 800) }] : [],
  );

/** The MTU and the IPoIB mode, from `ip link` and `ifconfig`. */
export const ipLink = (text: string): Part[] =>
  listed(text).map(({ name, block }) =>
    interfaceOf(
      name,
      block,
      numberAfter(/\bmtu[\s:](\d{3,5})/i, block),
      /\bmode\s(connected|datagram)/.exec(block)?.[1],
    ),
  );

const SYSFS = String.raw`/sys/class/net/${NAME}`;
const MTU = new RegExp(
  String.raw`${SYSFS}/mtu[:\n](\d{3,5})$|(?:ip link set(?: dev)?|ifconfig) ${NAME} mtu (\d{3,5})`,
  'gm',
);
const MODE = new RegExp(
  String.raw`${SYSFS}/mode[:\n](connected|datagram)$|echo "?(connected|datagram)"? ?(?:>|\| (?:sudo )?tee) ?${SYSFS}/mode`,
  'gm',
);

/** The same from sysfs, and from the commands that set them. */
export const sysfsSettings = (text: string): Part[] => [
  ...Array.from(text.matchAll(MTU), ([, read, shown, set, given]) =>
    interfaceOf(read ?? set, '', Number(shown ?? given)),
  ),
  ...Array.from(text.matchAll(MODE), ([, read, shown, given, set]) =>
    interfaceOf(read ?? set, '', undefined, shown ?? given),
  ),
];

/** The names that `ibdev2netdev` and `ethtool -i` give to one port. */
export const namesOfOnePort = (text: string): string[][] => [
  ...Array.from(
    text.matchAll(/^(?:[\da-f]{4,5}:([\da-f:.]{7}) )?(\w{1,40}) [^\n]{0,200}?port (\d)[^\n]{0,40}==> ([\w.-]{1,20})/gm),
    ([, address, adapter, port, name]) => [portName(adapter, port)!, name, address].filter(Boolean),
  ),
  ...Array.from(
    text.matchAll(/\bethtool -i ([\w.-]{1,20})[^]{0,300}?bus-info: [\da-f]{4,5}:([\da-f:.]{7})/g),
    ([, name, address]) => [name, address],
  ),
];

/** The interface that reaches each network, as its first three numbers, from `ip addr`, `ifconfig` and `ip route get`. */
export function routes(text: string): Map<string, string> {
  const own = listed(text).map(({ name, block }) => [/\binet (?:addr:)?((?:\d{1,3}\.){3})/.exec(block)?.[1], name]);
  const asked = text.matchAll(/^((?:\d{1,3}\.){3})\d{1,3} (?:via \S{1,40} )?dev ([\w.-]{1,20}) src /gm);
  const answers = Array.from(asked, ([, network, name]) => [network, name]);
  // The answer to `ip route get` also stands for a run that gives its server by name.
  const any = answers.length === 1 ? [['', answers[0][1]]] : [];
  return new Map([...own, ...answers, ...any].filter(([network]) => network !== undefined) as [string, string][]);
}

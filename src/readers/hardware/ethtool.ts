import { max, sum } from 'd3-array';
import { blocksOf, known, type Part } from './parts.ts';

const BOND = /^(?:bond|team)/;

function portOf(name: string | undefined, megabits: number, capable?: number): Part {
  // An IPoIB interface's speed says nothing of its lanes.
  const isIpoib = name?.startsWith('ib');
  return {
    name,
    usable: true,
    facts: known({
      'link.nominalGbps': megabits / 1000,
      'link.capableGbps': capable! >= megabits ? capable! / 1000 : undefined,
      'link.layer': isIpoib ? 'infiniband' : 'ethernet',
      'link.rdma': isIpoib ? undefined : false,
      'link.bond': BOND.test(name ?? '') || undefined,
    }),
  };
}

/** `ethtool`. If a grep has cut its heading, its command still names the port. */
export const ethtool = (text: string): Part[] =>
  blocksOf(text, /(?:Settings\sfor|\bethtool)\s([a-z][\w.-]{0,19})/g).flatMap(({ heading, text: block }) => {
    const modes = /Supported\slink\smodes:([^:]{0,4000})/.exec(block)?.[1] ?? '';
    const capable = max(modes.matchAll(/(\d{2,7})base/g), ([, speed]) => Number(speed));
    return Array.from(block.matchAll(/\bSpeed:\s([1-9]\d{1,5})Mb\/s/g), ([, speed]) => ({
      ...portOf(heading?.[1], Number(speed), capable),
      usable: !/Link\sdetected:\sno/.test(block),
    }));
  });

/** The `speed` file in sysfs, by `cat` or `grep`. */
export const sysfsSpeed = (text: string): Part[] =>
  Array.from(text.matchAll(/\/sys\/class\/net\/([\w.-]{1,20})\/speed[:\n]([1-9]\d{1,5})$/gm), ([, name, speed]) =>
    portOf(name, Number(speed)),
  );

const LINK_UP = /\b((?:en|eth|em)\w{1,14}):?\s(?:NIC\s)?Link\sis\s[Uu]p(?:,|\sat|\s-)?\s([1-9][\d.]{0,5})\s?([MG])bps/g;

/** The line that a driver logs when its link comes up. A link may do so many times, and the last one counts. */
export function linkUp(text: string): Part[] {
  const megabits = new Map(
    Array.from(text.matchAll(LINK_UP), ([, name, speed, prefix]) => [
      name,
      parseFloat(speed) * (prefix === 'G' ? 1000 : 1),
    ]),
  );
  return Array.from(megabits, ([name, speed]) => portOf(name, speed));
}

/** A bond's file in /proc. In active-backup mode one member carries everything. */
export function bonding(text: string): Part[] {
  return blocksOf(text, /Bonding\sMode:\s([^\n]{0,80})/g).flatMap(({ heading, text: block }) => {
    const speeds = Array.from(block.matchAll(/\bSpeed:\s(\d{2,6})\sMbps/g), ([, speed]) => Number(speed));
    if (!heading || speeds.length === 0) return [];
    const name = /\/bonding\/([\w.-]{1,20})/.exec(text)?.[1] ?? 'bond0';
    const balances = !heading[1].includes('backup');
    const isShared = balances && speeds.length > 1;
    const policy = /Hash\sPolicy:\s(\S{1,20})/.exec(block)?.[1];
    const facts = known({
      ...portOf(name, isShared ? sum(speeds) : speeds[0]).facts,
      'link.bond': isShared,
      'link.hashesPorts': isShared ? policy?.includes('3+4') : undefined,
      'link.membersDown': balances ? block.match(/Interface:\s\S{1,20}\sMII\sStatus:\sdown/g)?.length : undefined,
    });
    return [{ name, usable: true, facts }];
  });
}

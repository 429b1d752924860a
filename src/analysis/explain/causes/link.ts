// A link that carries less than it should.

import { cross } from 'd3-array';
import { BOND_SIZES, OVERSHOOT } from '../../../readers/hardware/paths.ts';
import type { Hardware } from '../../../readers/index.ts';
import { formatNumber, formatPercent } from '../../../units.ts';
import type { Case } from '../case.ts';
import { differsIn } from '../contrast.ts';
import { isSoldHalved } from '../interconnects.ts';
import { type Check, type LessonLink, sentences } from '../finding.ts';
import { slotName } from '../setup.ts';
import { capped, EXPLAINS } from './ceiling.ts';

/** The rates of ports that are bonded, in Gb/s. */
const MEMBERS = [1, 2.5, 10, 25, 40, 50, 100, 200, 400];
/** Shares of packets sent again. A clean link stays below `lead`, and TCP slows down badly from `fault` on. */
const LOSS = { lead: 0.001, fault: 0.01 };

const FIND_NARROW_LINKS = {
  nextStep: 'Find the narrow links, then reseat or swap the cable. A damaged lane is the usual reason.',
  command: "sudo iblinkinfo | grep -E ' [12]X '",
};

const portSpeed = (gbps: number): string => (gbps < 1 ? `${1000 * gbps} Mb/s` : `${gbps} Gb/s`);

const linkLesson = ({ interconnect }: Case): LessonLink => ({
  slug: 'line-coding',
  figure: 'generations',
  state: { group: 'infiniband', lanes: interconnect.lanes, shares: false },
});

export const fewLanes: Check = (subject) => {
  const { interconnect } = subject;
  if (interconnect.layer === 'ethernet' || interconnect.lanes >= (isSoldHalved(interconnect) ? 2 : 4)) return undefined;
  const found = capped(subject, { 'link.width': 0 }, 'With four lanes');
  if (!found) return undefined;
  const { allows, ...rest } = found;
  return {
    ...rest,
    cause: 'link-width',
    title: 'The link has too few lanes',
    evidence: `The port came up as ${interconnect.name}, with ${interconnect.lanes} of its 4 lanes. That ${allows}`,
    ...FIND_NARROW_LINKS,
    lesson: linkLesson(subject),
  };
};

/** The port in the text is whole, but the other node's or one between switches may not be. */
export const unseenLanes: Check = (subject, contrast) => {
  const { interconnect, usesTcp, isLarge } = subject;
  if (interconnect.layer === 'ethernet' || interconnect.lanes !== 4 || usesTcp || !isLarge || contrast?.clears)
    return undefined;
  const share = subject.measured / subject.capacity({ 'link.width': 1 });
  if (share < 0.96 || share > OVERSHOOT) return undefined;
  return {
    cause: 'link-width',
    certainty: 'possible',
    title: 'A link on the way may have only one lane',
    evidence: `Your ${subject.rate(subject.measured)} is just what one lane of ${interconnect.name} carries. The port in the text has all four, but another on the way may not.`,
    ...FIND_NARROW_LINKS,
    lesson: linkLesson(subject),
  };
};

/** A port that cannot agree on a speed falls back to SDR or DDR, far below what its card was built for. */
export const slowLink: Check = (subject) => {
  const { interconnect, hardware, dataRates } = subject;
  if (!['sdr', 'ddr'].includes(interconnect.type) || !subject.knowsSlot || hardware['bus.type']) return undefined;
  const times = dataRates.slot / dataRates.link;
  if (interconnect.lanes !== 4 || times < 3.5 || hardware['link.capableGbps']) return undefined;
  return {
    cause: hardware['link.width'] ? 'link-speed' : 'link-width',
    certainty: 'possible',
    title: 'The link is slower than its adapter',
    evidence: `The port runs at ${interconnect.nominalGbps} Gb/s, yet its ${slotName(subject.settings)} slot could carry ${formatNumber(times, 2)} times as much. It may have fallen back to a low speed, or to one lane.`,
    nextStep:
      'Compare the active width and speed with those supported. An old switch or a bad cable would explain a gap.',
    command: 'sudo ibportstate -D 0 1 query',
    lesson: linkLesson(subject),
  };
};

/** What shows that a port could run faster, and whether that makes it a fault. */
function betterSpeed(hardware: Hardware, gbps: number): { words: string; isFault: boolean } | undefined {
  const { 'link.capableGbps': capable, 'link.expectedGbps': expected, 'link.peerGbps': peer } = hardware;
  if (expected) return { words: `where you expect ${portSpeed(expected)}`, isFault: true };
  // A port that can do no more is only older than its peer.
  if (peer) return { words: `while the other end runs at ${portSpeed(peer)}`, isFault: capable !== gbps };
  if (!capable) return gbps < 1 ? { words: "where any server's port can do 1 Gb/s or more", isFault: true } : undefined;
  // 25 Gb/s on a 100 Gb/s card is often a choice. A tenth of its speed is not.
  const words = `though it can do ${portSpeed(capable)}`;
  return capable > gbps ? { words, isFault: capable >= 10 * gbps } : undefined;
}

export const slowPort: Check = (subject) => {
  const { hardware, knowsLink, isLarge } = subject;
  const gbps = hardware['link.nominalGbps'];
  const better = gbps && !hardware['link.bond'] && betterSpeed(hardware, gbps);
  if (!better) return undefined;
  const explains =
    isLarge && (knowsLink ? subject.measured / subject.dataRates.link : subject.shareOfPort(gbps)) >= EXPLAINS;
  return {
    cause: 'link-speed',
    // Below a gigabit the port is the fault, even if half duplex or a bad cable keeps the result from filling it.
    certainty: !better.isFault ? 'remark' : explains || (isLarge && gbps < 1) ? 'likely' : 'possible',
    title: `${hardware['link.peerGbps'] ? "One end's" : 'The'} port runs at ${portSpeed(gbps)}`,
    evidence: sentences(
      `It came up at ${portSpeed(gbps)}, ${better.words}.`,
      explains && `Your ${subject.rate(subject.measured)} fills it.`,
    ),
    nextStep:
      gbps === hardware['link.capableGbps']
        ? 'This port can do no more, so only another adapter would help.'
        : "The adapter, the cable and the switch's port must all support the higher speed. If they do, swap the cable and see whether a speed is forced. This shows the speed afterwards.",
    ...(gbps !== hardware['link.capableGbps'] && {
      command: hardware['link.layer'] === 'ethernet' ? 'ethtool INTERFACE' : 'sudo ibportstate -D 0 1 query',
    }),
  };
};

/** A result at just what 100 Mb/s carries is no coincidence: some link on the way runs at that speed. */
export const fastEthernetHop: Check = (subject) => {
  const { 'link.nominalGbps': gbps = Infinity, 'link.layer': layer } = subject.hardware;
  const share = subject.shareOfPort(0.1);
  if (!subject.isLarge || gbps <= 0.1 || share < 0.88 || share > 0.97) return undefined;
  const isProven = layer === 'ethernet' && subject.run.clues.api === 'sockets';
  return {
    cause: 'link-speed',
    certainty: isProven ? 'likely' : 'possible',
    title: `A link on the way ${isProven ? 'runs' : 'may run'} at 100 Mb/s`,
    evidence: `Your ${subject.rate(subject.measured)} is just what TCP gets from a 100 Mb/s link. A gigabit port falls back to that when a pair in its cable is broken.`,
    nextStep: 'See the speed of the port on both nodes, and of each switch port between them.',
    command: 'ethtool INTERFACE',
  };
};

/** A bond keeps each connection on one member, so that its packets stay in order. */
export const oneRail: Check = (subject, contrast) => {
  const { 'link.nominalGbps': gbps, 'link.bond': isBond, 'link.hashesPorts': hashesPorts } = subject.hardware;
  const { streams = 1 } = subject.run.clues;
  if (!isBond || !gbps || !subject.isLarge) return undefined;
  const fills = (rate: number): boolean => subject.shareOfPort(rate) > 0.85 && subject.shareOfPort(rate) < OVERSHOOT;
  const possible = MEMBERS.filter((rate) => BOND_SIZES.includes(gbps / rate));
  const [member, used] =
    cross(possible, [1, 2, 3])
      .filter(([rate, count]) => count <= streams && count * rate < gbps && fills(count * rate))
      .at(-1) ?? [];
  if (!member) return undefined;
  const spreads = streams === 1 && (hashesPorts || differsIn(contrast, 'streams'));
  const asksPolicy = !spreads && hashesPorts === undefined;
  const cure = spreads
    ? 'Use several connections. One can never go faster than one member.'
    : hashesPorts
      ? 'The bond already hashes on port numbers, so see that the switch does too. A few streams can also land on one member by chance.'
      : `${streams > 1 ? 'Have' : 'Use several connections, and have'} the bond and the switch hash on port numbers too (layer3+4).`;
  return {
    cause: 'one-rail',
    // With several to choose from, some multiple of a member's rate may fit by chance.
    certainty: used === 1 ? 'likely' : 'possible',
    title: `The traffic ${used === 1 ? 'uses one member' : `may use only ${used} members`} of the bond`,
    evidence: `The bond's ${portSpeed(gbps)} is the sum of its ports, and your ${subject.rate(subject.measured)} fills ${used === 1 ? 'one' : used} of ${portSpeed(member)}. ${streams > 1 ? `All ${streams} streams seem to be hashed to ${used === 1 ? 'it' : 'those'}.` : 'A bond keeps each connection on one port.'}`,
    nextStep: sentences(cure, asksPolicy && 'This shows the members and the policy.'),
    ...(asksPolicy && { command: 'cat /proc/net/bonding/*' }),
    lesson: { slug: 'multirail', figure: 'ports-or-adapters', state: {} },
  };
};

export const memberDown: Check = (subject) => {
  const down = subject.hardware['link.membersDown'];
  if (!down) return undefined;
  // One stream would use one member anyway.
  const explains = subject.isCleared && subject.run.clues.streams !== 1;
  return {
    cause: 'one-rail',
    certainty: explains ? 'likely' : 'remark',
    title: `${down > 1 ? `${down} members of the bond are` : 'A member of the bond is'} down`,
    evidence: sentences(
      `That leaves the bond with ${portSpeed(subject.hardware['link.nominalGbps']!)}.`,
      explains && `Your ${subject.rate(subject.measured)} fills it.`,
    ),
    nextStep: "Check the cable and the switch's port of each member whose MII status is down.",
  };
};

export const smallPackets: Check = (subject) => {
  const bytes = subject.hardware['link.mtu'] ?? Infinity;
  const found = bytes < 1024 && !subject.usesTcp && capped(subject, { 'link.mtu': 4096 }, 'With packets of 4096 B');
  if (!found) return undefined;
  const { allows, ...rest } = found;
  return {
    ...rest,
    cause: 'packet-size',
    title: 'The packets are small',
    evidence: `Each packet carries ${bytes} B and a whole set of headers. That ${allows}`,
    nextStep:
      "Leave out perftest's -m, or raise the port's MTU. On RoCE, the interface and the switch need an MTU of 4200 or more for packets of 4096 B.",
  };
};

export const packetLoss: Check = (subject) => {
  const { retransmitted = 0 } = subject.run.clues;
  if (retransmitted <= LOSS.lead) return undefined;
  return {
    cause: 'packet-loss',
    certainty: subject.isCleared ? 'remark' : subject.knowsLink && retransmitted >= LOSS.fault ? 'likely' : 'possible',
    title: 'Packets are being lost',
    evidence: `About ${formatPercent(retransmitted, 1)} of the packets were sent again, and TCP slows down at each loss. The simulator loses none, so it cannot say what that costs.`,
    nextStep: 'Look for drops and errors at both ends and on the switch, before and after a run.',
    command: "ethtool -S INTERFACE | grep -iE 'drop|discard|err'",
  };
};

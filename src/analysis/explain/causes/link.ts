// A link that carries less than it should.

import { OVERSHOOT } from '../../../readers/hardware/paths.ts';
import { formatNumber, formatPercent } from '../../../units.ts';
import type { Case } from '../case.ts';
import { isSoldHalved } from '../interconnects.ts';
import { type Check, type LessonLink, sentences } from '../finding.ts';
import { slotName } from '../setup.ts';
import { capped, EXPLAINS } from './ceiling.ts';

/** The rates of ports that are bonded, in Gb/s. */
const MEMBERS = [1, 2.5, 10, 25, 40, 50, 100, 200, 400];
/** The share of packets sent again. A clean link loses next to none, and TCP slows down badly at the second. */
const LOSS = { lead: 0.001, fault: 0.01 };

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
    nextStep: 'Find the narrow links, then reseat or swap the cable. A damaged lane is the usual reason.',
    command: "sudo iblinkinfo | grep -E ' [12]X '",
    lesson: linkLesson(subject),
  };
};

/** A port that cannot agree on a speed falls back to SDR or DDR, far below what its card was built for. */
export const slowLink: Check = (subject) => {
  const { interconnect, hardware, dataRates } = subject;
  if (!['sdr', 'ddr'].includes(interconnect.type) || !subject.knowsSlot || hardware['bus.type']) return undefined;
  const times = dataRates.slot / dataRates.link;
  if (interconnect.lanes !== 4 || times < 3.5) return undefined;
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

/** A port that came up below what it can do. A tenth is a fault; 25 Gb/s on a 100 Gb/s card is often a choice. */
export const slowPort: Check = (subject) => {
  const { 'link.nominalGbps': gbps, 'link.capableGbps': capable, 'link.expectedGbps': expected } = subject.hardware;
  if (!gbps || subject.hardware['link.bond']) return undefined;
  // Every wired port in a server can do a gigabit.
  const better = expected ?? capable ?? Math.max(1, gbps);
  if (better <= gbps) return undefined;
  const explains = subject.isLarge && subject.shareOfPort(gbps) >= EXPLAINS;
  const isFault = expected || better >= 10 * gbps;
  const contrast = expected
    ? `where you expect ${portSpeed(better)}`
    : capable
      ? `though it can do ${portSpeed(better)}`
      : "where any server's port can do 1 Gb/s or more";
  return {
    cause: 'link-speed',
    certainty: !isFault ? 'remark' : explains ? 'likely' : 'possible',
    title: `The port runs at ${portSpeed(gbps)}`,
    evidence: sentences(
      `It came up at ${portSpeed(gbps)}, ${contrast}.`,
      explains && `Your ${subject.rate(subject.measured)} fills it.`,
    ),
    nextStep:
      "Both ends and the cable must support the higher speed. Swap the cable, then see what the switch's port offers and whether a speed is forced.",
    command: subject.hardware['link.layer'] === 'ethernet' ? 'ethtool INTERFACE' : 'sudo ibportstate -D 0 1 query',
  };
};

/** No host is so short of CPU that it stops at just what Fast Ethernet carries. */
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
export const oneRail: Check = (subject) => {
  const { 'link.nominalGbps': gbps, 'link.bond': isBond } = subject.hardware;
  const { streams = 1 } = subject.run.clues;
  if (!isBond || !gbps || !subject.isLarge) return undefined;
  const fills = (rate: number): boolean => subject.shareOfPort(rate) > 0.85 && subject.shareOfPort(rate) < OVERSHOOT;
  const member = MEMBERS.find((rate) => [2, 3, 4, 6, 8].includes(gbps / rate) && fills(rate));
  if (!member) return undefined;
  return {
    cause: 'one-rail',
    certainty: 'likely',
    title: 'The traffic uses one member of the bond',
    evidence: `The bond's ${portSpeed(gbps)} is the sum of its ports, and your ${subject.rate(subject.measured)} fills one of ${portSpeed(member)}. ${streams > 1 ? `All ${streams} streams seem to be hashed to it.` : 'A bond keeps each connection on one port.'}`,
    nextStep: `${streams > 1 ? 'Have' : 'Use several connections, and have'} the bond and the switch hash on port numbers too (layer3+4). This shows the members and the policy.`,
    command: 'cat /proc/net/bonding/*',
    lesson: { slug: 'multirail', figure: 'ports-or-adapters', state: {} },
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

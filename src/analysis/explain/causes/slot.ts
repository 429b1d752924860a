// A PCIe slot that caps the rate, whatever the software does.

import { machine } from '../../../catalog/index.ts';
import { formatNumber } from '../../../units.ts';
import type { Case } from '../case.ts';
import type { Check, LessonLink } from '../finding.ts';
import { slot, slotName } from '../setup.ts';
import { capped, WORTH_CURING } from './ceiling.ts';

/** Lists only network cards. Their classes are Ethernet, InfiniBand, Omni-Path, ConnectX-3's and older InfiniBand's. */
export const LSPCI = 'for c in 0200 0207 0208 0280 0c06; do sudo lspci -vv -d ::$c; done';

const slotOf = ({ settings }: Case) => slot(settings['pcie.gen'], settings['pcie.lanes']);

function slotLesson(subject: Case, shown = slotOf(subject)): LessonLink {
  const isOffered = !['gige', 'opteron-pcix'].includes(subject.setup.machine);
  return { slug: 'pcie-completions', figure: 'any-slot', state: isOffered ? { ...subject.linkState, ...shown } : {} };
}

export const narrowSlot: Check = (subject) => {
  const { hardware, settings } = subject;
  if (!subject.knowsSlot || hardware['bus.type']) return undefined;
  const usual = { ...machine(subject.setup.machine).settings, ...subject.interconnect.host };
  const capable = slot(hardware['pcie.capableGen'], hardware['pcie.capableLanes']);
  const isDowngraded = subject.capacity(capable) >= WORTH_CURING * subject.capacity();
  const cure = isDowngraded ? capable : slot(usual['pcie.gen'], usual['pcie.lanes']);
  const [current, better] = [slotName(settings), slotName({ ...settings, ...cure })];
  const found = capped(subject, cure, `At ${better}`);
  if (!found) return undefined;
  const { allows, ...rest } = found;
  const isAdapter = !isDowngraded && 'pcie.lanes' in capable;
  const contrast = isDowngraded
    ? `though it can do ${better}`
    : `where ${subject.interconnect.name} usually has ${better}`;
  return {
    ...rest,
    cause: 'pcie-link',
    title: `The PCIe link is too ${settings['pcie.lanes'] < (cure['pcie.lanes'] ?? 0) ? 'narrow' : 'slow'}`,
    evidence: `The adapter runs at ${current}, ${contrast}. That ${allows}`,
    nextStep: isAdapter
      ? 'The adapter can do no more, so only another adapter would help.'
      : `Move the card to a ${better} slot, or look for a riser or a BIOS setting that holds it back. Afterwards, LnkSta should equal LnkCap on both nodes.`,
    ...(!isAdapter && { command: LSPCI }),
    lesson: slotLesson(subject),
  };
};

/** If the text does not show the slot, a plateau at just what a narrower or slower slot allows is a reason to look. */
export const unseenSlot: Check = (subject, contrast) => {
  if (subject.hardware['pcie.lanes'] || subject.hardware['bus.type']) return undefined;
  if (!subject.fallsShort || contrast?.clears || (subject.usesTcp && !subject.run.clues.preloaded)) return undefined;
  const { 'pcie.gen': gen, 'pcie.lanes': lanes } = subject.settings;
  const lesser = [
    [gen, lanes / 2],
    [gen - 1, lanes],
    [gen, lanes / 4],
    [gen - 1, lanes / 2],
    [gen - 2, lanes],
  ].flatMap(([g, l]) => (g >= 1 && l >= 1 ? [slot(g, l)] : []));
  const fitting = lesser.filter((one) => {
    const share = subject.measured / subject.capacity(one);
    return share > 0.83 && share < 1.05;
  });
  if (fitting.length === 0) return undefined;
  const names = fitting.map((one) => slotName({ ...subject.settings, ...one })).join(' or ');
  return {
    cause: 'pcie-link',
    certainty: 'possible',
    title: 'The PCIe link may be too narrow or slow',
    evidence: `Your ${subject.rate(subject.measured)} is near the ${subject.rate(subject.capacity(fitting[0]))} that a ${names} slot allows. The text does not say what the slot runs at.`,
    nextStep: 'Run this on both nodes, and add its output to the paste.',
    command: LSPCI,
    expected: `At ${slotName(subject.settings)}, the simulator expects ${subject.rate(subject.capacity())}.`,
    lesson: slotLesson(subject, fitting[0]),
  };
};

export const smallReadRequests: Check = (subject, contrast) => {
  const { settings } = subject;
  const size = subject.hardware['pcie.maxReadRequest'] ?? Infinity;
  if (size > 256 || !subject.isLarge || subject.usesTcp || contrast?.clears) return undefined;
  const cure = { 'pcie.maxReadRequest': 4096 };
  if (subject.isFull && subject.capacity(cure) < WORTH_CURING * subject.capacity()) return undefined;
  // No tool shows how many reads an adapter keeps in flight. The rate tells, and the count must be a plausible one.
  const inFlight = subject.measured / subject.capacity({ 'pcie.tags': 1 });
  if (inFlight < settings['pcie.tags'] / 16) return undefined;
  const fault = { 'pcie.tags': Math.min(settings['pcie.tags'], Math.ceil(inFlight)) };
  const cured = subject.capacity({ ...fault, ...cure });
  if (cured < WORTH_CURING * subject.measured) return undefined;
  return {
    cause: 'pcie-read-request',
    // 256 B is some hosts' normal choice.
    certainty: size === 128 ? 'likely' : 'possible',
    title: 'The adapter reads memory in small requests',
    evidence: `Max Read Request Size is ${size} B, where 512 B or more is usual. Each request waits a round trip over the bus, and your ${subject.rate(subject.measured)} is what about ${formatNumber(inFlight, 2)} of them in flight would give.`,
    nextStep:
      "Raise it to 4096 B on both nodes, with your adapter's address, and run the benchmark again. The change lasts until a reboot.",
    command: 'sudo setpci -s ADDRESS CAP_EXP+8.w=5000:7000',
    expected: `With requests of 4096 B, the simulator expects ${subject.rate(cured)}.`,
    fault,
    cure,
    lesson: {
      slug: 'pcie-completions',
      figure: 'reads-in-flight',
      state: { 'pcie.maxReadRequest': settings['pcie.maxReadRequest'], 'pcie.tags': Math.min(32, fault['pcie.tags']) },
    },
  };
};

export const sharedSlot: Check = (subject) => {
  if (subject.settings['rails.portsPerAdapter'] < 2) return undefined;
  const found = capped(
    subject,
    { 'rails.portsPerAdapter': 1, 'rails.adapters': 2 },
    'With an adapter in each of two slots',
  );
  if (!found) return undefined;
  const { allows, ...rest } = found;
  const isSeen = subject.hardware['link.oneAdapter'] || subject.knowsSlot;
  const name = subject.setup.machine;
  return {
    ...rest,
    ...(!isSeen && { certainty: 'possible' }),
    cause: 'shared-slot',
    title: 'Two ports share one slot',
    evidence: `The run used two ports, whose links could carry ${subject.rate(2 * subject.dataRates.link)}. On one card they share a ${slotName(subject.settings)} slot, which ${allows}`,
    nextStep: subject.hardware['link.oneAdapter']
      ? 'A second rail needs a second card, in a slot of its own.'
      : 'Add the output of this. If the two devices differ only in the last digit of their address, a second rail needs a second card.',
    ...(!subject.hardware['link.oneAdapter'] && { command: LSPCI }),
    lesson: {
      slug: 'multirail',
      figure: 'ports-or-adapters',
      state: {
        machine: name === 'opteron-pcix' ? name : ['sdr', 'ddr'].includes(name) ? 'sdr' : 'edr',
        'link.type': subject.interconnect.type,
        ...slotOf(subject),
      },
    },
  };
};

/** Two tests at once, one on each port of a card, get half of its slot each. */
export const busyNeighbour: Check = (subject, contrast) => {
  const { hardware, rails, fallsShort, usesTcp } = subject;
  if (!hardware['link.oneAdapter'] || !hardware['pcie.lanes'] || rails > 1) return undefined;
  if (!fallsShort || usesTcp || contrast?.clears) return undefined;
  const both = subject.capacity({ 'rails.portsPerAdapter': 2 });
  if (Math.abs((2 * subject.measured) / both - 1) > 0.12) return undefined;
  return {
    cause: 'shared-slot',
    certainty: 'possible',
    title: "The card's other port may have taken half of the slot",
    evidence: `Its two ports share a ${slotName(subject.settings)} slot, which allows about ${subject.rate(both)}. Your ${subject.rate(subject.measured)} is near half of that.`,
    nextStep: 'Run it with the other port idle. To fill both at once, each needs a card in a slot of its own.',
  };
};

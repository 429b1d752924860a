// Causes that show in the shape of a sweep, and not in its plateau.

import { greatest, least, pairs } from 'd3-array';
import { formatBytes, formatNumber, formatPercent, formatTime, KiB, MiB } from '../../../units.ts';
import { median } from '../../error.ts';
import type { Case } from '../case.ts';
import type { Check } from '../finding.ts';
import { largeFrom, type Sample, thinned } from '../samples.ts';

/** Shares of its rate that a sweep loses from one size to the next. Healthy libraries lose up to half. */
const STEP = { worthARemark: 0.3, fault: 0.5 };
/** A delay longer than this, which later sizes are rid of, is more likely other traffic than a protocol. */
const LONGEST_HANDSHAKE = 50e-6;
const NO_CACHE = { 'mpi.registrationCache': false };

/** The deepest drop at a size where libraries switch protocol. A cost that the next size does not pay too is noise. */
function deepestStep({ points }: Case): { before: Sample; after: Sample; lost: number; stays: boolean } | undefined {
  const steps = pairs(points).flatMap(([before, after], index) => {
    const lost = 1 - after.bytesPerSecond / before.bytesPerSecond;
    const later = points.slice(index + 2, index + 8);
    const pays = later.map(({ seconds }) => seconds > 0.9 * after.seconds);
    // A cost for each message weighs less on larger ones, so the rate climbs again.
    const climbs = later.some(({ bytesPerSecond }) => bytesPerSecond > 1.1 * after.bytesPerSecond);
    const stays = later.every(({ seconds }) => seconds > 0.5 * after.seconds);
    const lasts = climbs && pays[0] && (pays.every(Boolean) || after.seconds - before.seconds < LONGEST_HANDSHAKE);
    return lost > STEP.worthARemark && lasts && after.bytes >= KiB && after.bytes <= MiB
      ? [{ before, after, lost, stays }]
      : [];
  });
  return greatest(steps, ({ lost }) => lost);
}

export const protocolStep: Check = (subject) => {
  const step = subject.settings.stack.startsWith('mpi') && deepestStep(subject);
  if (!step) return undefined;
  const { before, after, lost, stays } = step;
  const limit = 4 * after.bytes;
  const cure = { 'mpi.eagerLimit': limit };
  const isFault = lost > STEP.fault;
  return {
    cause: 'protocol-step',
    // If larger messages take far less time, other traffic could have done it.
    certainty: !isFault ? 'remark' : stays ? 'likely' : 'possible',
    title: `${isFault ? 'A deep' : 'A'} step at ${formatBytes(after.bytes)}`,
    evidence: `From ${formatBytes(before.bytes)} to ${formatBytes(after.bytes)} a message goes from ${formatTime(before.seconds)} to ${formatTime(after.seconds)}, and the rate falls by ${formatPercent(lost)}. That ${stays ? 'is' : 'could be'} the mark of a switch of protocol, most often from eager to rendezvous.`,
    nextStep: `${isFault ? '' : 'It matters only if your program sends such sizes. '}Raise the eager limit, and see whether the step moves with it. MVAPICH2 calls it MV2_IBA_EAGER_THRESHOLD.`,
    command: `mpirun -x UCX_RNDV_THRESH=${limit} ...`,
    expected: `Sent eagerly, ${formatBytes(after.bytes)} should take ${formatTime(subject.at(after.bytes, cure).seconds)}.`,
    fault: { 'mpi.eagerLimit': before.bytes },
    cure,
    lesson: {
      slug: 'eager-vs-rendezvous',
      figure: 'crossover',
      state: { 'mpi.eagerLimit': before.bytes, size: Math.min(256 * KiB, after.bytes) },
    },
  };
};

/** Pinning costs most, for its bytes, just past the eager limit. A long pipeline of huge messages hides it. */
export const registration: Check = (subject) => {
  if (subject.settings.stack !== 'mpi-rdma') return undefined;
  const told = subject.run.clues.noRegistrationCache;
  const step = deepestStep(subject);
  const from = Math.max(32 * KiB, step?.after.bytes ?? 0);
  const middle = subject.points.filter(({ bytes }) => bytes >= from && bytes <= (told ? Infinity : MiB)).slice(0, 5);
  if (middle.length === 0 || (!told && (!step || middle.length < 3))) return undefined;
  const shares = (changes = {}) => middle.map(({ bytes, seconds }) => subject.at(bytes, changes).seconds / seconds);
  const share = median(shares());
  if (share > (told ? 0.8 : 0.6)) return undefined;
  const follows = shares(NO_CACHE).every((one) => one > 0.75 && one < 1.33);
  const { bytes, seconds } = middle[middle.length >> 1];
  const [cached, uncached] = [subject.at(bytes).seconds, subject.at(bytes, NO_CACHE).seconds];
  return {
    cause: 'registration',
    certainty: told || follows ? 'likely' : 'possible',
    title: `Buffers ${told || follows ? 'are' : 'may be'} registered for every message`,
    evidence: `${told ? 'The registration cache is turned off. ' : ''}A message of ${formatBytes(bytes)} takes ${formatTime(seconds)}, ${formatNumber(seconds / cached, 2)} times what it should. Pinning its pages each time would make it about ${formatTime(uncached)}.`,
    nextStep:
      'Turn the registration cache on, and reuse buffers. The library may also turn the cache off by itself, with a warning about memory hooks.',
    command: 'mpirun --mca mpi_leave_pinned 1 ...',
    expected: `With the cache, the simulator expects ${formatTime(cached)} at ${formatBytes(bytes)}.`,
    fault: NO_CACHE,
    cure: { 'mpi.registrationCache': true },
    lesson: {
      slug: 'eager-vs-rendezvous',
      figure: 'fresh-buffer-race',
      state: { size: Math.min(256 * KiB, bytes), buffers: 'reused', ...NO_CACHE, guess: 'skip' },
    },
  };
};

export const largeMessageFall: Check = (subject) => {
  const { best, points } = subject;
  const tail = points.slice(-2);
  const hasFallen = (point: Sample): boolean =>
    point.bytes > best!.bytes && point.bytesPerSecond < 0.85 * best!.bytesPerSecond;
  if (!subject.isLarge || !tail.every(hasFallen)) return undefined;
  const last = tail.at(-1)!;
  return {
    cause: 'large-message-fall',
    certainty: 'possible',
    title: 'The rate falls for the largest messages',
    evidence: `It is ${subject.rate(best!.bytesPerSecond)} at ${formatBytes(best!.bytes)}, and ${subject.rate(last.bytesPerSecond)} at ${formatBytes(last.bytes)}. The buffer may have outgrown a cache, in the adapter or the CPU. A sweep cannot tell which.`,
    ...(subject.run.clues.hugePages
      ? {
          nextStep: "Huge pages are in use, so suspect the CPU's cache. See whether the fall begins at its size.",
          command: 'lscpu -C',
        }
      : {
          nextStep: "Run it again on huge pages. If the fall goes, it was the adapter's cache of page addresses.",
          command: 'ib_write_bw -a --use_hugepages',
        }),
    lesson: { slug: 'bandwidth-cliff', figure: 'translation-cache', state: { guess: 'skip' } },
  };
};

/** Sizes that do much worse than a smaller one did: below half of its rate, or below 70% if that one was large. */
function holes({ points, run }: Case): { sizes: Sample[]; before: Sample } | undefined {
  let before = points[0];
  const all = points.map((point) => {
    if (point.bytesPerSecond > before.bytesPerSecond) before = point;
    return { point, before, share: point.bytesPerSecond / before.bytesPerSecond };
  });
  const found = all.filter((one) => one.share < (one.before.bytes >= largeFrom(run) ? 0.7 : 0.5));
  return found.length > 0 ? { sizes: found.map(({ point }) => point), before: found[0].before } : undefined;
}

/** A size far below the simulated curve. Hosts differ most in what a small message costs them. */
function laggard(subject: Case): Sample | undefined {
  if (!subject.knowsLink || subject.usesTcp) return undefined;
  const isLatency = subject.run.benchmark === 'latency';
  // A ping-pong's first size is judged as its latency, and a delay there is not held against the other sizes too.
  const [first] = subject.points;
  const delay = isLatency ? Math.max(0, first.seconds - subject.at(first.bytes).seconds) : 0;
  return thinned(subject.points, 8)
    .slice(isLatency ? 1 : 0)
    .findLast(({ bytes, seconds }) => {
      const allowed = isLatency ? 4 : bytes >= largeFrom(subject.run) ? 3 : 20;
      return seconds - delay > allowed * subject.at(bytes).seconds;
    });
}

/** A sweep is healthy only if every size is. */
export const slowSizes: Check = (subject) => {
  const hole = holes(subject);
  const slow = hole
    ? least(hole.sizes, ({ bytesPerSecond }) => bytesPerSecond)
    : !subject.fallsShort && laggard(subject);
  if (!slow) return undefined;
  const [first, last] = hole ? [hole.sizes[0], hole.sizes.at(-1)!] : [slow, slow];
  const against = hole
    ? `though ${formatBytes(hole.before.bytes)} already reached ${subject.rate(hole.before.bytesPerSecond)}`
    : `where the simulator expects ${subject.rate(subject.at(slow.bytes).bytesPerSecond)}`;
  return {
    cause: 'slow-sizes',
    certainty: 'possible',
    title:
      first === last
        ? `The run is slow at ${formatBytes(first.bytes)}`
        : `The rate collapses between ${formatBytes(first.bytes)} and ${formatBytes(last.bytes)}`,
    evidence: `At ${formatBytes(slow.bytes)} it is ${subject.rate(slow.bytesPerSecond)}, ${against}.`,
    nextStep:
      'Run it again on idle nodes. Slow sizes that move were other traffic. If they stay, run this too: if it is smooth, the library changes protocol there.',
    command: `ib_write_${subject.run.benchmark === 'latency' ? 'lat' : 'bw'} -a SERVER`,
  };
};

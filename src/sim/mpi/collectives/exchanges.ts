import { gather, type Group, scatter, shift } from './group.ts';
import type { Program } from '../request.ts';

/** As in MPICH, which bounds what a large job holds in flight. */
export const PEERS_AT_ONCE = 32;

/** Posts the receives and sends for many peers together, each rank starting with a different one. */
export function* linearAllToAll(group: Group, bytes: number): Program {
  const { length } = group.members;
  for (let first = 1; first < length; first += PEERS_AT_ONCE) {
    const distances = Array.from({ length: Math.min(PEERS_AT_ONCE, length - first) }, (_, step) => first + step);
    yield distances.flatMap((distance) => shift(group, distance, bytes));
  }
}

/** One peer at a time. */
export function* pairwiseAllToAll(group: Group, bytes: number): Program {
  for (let distance = 1; distance < group.members.length; distance++) yield shift(group, distance, bytes);
}

export function* linearBarrier(group: Group): Program {
  yield* gather(group, 0);
  yield* scatter(group, 0);
}

/** After round k, each rank has heard, directly or through others, from the 2^k ranks before it. */
export function* disseminationBarrier(group: Group): Program {
  for (let distance = 1; distance < group.members.length; distance *= 2) yield shift(group, distance, 0);
}

/** One lap of the ring adds each slice up, and a second hands the sums round. `addRate` is in bytes per µs. */
export function* ringAllReduce(group: Group, bytes: number, addRate: number): Program {
  const { members, index } = group;
  const slice = Math.ceil(bytes / members.length);
  for (let step = 1; step < members.length; step++) {
    yield shift(group, 1, slice);
    yield members[index].compute(slice / addRate);
  }
  for (let step = 1; step < members.length; step++) yield shift(group, 1, slice);
}

/** Partners swap whole arrays, at twice the distance each round. Ranks beyond a power of two let another rank act for them. */
export function* recursiveDoublingAllReduce({ members, index }: Group, bytes: number, addRate: number): Program {
  const me = members[index];
  const powerOfTwo = 1 << (31 - Math.clz32(members.length));
  if (index >= powerOfTwo) {
    yield me.send(members[index - powerOfTwo], bytes);
    yield me.receive(members[index - powerOfTwo], bytes);
    return;
  }
  const extra = members.at(index + powerOfTwo);
  if (extra) {
    yield me.receive(extra, bytes);
    yield me.compute(bytes / addRate);
  }
  for (let bit = 1; bit < powerOfTwo; bit *= 2) {
    const partner = members[index ^ bit];
    yield [me.receive(partner, bytes), me.send(partner, bytes)];
    yield me.compute(bytes / addRate);
  }
  if (extra) yield me.send(extra, bytes);
}

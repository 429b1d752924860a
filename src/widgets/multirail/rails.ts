import { scenario } from '../../catalog/index.ts';
import type { BenchmarkName, Flight, Result, Scenario, Settings, Span } from '../../sim/index.ts';
import { formatNumber } from '../../units.ts';
import { choice, number } from '../controls.ts';

// What the figures about rails share.

export const ONE_RAIL = { 'rails.adapters': 1, 'rails.portsPerAdapter': 1 };

export const SECOND_RAIL = {
  adapter: { ...ONE_RAIL, 'rails.adapters': 2 },
  port: { ...ONE_RAIL, 'rails.portsPerAdapter': 2 },
};

export const secondRail = choice(
  'The second rail is',
  'adapter',
  { adapter: 'An adapter', port: 'A port' },
  'Another adapter in its own slot, or another port on the same adapter.',
);

export const ranksPerNode = number('Ranks per node', '', 8, [1, 8], 'Processes on each node.');

export const RAIL_SPEEDS = [0.1, 0.25, 0.5, 0.75, 1];
export const RANKS_PER_NODE = [1, 2, 4, 6, 8];
export const SEND_COSTS = [0.1, 0.2, 0.4, 0.7, 1, 2];

/** No warm-up for adaptive striping to learn from, and no registration to blur the first message. */
export const COLD_START = { 'benchmark.warmUp': false, 'registration.callCost': 0, 'registration.pageCost': 0 };

export const WORKLOADS = {
  pingPong: 'Ping-pong',
  barrier: 'Node-aware barrier',
  allToAll: 'All-to-all',
  pairs: 'Independent pairs',
};
export type Workload = keyof typeof WORKLOADS;

const PROGRAMS: Record<Workload, [BenchmarkName, number, Partial<Settings>?]> = {
  pingPong: ['latency', 8],
  barrier: ['barrier', 0, { 'collective.nodeAware': true }],
  allToAll: ['alltoall', 8, { 'collective.algorithm': 'linear' }],
  pairs: ['message-rate', 8, { 'benchmark.window': 32 }],
};

/** Small messages on four nodes, each rank alternating rails by peer, as in the 2009 thread. */
export function smallMessages(workload: Workload, settings: Partial<Settings>): Scenario {
  const [benchmark, bytes, own] = PROGRAMS[workload];
  return scenario(benchmark, 'ddr', bytes, { nodes: 4, 'rails.policy': 'alternating', ...own, ...settings });
}

/** The messages or stripes of a trace that one rail carried, in order of arrival. */
export const carriedBy = ({ trace }: Result, rail: number): Flight[] =>
  trace!.flights.filter((flight) => flight.bytes > 0 && flight.rail === rail);

/** How many of an adapter's sends have been handed over, and not yet started. */
export const waitingAt = (sends: Span[], now: number): number =>
  sends.filter(({ queued, start }) => queued <= now && now < start).length;

/** The sends of one adapter of the first node, from a trace of `adapter-out`. */
export const sendsOf = ({ trace }: Result, adapter: number): Span[] =>
  trace!.spans.filter(({ node, index }) => node === 0 && index === adapter);

/** The most that ever wait at any one adapter of the first node. */
export const longestQueue = (result: Result): number =>
  Math.max(
    0,
    ...[sendsOf(result, 0), sendsOf(result, 1)].flatMap((sends) => sends.map(({ queued }) => waitingAt(sends, queued))),
  );

/** Never in ms, so that a time and its half can be compared at a glance. */
export const formatMicros = (micros: number): string => `${formatNumber(micros)} µs`;

export const speedUp = (one: Result, two: Result): string => `${(one.seconds / two.seconds).toFixed(2)}×`;

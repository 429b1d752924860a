import { scenario, traced } from '../../catalog/index.ts';
import type { BenchmarkName, Flight, Result, Scenario, Settings, Span } from '../../sim/index.ts';
import { KiB } from '../../units.ts';
import { carriedBy, COLD_START, formatMicros } from './rails.ts';

// The traffic on which the figures about policies try them.

export const BYTES = 256 * KiB;

const TRAFFIC = {
  single: ['one-message', {}],
  stream: ['bandwidth', { 'benchmark.window': 4 }],
  blocking: ['bandwidth', { 'benchmark.window': 1, 'benchmark.iterations': 4 }],
  peers: ['broadcast', { nodes: 5, 'collective.algorithm': 'linear' }],
  pairs: ['message-rate', { ranksPerNode: 4, 'benchmark.window': 1 }],
} satisfies Record<string, [BenchmarkName, Partial<Settings>]>;
export type Traffic = keyof typeof TRAFFIC;

export function largeMessages(traffic: Traffic, settings: Partial<Settings>): Scenario {
  const [benchmark, own] = TRAFFIC[traffic];
  return traced(scenario(benchmark, 'sdr', BYTES, { ...COLD_START, ...settings, ...own }));
}

export interface Delivery {
  /** The messages or stripes on each rail. */
  rails: Flight[][];
  /** When their bytes were on a link. */
  crossings: Span[];
  /** Until the last has arrived. */
  micros: number;
  time: string;
}

export function deliveryOf(result: Result): Delivery {
  const rails = [0, 1].map((rail) => carriedBy(result, rail));
  const crossings = result.trace!.spans.filter(({ part, bytes }) => part === 'link' && bytes > 0);
  const micros = Math.max(...rails.flat().map(({ end }) => end));
  return { rails, crossings, micros, time: formatMicros(micros) };
}

import { scenario, traced } from '../../catalog/index.ts';
import type { Settings } from '../../sim/index.ts';

/** One traced ping-pong on the primer's network, with no library between the program and the adapter. */
export const ping = (bytes: number, settings: Partial<Settings>) =>
  traced(scenario('latency', 'sdr', bytes, { ...settings, stack: 'rdma', 'benchmark.iterations': 1 }));

export const PING_CREDIT = 'Simulated on a 10 Gb/s InfiniBand network of 2006.';

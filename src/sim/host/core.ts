import { CAUSE, type Cause } from '../engine/critical-path.ts';
import { Resource } from '../engine/resource.ts';
import type { Activity } from '../engine/trace.ts';
import type { Train } from '../engine/train.ts';
import type { World } from '../engine/world.ts';
import { CACHE_BLOCK_BYTES, RandomCache } from './cache.ts';

export class Core extends Resource {
  private readonly cache: RandomCache;
  private readonly missSlowdown: number;

  constructor(world: World, node: number, index: number) {
    const { settings } = world;
    const copyRate = settings['cpu.copyRate'];
    super(world, { node, part: 'core', index }, { signalling: copyRate, data: copyRate });
    const blocks = Math.round(settings['cpu.cacheSize'] / CACHE_BLOCK_BYTES);
    this.cache = new RandomCache(blocks, CACHE_BLOCK_BYTES, settings.seed + index);
    this.missSlowdown = settings['cpu.missSlowdown'];
  }

  /** Queues `cost` µs of work. */
  work(cost: number, activity: Activity, label: string, bytes = 0, count = 1): void {
    const start = this.reserve(cost);
    this.record(activity, label, start, start + cost, bytes, count);
  }

  /** Queues a copy to or from a user's buffer. */
  copy(address: number, bytes: number, cause: Cause = CAUSE.cpu): void {
    const cost = this.copyTime(address, bytes);
    const start = this.reserve(cost, cause);
    this.record('copy', 'copy', start, start + cost, bytes, 1);
  }

  /** Works through a train packet by packet: `overhead` µs of one activity and `copy` µs of copying, in all. */
  process(train: Train, bytes: number, overhead: number, activity: Activity, label: string, copy = 0): void {
    const start = train.cross(this, overhead + copy);
    this.record(activity, label, start, start + overhead, bytes, train.count);
    this.record('copy', 'copy', start + overhead, start + overhead + copy, bytes, train.count);
  }

  /** µs to copy to or from a user's buffer, which may have left the cache. */
  copyTime(address: number, bytes: number): number {
    if (this.missSlowdown === 1) return bytes / this.rates.data;
    const missedBytes = Math.min(bytes, this.cache.touch(address, bytes) * CACHE_BLOCK_BYTES);
    return (bytes + missedBytes * (this.missSlowdown - 1)) / this.rates.data;
  }

  private record(activity: Activity, label: string, start: number, end: number, bytes: number, count: number): void {
    const { recorder, clock } = this.world;
    if (end === start) return;
    recorder?.span({
      ...this.place,
      activity,
      label,
      queued: clock.now,
      start,
      end,
      work: end - start,
      bytes,
      wireBytes: bytes,
      count,
    });
  }
}

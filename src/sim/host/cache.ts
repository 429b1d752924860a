import { Random } from '../engine/random.ts';

/** Memory that no cache holds, such as the next slot of a long ring of buffers. */
export const COLD = -1;
/** The CPU's cache is followed in blocks of this size, not line by line. */
export const CACHE_BLOCK_BYTES = 4096;

/**
 * A cache of equal blocks that evicts at random. When a buffer is read over and over, misses set in gradually once it
 * outgrows the cache. Evicting the least recently used block would go from no misses to all misses at once.
 */
export class RandomCache {
  /** The block in each entry. */
  readonly slots: number[] = [];
  // Addresses are handed out from 0 upwards, so a flat array is a fast set of blocks.
  private held = new Uint8Array(256);
  private readonly random: Random;

  constructor(
    private readonly capacity: number,
    private readonly blockBytes: number,
    seed: number,
  ) {
    this.random = new Random(seed);
  }

  /** Reads or writes a range, and returns how many blocks missed. */
  touch(address: number, bytes: number): number {
    if (address === COLD) return bytes / this.blockBytes;
    // A block counts for the range that holds its first byte, so the total is the same however a message is cut.
    const end = Math.ceil((address + bytes) / this.blockBytes);
    if (end > this.held.length) this.grow(end);
    let misses = 0;
    for (let block = Math.ceil(address / this.blockBytes); block < end; block++) {
      if (this.held[block]) continue;
      this.load(block);
      misses++;
    }
    return misses;
  }

  private load(block: number): void {
    const { slots, held } = this;
    if (slots.length < this.capacity) {
      slots.push(block);
    } else {
      const victim = this.random.below(this.capacity);
      held[slots[victim]] = 0;
      slots[victim] = block;
    }
    held[block] = 1;
  }

  private grow(blocks: number): void {
    const larger = new Uint8Array(2 * blocks);
    larger.set(this.held);
    this.held = larger;
  }
}

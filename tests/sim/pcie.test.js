import { describe, expect, test } from 'vitest';
import { stepOf } from '../../src/sim/index.ts';
import { KiB, MiB } from '../../src/units.ts';
import { mbps, micros, runBare } from './bare-machine.js';

/** Gen1 x8 moves 2,000 bytes a µs, less 4 symbols in 1538 for the clocks. */
const SLOT = { 'pcie.gen': 1, 'pcie.lanes': 8, 'bus.latency': 0.6 };
const RATE = (2000 * 1534) / 1538;
const ONCE = { ...SLOT, 'benchmark.warmUp': false, 'benchmark.iterations': 1 };

const rate = (benchmark, bytes, changes) => mbps(benchmark, bytes, { ...SLOT, ...changes });
const packets = (benchmark, bytes, changes) => runBare(benchmark, bytes, { ...ONCE, ...changes }, true).trace.spans;
const sizes = (spans) => spans.map((span) => span.bytes).filter(Boolean);

describe('splitting', () => {
  test.each([
    ['at round addresses', 200, { 'dma.offset': 0x60 }, [32, 128, 40]],
    ['at 64 B, if the host chooses', 200, { 'pcie.completionSize': 64 }, [64, 64, 64, 8]],
    ['at Max Payload Size', 512, { 'pcie.completionSize': 512, 'pcie.maxPayload': 256 }, [256, 256]],
    ['however large Max Payload Size is', 256, { 'pcie.maxPayload': 4096 }, [128, 128]],
    [
      'between requests',
      256,
      { 'pcie.completionSize': 256, 'pcie.maxPayload': 256, 'pcie.maxReadRequest': 128 },
      [128, 128],
    ],
  ])('completions are cut %s', (_, bytes, changes, expected) => {
    expect(sizes(packets('dma-read', bytes, changes))).toEqual(expected);
  });

  test('no request or write crosses a 4 KiB boundary', () => {
    const largest = { 'dma.offset': 4000, 'pcie.maxPayload': 4096, 'pcie.maxReadRequest': 4096 };
    expect(packets('dma-read', 200, largest).filter(({ label }) => label === 'read request')).toHaveLength(2);
    expect(sizes(packets('dma-write', 200, largest))).toEqual([96, 104]);
  });

  test('a packet carries whole words, with 20 B more for a completion and 24 for a request or a write', () => {
    const onWire = (...args) => packets(...args).map((span) => span.wireBytes);
    expect(onWire('dma-read', 129)).toEqual([24, 148, 24]);
    expect(onWire('dma-write', 129)).toEqual([152, 28]);
    expect(onWire('dma-write', 2, { 'dma.offset': 3 })).toEqual([32]);
  });
});

describe('a full bus', () => {
  test.each([
    [128, 13.84],
    [64, 12.19],
    [256, 14.84],
  ])('%i B completions allow %f Gb/s, and a DLLP for each request takes a little more', (size, bound) => {
    const changes = { ...SLOT, 'pcie.completionSize': size, 'pcie.maxPayload': 256 };
    const { ledger, bytesPerSecond, bottleneck } = runBare('dma-read', 4 * KiB, changes);
    expect(
      ['signalling', 'code', 'headers'].map((stage) => +(stepOf(ledger, stage).remaining / 125e6).toFixed(2)),
    ).toEqual([20, 16, bound]);
    expect(bytesPerSecond / 1e6).toBeCloseTo((RATE * 512) / (512 + (512 / size) * 20 + 8), 6);
    expect(bottleneck).toBe('bus');
  });

  test.each([128, 512, 4096])('writes of %i B pay 24 B each', (size) => {
    expect(rate('dma-write', 4 * KiB, { 'pcie.maxPayload': size })).toBeCloseTo((RATE * size) / (size + 24), 6);
  });

  test.each([
    [2, 4, 2000],
    [3, 8, 7876.9],
    [4, 16, 31507.7],
    [5, 16, 63015.4],
    [6, 16, 118_000],
  ])('gen%i x%i has a data rate of %f MB/s', (gen, lanes, expected) => {
    const { ledger } = runBare('dma-write', 4 * KiB, { 'pcie.gen': gen, 'pcie.lanes': lanes });
    expect(stepOf(ledger, 'code').remaining / 1e6).toBeCloseTo(expected, 1);
  });

  test('both ways at once, writes share their lanes with the requests and acknowledgements of reads', () => {
    const inward = 32 * (128 + 24) + 8 * 24 + 32 * 4;
    expect(rate('dma-duplex', 4 * KiB) / ((2 * 4096 * RATE) / inward)).toBeCloseTo(1, 2);
  });
});

describe('a bus that waits', () => {
  /** A request, the round trip, four completions and a DLLP. */
  const ONE_READ = 24 / RATE + 0.6 + (4 * 148 + 8) / RATE;

  test('one read takes its request, a round trip and its completions', () => {
    expect(micros('dma-read', 512, ONCE)).toBeCloseTo(ONE_READ, 9);
  });

  test.each([1, 2, 3])('%i tags move that many requests in the time of one', (tags) => {
    const expected = (tags * 512) / ONE_READ;
    for (const bytes of [512, 2560, 64 * KiB]) {
      expect(rate('dma-read', bytes, { 'pcie.tags': tags })).toBeCloseTo(expected, 4);
    }
  });

  test('a write holds its credit for a round trip', () => {
    const result = runBare('dma-write', 4 * KiB, { ...SLOT, 'pcie.credits': 3 });
    expect(result.bytesPerSecond / 1e6).toBeCloseTo((3 * 128) / (152 / RATE + 0.6), 4);
    expect(result.bottleneck).toBe('latency');
  });

  test.each([
    ['dma-read', { 'pcie.tags': 2 }],
    ['dma-write', { 'pcie.credits': 4 }],
  ])('messages, which move as trains, meet the same limit as %s', (benchmark, changes) => {
    const messages = rate('bandwidth', 4 * MiB, { ...changes, 'link.type': 'qdr' });
    expect(Math.abs(messages / rate(benchmark, 4 * KiB, changes) - 1)).toBeLessThan(0.02);
  });
});

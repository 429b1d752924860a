import { describe, expect, test } from 'vitest';
import { KiB, MiB } from '../../src/units.ts';
import { mbps, micros, runBare } from './bare-machine.js';
import { nearWithin } from '../near.js';

const expectNear = nearWithin(0.003);
const EAGER = { 'mpi.eagerLimit': 4 * MiB };
const RENDEZVOUS = { 'mpi.eagerLimit': 0 };

describe('plateaus', () => {
  test.each([
    ['4x SDR', { 'link.mtu': 2048 }, (1000 * 2048) / (2048 + 28)],
    ['4x SDR with small packets', { 'link.mtu': 256 }, (1000 * 256) / (256 + 28)],
    ['1x DDR', { 'link.type': 'ddr', 'link.width': 1 }, (500 * 2048) / (2048 + 28)],
    ['PCI-X at 100 MHz', { 'bus.type': 'pcix', 'pcix.clock': 100, 'pcix.burstCost': 0.44 }, 2048 / (2048 / 800 + 0.44)],
    ["an adapter's DMA ceiling", { 'adapter.dmaRate': 300 }, 300],
    ['programmed I/O', { 'adapter.send': 'pio', 'adapter.pioRate': 400 }, 400],
    ['shared memory', { nodes: 1, ranksPerNode: 2, 'cpu.copyRate': 1500 }, 1500],
  ])('%s', (_, changes, expected) => expectNear(mbps('bandwidth', 4 * MiB, changes), expected));

  test('a link carries both directions at once, and PCI-X shares one bus between them', () => {
    expectNear(mbps('bibandwidth', 4 * MiB), (2000 * 2048) / 2076, 0.01);
    expectNear(mbps('bibandwidth', 4 * MiB, { 'bus.type': 'pcix', 'pcix.clock': 100 }), 800, 0.01);
  });

  test('small messages go at the pace of the dearest stage, which is named', () => {
    const costs = { 'adapter.sendCost': 2, 'mpi.sendCost': 1, 'benchmark.window': 1024 };
    const [adapterBound, coreBound] = [costs, { ...costs, 'mpi.sendCost': 4 }].map((one) =>
      runBare('bandwidth', 8, one),
    );
    expectNear(adapterBound.messagesPerSecond, 500e3, 0.01);
    expectNear(coreBound.messagesPerSecond, 250e3, 0.01);
    expect([adapterBound.bottleneck, coreBound.bottleneck]).toEqual(['adapter', 'cpu']);
  });

  test('ranks on one node share its link', () => {
    expectNear(mbps('message-rate', MiB, { ranksPerNode: 2 }), (1000 * 2048) / 2076);
  });

  test('a translation miss stalls the bus once a page, and huge pages leave none', () => {
    const misses = { 'adapter.translationEntries': 8, 'adapter.translationMissCost': 20 };
    expectNear(mbps('bandwidth', 4 * MiB, misses), 4096 / 20, 0.01);
    expectNear(mbps('bandwidth', 4 * MiB, { ...misses, 'memory.pageSize': 2 * MiB }), (1000 * 2048) / 2076);
  });
});

describe('one message', () => {
  const far = { 'link.latency': 1000 };

  test.each([
    ['eager', EAGER, 1],
    ['RPUT', { ...RENDEZVOUS, 'mpi.rendezvous': 'rput' }, 3],
    ['RGET', { ...RENDEZVOUS, 'mpi.rendezvous': 'rget' }, 3],
    ['copy', { ...RENDEZVOUS, 'mpi.rendezvous': 'copy' }, 3],
  ])('%s crosses the wire so many times', (_, protocol, trips) => {
    expectNear(micros('one-message', 8, { ...far, ...protocol }), trips * 1000);
  });

  test('the eager limit is the last size that is eager', () => {
    const trips = (bytes) => Math.round(micros('latency', bytes, { ...far, 'mpi.eagerLimit': 100 }) / 1000);
    expect([trips(100), trips(101)]).toEqual([1, 3]);
  });

  test('eager pays for two copies, and a rendezvous for none', () => {
    const extra = (protocol) =>
      micros('one-message', 50_000, { ...protocol, 'cpu.copyRate': 500 }) - micros('one-message', 50_000, protocol);
    expectNear(extra(EAGER), (2 * 50_000) / 500);
    expect(extra(RENDEZVOUS)).toBeCloseTo(0);
  });

  test('a late receiver holds up only a rendezvous sender', () => {
    const sendDone = (protocol) =>
      runBare('one-message', 8, { ...protocol, 'receiver.late': 500 }, true).trace.marks.find(
        ({ label }) => label === 'send done',
      ).time;
    expect(sendDone(EAGER)).toBeLessThan(1);
    expectNear(sendDone(RENDEZVOUS), 500);
  });

  test.each([{}, { 'mpi.rendezvous': 'rget' }, { stack: 'mpi-tcp' }, { nodes: 1, ranksPerNode: 2 }])(
    'ranks that both send first deadlock one byte past the eager limit, with %o',
    (changes) => {
      const swap = (bytes) =>
        runBare('bibandwidth', bytes, { ...changes, 'mpi.eagerLimit': 1000, 'benchmark.sendsFirst': true });
      expect(swap(1000).bytesPerSecond).toBeGreaterThan(0);
      expect(() => swap(1001)).toThrow(/deadlock.*1001 bytes.*mpi.eagerLimit/);
    },
  );

  test('a fresh buffer is registered at both ends, and a reused one is free', () => {
    const costs = { 'registration.callCost': 10, 'registration.pageCost': 2 };
    const free = micros('one-message', 64 * KiB);
    expectNear(micros('one-message', 64 * KiB, { ...costs, buffers: 'fresh' }) - free, 2 * (10 + 16 * 2));
    expect(micros('one-message', 64 * KiB, costs)).toBeCloseTo(free);
  });
});

test('the ledger of 4x SDR goes from 10 Gb/s to 8, and then pays for headers', () => {
  const left = runBare('bandwidth', 4 * MiB).ledger.map(({ stage, remaining }) => [stage, Math.round(remaining / 1e6)]);
  expect(left.slice(0, 3)).toEqual([
    ['signalling', 1250],
    ['code', 1000],
    ['headers', 986],
  ]);
  expect(left.map(([stage]) => stage).slice(3)).toEqual(['bus', 'adapter', 'cpu', 'waiting']);
});

import { describe, expect, test } from 'vitest';
import { scenario, traced } from '../../src/catalog/index.ts';
import { InputError, simulate } from '../../src/sim/index.ts';
import { expectNear } from '../near.js';

const [KiB, MiB] = [1024, 1024 * 1024];

/** Round costs in µs, so that the arithmetic below does not follow a refitted machine. */
const HOST = {
  stack: 'tcp',
  'cpu.copyRate': 2000,
  'tcp.callCost': 0,
  'tcp.sendCost': 1,
  'tcp.receiveCost': 3,
  'tcp.interruptCost': 1,
  'tcp.readCost': 1,
  'tcp.checksumRate': 2000,
  'tcp.wakeLatency': 8,
  'tcp.window': MiB,
};
const IDLE_HOST = {
  'cpu.copyRate': 1e6,
  'tcp.checksumRate': 1e6,
  'tcp.sendCost': 0,
  'tcp.receiveCost': 0,
  'tcp.interruptCost': 0,
  'tcp.readCost': 0,
  'adapter.sendCost': 0.1,
  'pcie.gen': 3,
};
/** An MTU of 2044, less 52 bytes of TCP and IP headers. */
const DATA = 1992;

const on = (benchmark, bytes, changes) => scenario(benchmark, 'sdr', bytes, { ...HOST, ...changes });
const stream = (changes) => simulate(on('stream', MiB, changes));
const rate = (changes) => stream(changes).bytesPerSecond / 1e6;
const micros = (bytes, changes) => simulate(on('latency', bytes, changes)).seconds * 1e6;
const load = ({ busy }, node, index) =>
  busy.find((one) => one.part === 'core' && one.node === node && one.index === index).share;

describe('with cores to spare, headers set the rate', () => {
  const ethernet = (mtu) => ({ 'link.type': '10gbase-r', 'ip.mtu': mtu });
  test.each([
    ['IPoIB datagrams: 4 B of IPoIB and 36 B of InfiniBand', {}, (1000 * DATA) / (2044 + 4 + 36)],
    ['10 GigE: 38 B a frame', ethernet(1500), (1250 * 1448) / 1538],
    ['jumbo frames', ethernet(9000), (1250 * 8948) / 9038],
    [
      'connected mode: 28 B for each of 64 packets',
      { 'ip.mode': 'connected', 'ip.mtu': 65520 },
      (1000 * 65468) / (65524 + 64 * 28),
    ],
  ])('%s', (_, changes, ceiling) => {
    const result = stream({ ...IDLE_HOST, ...changes });
    expectNear(result.bytesPerSecond / 1e6, ceiling);
    expect(result.bottleneck).toBe('link');
  });
});

describe('the busiest core sets the rate', () => {
  const checksum = DATA / 2000;
  const copy = DATA / 2000;
  const kernel = 3 + 1 + checksum;

  test.each([
    ['protocol, interrupt and checksum', {}, kernel],
    ['checksum offload', { 'tcp.checksumOffload': true }, 3 + 1],
    ['four packets to an interrupt', { 'tcp.coalescing': 4 }, 3 + 1 / 4 + checksum],
    ['large send, which the receiver never sees', { 'tcp.largeSend': true }, kernel],
    ['one core, which also reads and copies', { 'cpu.cores': 1 }, kernel + 1 + copy],
    ['a slow sender', { 'tcp.sendCost': 10 }, 10 + checksum + copy],
    ['a slow reader', { 'tcp.readCost': 10 }, 10 + copy],
    ['connected mode, which has no offload', { 'ip.mode': 'connected', 'tcp.checksumOffload': true }, kernel],
  ])('%s', (_, changes, perPacket) => {
    const result = stream(changes);
    expectNear(result.bytesPerSecond / 1e6, DATA / perPacket);
    expect(result.bottleneck).toBe('cpu');
  });

  test('large send pays the sender’s cost once in 64 KiB', () => {
    expectNear(rate({ 'tcp.sendCost': 200, 'tcp.largeSend': true }), 65536 / (200 + (2 * 65536) / 2000), 0.02);
  });

  test('each core’s load is its time per packet over the slowest’s', () => {
    const result = stream();
    expectNear(load(result, 0, 0), (1 + checksum + copy) / kernel);
    expectNear(load(result, 1, 0), (1 + copy) / kernel);
    expectNear(load(result, 1, 1), 1);
    // The sender's kernel takes one acknowledgement, with nothing to checksum, for every two packets.
    expectNear(load(result, 0, 1), (3 + 1) / 2 / kernel);
  });

  test('streams add up only if they have receive queues of their own', () => {
    const two = { 'ip.streams': 2, 'cpu.cores': 4 };
    expectNear(rate(two), DATA / kernel);
    expectNear(rate({ ...two, 'tcp.receiveQueues': 2 }), (2 * DATA) / kernel, 0.02);
  });
});

describe('the window', () => {
  // A path of 1 ms each way, beside which the hosts' costs are small.
  const far = { ...IDLE_HOST, 'link.latency': 1000, 'benchmark.iterations': 32 };

  test('lets one windowful through in each round trip', () => {
    const result = stream({ ...far, 'tcp.window': 64 * DATA });
    expectNear(result.bytesPerSecond / 1e6, (64 * DATA) / 2000, 0.02);
    expect(result.bottleneck).toBe('latency');
  });

  test('stops mattering past the bandwidth-delay product of 2 MB', () => {
    expect(rate({ ...far, 'tcp.window': MiB })).toBeLessThan(MiB / 2000);
    expectNear(rate({ ...far, 'tcp.window': 4 * MiB }), 956, 0.02);
  });
});

describe('one small message', () => {
  test.each([
    ['tcp.sendCost', 1],
    ['tcp.receiveCost', 1],
    ['tcp.interruptCost', 1],
    ['tcp.readCost', 1],
    ['tcp.wakeLatency', 1],
    ['tcp.callCost', 2],
  ])('pays %s %i time(s)', (key, times) => {
    expect(micros(1, { [key]: HOST[key] + 5 }) - micros(1)).toBeCloseTo(5 * times);
  });

  test('waits out the coalescing delay', () => {
    const free = { 'tcp.interruptCost': 0, 'tcp.coalescingDelay': 20 };
    expect(micros(1, { ...free, 'tcp.coalescing': 8 }) - micros(1, free)).toBeCloseTo(20);
  });
});

test('MPI’s extra costs add once a message and once a byte', () => {
  const mpi = { stack: 'mpi-tcp', 'mpi.tcpMessageCost': 0, 'mpi.tcpByteCost': 0 };
  const extra = (changes) => micros(MiB, { ...mpi, ...changes }) - micros(MiB, mpi);
  expect(extra({ 'mpi.tcpMessageCost': 100 })).toBeCloseTo(100, -1);
  expect(extra({ 'mpi.tcpByteCost': 0.5 })).toBeCloseTo(MiB / 2000, -1);
});

test('every byte crosses once, and every second packet is acknowledged', () => {
  const { spans } = simulate(traced(on('one-message', 100 * DATA))).trace;
  const total = (node, field) =>
    spans.filter((span) => span.part === 'link' && span.node === node).reduce((sum, span) => sum + span[field], 0);
  expect([total(0, 'bytes'), total(0, 'count'), total(1, 'count')]).toEqual([100 * DATA, 100, 50]);
});

test.each([{}, { 'tcp.window': 16 * KiB }, { 'tcp.largeSend': true, 'tcp.coalescing': 16, 'ip.mtu': 4092 }])(
  'trains agree with single packets: %j',
  (changes) => {
    const short = { ...changes, 'benchmark.iterations': 4 };
    expectNear(rate(short), rate({ ...short, exact: true }));
  },
);

test('a datagram cannot outgrow an InfiniBand packet', () => {
  expect(() => stream({ 'ip.mtu': 9000 })).toThrow(InputError);
});

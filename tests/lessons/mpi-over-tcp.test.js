import { describe, expect, test } from 'vitest';
import { scenario } from '../../src/catalog/index.ts';
import { simulate } from '../../src/sim/index.ts';
import { KiB, MiB } from '../../src/units.ts';
import { runningLine } from '../../src/charts/listing.ts';
import { figureNamed } from '../../src/widgets/figures.ts';
import { STOPS } from '../../src/widgets/mpi-over-tcp/stream-or-ping-pong/figure.ts';
import { PING_PONG } from '../../src/widgets/mpi-over-tcp/stream-or-ping-pong/programs.ts';
import { heldAt } from '../../src/widgets/mpi-over-tcp/socket-buffer/stays.ts';
import { MEASURED } from '../../src/widgets/mpi-over-tcp/gap-suspects/figure.ts';
import { dataOf } from './figure-data.js';
import { expectNear } from '../near.js';

const pingPong = (bytes, changes) => simulate(scenario('latency', 'toe-10g', bytes, changes));

describe('like for like', () => {
  test.each(['20MiB', '160MiB'])('the gap is over a fifth at %s, and both bars are near their dots', async (size) => {
    const { tcp, mpi } = await dataOf('like-for-like', `size=${size}`);
    expect(mpi.rate / tcp.rate).toBeLessThan(0.8);
    for (const { rate, measured } of [tcp, mpi]) expectNear(rate, measured, 0.02);
  });

  test('one leg takes as long as it does in the benchmark', async () => {
    const { mpi } = await dataOf('like-for-like', 'size=20MiB');
    expectNear(mpi.rate, pingPong(20 * MiB).bytesPerSecond, 0.001);
  });

  test('the summary quotes the measurement that stands beside the bars', async () => {
    const words = figureNamed('like-for-like').summary(await dataOf('like-for-like'));
    expect(words).toMatch(/measured.*1,128 MB\/s.*888 MB\/s.*21% less/);
  });

  test('a changed machine has no dots', async () => {
    expect((await dataOf('like-for-like', 'size=20MiB&mpi.tcpByteCost=0')).mpi.measured).toBeUndefined();
  });
});

describe('the socket buffer', () => {
  const stream = (state) => dataOf('socket-buffer', state);

  test('at the start ten packets leave, and the next waits for the first acknowledgement', async () => {
    const { packets, pauses, rate } = await stream();
    const ack = packets.find(({ isAck }) => isAck);
    expect(packets.filter(({ outward, leaves }) => outward && leaves < ack.lands)).toHaveLength(10);
    expect(pauses[0][1]).toBeGreaterThan(ack.lands);
    expectNear(rate, 800e6, 0.04);
  });

  test.each([
    [0.125, 10, 5],
    [0.225, 10, 10],
    [0.28, 8, 8],
  ])('paused at %d, the buffer holds %d packets, of which %d have left', async (share, count, sent) => {
    const { stays, roundTrip } = await stream();
    const moment = share * Math.round(4e6 * roundTrip);
    const held = heldAt(stays, moment);
    expect([held.length, held.filter(({ leaves }) => leaves <= moment).length]).toEqual([count, sent]);
  });

  test.each([4, 6, 8, 15, 20, 64])('a buffer of %d KiB fills, and keeps each packet until it has left', async (kib) => {
    const { stays, slots } = await stream(`tcp.window=${kib}KiB&link.latency=20`);
    expect(slots).toBe(Math.floor((kib * KiB) / 1448));
    expect(Math.max(...stays.map(({ enters }) => heldAt(stays, enters).length))).toBe(slots);
    expect(stays.filter(({ enters, leaves, freed }) => !(enters < leaves && leaves < freed))).toEqual([]);
  });

  test.each(['tcp.window=8KiB', 'tcp.window=15KiB', 'tcp.window=24KiB&link.latency=20'])(
    'with %s, a little under one bufferful goes in each round trip',
    async (state) => {
      const { rate, buffer, roundTrip } = await stream(state);
      expect((rate * roundTrip) / buffer).toBeGreaterThan(0.85);
      expect((rate * roundTrip) / buffer).toBeLessThan(1);
    },
  );

  test('24 KiB closes the pauses, and ten times as much adds nothing', async () => {
    const [enough, more] = [await stream('tcp.window=24KiB'), await stream('tcp.window=256KiB')];
    expect([enough.pauses, more.pauses]).toEqual([[], []]);
    expectNear(enough.rate, 1150e6, 0.02);
    expectNear(more.rate, enough.rate, 0.002);
  });

  test.each([1, 2, 5, 10, 20])('over %d µs, the curve levels off at the rate times the round trip', async (latency) => {
    const { curve, product, most } = await stream(`link.latency=${latency}`);
    for (const [buffer, rate] of curve) expect(rate > 0.99 * most, `${buffer} B`).toBe(buffer > product);
  });

  test.each([
    ['tcp.window=15KiB', 'That is under 1,100 MB/s. The latency is still under 20 µs.'],
    ['tcp.window=128KiB', 'The latency is still under 20 µs.'],
    ['tcp.window=48KiB&link.latency=20', 'That is under 1,100 MB/s.'],
    ['tcp.window=96KiB&link.latency=100', 'That is under 1,100 MB/s.'],
    ['tcp.window=80KiB&link.latency=20', 'A smaller buffer will do.'],
  ])('with %s, the challenge says only: %s', async (state, words) => {
    const { met, status } = figureNamed('socket-buffer').challenge.check(await stream(state));
    expect([met, status.replace(/^.*?MB\/s\. /, '')]).toEqual([false, words]);
  });

  test('a larger buffer and a longer round trip also give 800 MB/s', async () => {
    expectNear((await stream('tcp.window=46KiB&link.latency=20')).rate, 800e6, 0.05);
  });
});

describe('a stream against a ping-pong', () => {
  const tests = (size) => dataOf('stream-or-ping-pong', `size=${size}`);

  test("plain TCP has very nearly the poster's gap at 56 KiB", async () => {
    const { stream, pingPong } = await tests('56KiB');
    expectNear(pingPong.rate / stream.rate, 930 / 1150, 0.02);
  });

  test.each([16 * KiB, 56 * KiB, 256 * KiB])('each turn of %d B costs about one latency', async (size) => {
    const { stream, pingPong } = await tests(size);
    expectNear(size / pingPong.rate - size / stream.rate, 12e-6, 0.15);
  });

  test('at every size the ping-pong is the slower, and its program is in recv while the reply crosses', async () => {
    for (const size of STOPS) {
      const { stream, pingPong } = await tests(size);
      expect(pingPong.rate).toBeLessThan(stream.rate);
      const reply = pingPong.messages.find(({ first }) => !first.outward).first;
      expect(pingPong.messages.filter(({ first, last }) => first.outward !== last.outward)).toEqual([]);
      expect(PING_PONG.lines[runningLine(PING_PONG, pingPong.trace, reply.leaves)][0]).toContain('recv');
    }
  });

  test('only the ping-pong sends data both ways, and its gap is gone by 4 MiB', async () => {
    const { stream, pingPong } = await tests('16KiB');
    expect([stream, pingPong].map(({ messages }) => messages.some(({ first }) => !first.outward))).toEqual([
      false,
      true,
    ]);
    expectNear(pingPong.curve.at(-1).bytesPerSecond, stream.curve.at(-1).bytesPerSecond, 0.005);
  });
});

describe('TCP or RDMA', () => {
  const ways = async (size) => (await dataOf('tcp-or-rdma', `size=${size}`)).ways;

  test.each([1, 4 * KiB, 64 * KiB, 4 * MiB])('at %d B, each bar adds up to the point on its line', async (size) => {
    for (const { micros, points } of await ways(size))
      expectNear((micros.link + micros.cores + micros.rest) / 1e6, new Map(points).get(size));
  });

  test('the link takes almost none of the time of one byte, and nearly all of that of 4 MiB', async () => {
    for (const { micros, seconds } of await ways(1)) expect(micros.link / 1e6 / seconds).toBeLessThan(0.05);
    for (const { micros, seconds } of await ways('4MiB')) expect(micros.link / 1e6 / seconds).toBeGreaterThan(0.95);
  });

  test.each([
    ['size=1', /measured.* 7.7 µs .* 1.61 µs .* 4.8 times/],
    ['size=4MiB', /measured.* 1.57 ms .* 1.46 ms .* 1.1 times/],
    ['size=3000', /simulated/],
    ['link.latency=5', /simulated/],
  ])('with %s, the summary says where its times come from', async (state, words) => {
    expect(figureNamed('tcp-or-rdma').summary(await dataOf('tcp-or-rdma', state))).toMatch(words);
  });
});

describe('latency', () => {
  test('each bar adds up to its time, and meets its dot', async () => {
    for (const { micros, seconds, measured } of await dataOf('tcp-latency')) {
      expect(Object.values(micros).reduce((sum, part) => sum + part)).toBeCloseTo(seconds * 1e6);
      expect(Object.values(micros).filter((part) => part < 0)).toEqual([]);
      expectNear(seconds, measured, 0.02);
    }
  });

  test('neither the wire nor the switch takes much of it', async () => {
    const [[, usual], [, instant]] = [await dataOf('tcp-latency'), await dataOf('tcp-latency', 'link.latency=0')];
    expect(usual.micros.wire).toBeLessThan(0.2);
    expect(instant.seconds / usual.seconds).toBeGreaterThan(0.95);
    expect(instant.measured).toBeUndefined();
  });
});

describe('the suspects', () => {
  const suspect = (state) => dataOf('gap-suspects', state);
  const PER_BYTE = ['tcp.window=16KiB', 'cpu.copyRate=1000', 'mpi.tcpByteCost=0.25'];

  const summaryOf = async (state) => figureNamed('gap-suspects').summary(await suspect(state));

  test('the measured delay grows almost in step with the size', () => {
    for (const { bytes, extra } of MEASURED) expectNear(extra / bytes, 0.25e-9, 0.05);
  });

  test.each([0, 9.6, 1000, 5400, 10000])('%d µs a message leaves the line level', async (cost) => {
    const { sizes } = await suspect(`mpi.tcpMessageCost=${cost}`);
    for (const { extra } of sizes) expect(Math.abs(extra * 1e6 - cost)).toBeLessThan(100);
    expect(await summaryOf(`mpi.tcpMessageCost=${cost}`)).toContain('level');
  });

  test('a delay of 5.4 ms meets the first dot', async () => {
    expectNear((await suspect('mpi.tcpMessageCost=5400')).sizes[0].extra, MEASURED[0].extra, 0.02);
  });

  test.each([
    [0.05, 'below'],
    [0.2, 'below'],
    [0.25, 'follows'],
    [0.3, 'above'],
    [0.5, 'above'],
  ])('%d ns a byte is paid for every byte, and the summary says "%s"', async (cost, word) => {
    const state = `mpi.tcpByteCost=${cost}`;
    for (const { extra, measured } of (await suspect(state)).sizes)
      expectNear(extra, cost * 1e-9 * measured.bytes, 0.05);
    expect(await summaryOf(state)).toContain(word);
  });

  test.each([...PER_BYTE.slice(1), 'tcp.window=16KiB&link.latency=1.3'])('%s follows the dots', async (state) => {
    expect(await summaryOf(state)).toContain('follows');
  });

  test('a mixture that meets the middle dots only has the wrong slope', async () => {
    expect(await summaryOf('mpi.tcpMessageCost=10000&mpi.tcpByteCost=0.1')).toContain('wrong slope');
  });

  test('the summary names a suspect that has no slider', async () => {
    expect(await summaryOf('tcp.window=16KiB&cpu.copyRate=1000')).toMatch(/16 KiB.*1,000 MB\/s/);
  });

  test('a second copy fills a core', () => {
    expect(pingPong(4 * MiB, { 'mpi.tcpByteCost': 0, 'cpu.copyRate': 1000 }).ledger.at(-1).lost).toBeLessThan(10e6);
  });

  test('the real buffer is guilty with a round trip of about 440 µs', async () => {
    const { tcp, extra } = (await suspect('link.latency=213')).sizes.at(-1);
    expectNear((160 * MiB) / (tcp + extra), 888e6, 0.03);
  });

  test.each(PER_BYTE.slice(1))('a huge buffer does nothing for %s', async (state) => {
    const [usual, huge] = [await suspect(state), await suspect(`${state}&tcp.window=4MiB`)];
    expectNear(huge.sizes[0].extra, usual.sizes[0].extra, 0.02);
  });

  test.each([{ 'tcp.window': 16 * KiB }, { 'cpu.copyRate': 1000 }, { 'mpi.tcpByteCost': 0.25 }])(
    'the continued line agrees with a whole run of 20 MiB, with %j',
    async (changes) => {
      const [{ tcp, extra }] = (await suspect(`${new URLSearchParams(changes)}`)).sizes;
      const whole = pingPong(20 * MiB, { 'mpi.tcpByteCost': 0, 'benchmark.iterations': 1, ...changes });
      expectNear(tcp + extra, whole.seconds, 0.005);
    },
  );
});

describe('the verdict', () => {
  test('both suspects give the measured 888 MB/s, one by pauses and one by a full core', async () => {
    const [buffer, copy] = (await dataOf('two-suspects', '')).suspects;
    for (const { rate } of [buffer, copy]) expectNear(rate, 888e6, 0.01);
    expect([Math.min(...buffer.link), Math.min(...buffer.core)]).toEqual([0, 0]);
    expect(Math.min(...copy.link)).toBeGreaterThan(0.6);
    expect(Math.min(...copy.core)).toBeGreaterThan(0.98);
  });

  test('a large buffer cures only the first', async () => {
    const [buffer, copy] = (await dataOf('two-suspects', 'roomy=true')).suspects;
    expectNear(buffer.rate, 1128e6, 0.02);
    expectNear(copy.rate, 888e6, 0.01);
  });
});

test("the buffer's summary leaves the challenge's answer to the reader", async () => {
  const summary = figureNamed('socket-buffer').summary(await dataOf('socket-buffer', 'link.latency=20'));
  expect(summary.match(/[\d.]+ KiB/g)).toEqual(['15 KiB']);
});

import { greatest } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { scenario } from '../../src/catalog/index.ts';
import { simulate } from '../../src/sim/index.ts';
import { MiB } from '../../src/units.ts';
import { runningLine } from '../../src/charts/listing.ts';
import { figureNamed } from '../../src/widgets/figures.ts';
import { SOCKETS, VERBS } from '../../src/widgets/ipoib-vs-native/sockets-and-verbs/programs.ts';
import { stepsOf } from '../../src/widgets/ipoib-vs-native/sockets-and-verbs/steps.ts';
import { MTUS } from '../../src/widgets/ipoib-vs-native/ipoib-mtu/figure.ts';
import { dataOf } from './figure-data.js';
import { expectNear } from '../near.js';

const MEASURED = 420e6;

describe('a faster link', () => {
  const withLanes = async (lanes) => (await dataOf('ipoib-faster-link', `link.width=${lanes}`))[1];

  test.each([4, 8, 12])('%d lanes carry the same 420 MB/s', async (lanes) => {
    expectNear((await withLanes(lanes)).ipoib, MEASURED);
  });

  test('TCP fills a single lane, and not two', async () => {
    const [one, two] = [await withLanes(1), await withLanes(2)];
    expect(one.ipoib / one.link).toBeGreaterThan(0.95);
    expect(two.ipoib / two.link).toBeLessThan(0.9);
  });

  test('native InfiniBand carries over twice as much, and on eight lanes fills the bus', async () => {
    expect((await withLanes(4)).native).toBeGreaterThan(2 * MEASURED);
    expect(simulate(scenario('stream', 'sdr', MiB, { stack: 'rdma', 'link.width': 8 })).bottleneck).toBe('bus');
  });
});

describe('sockets and verbs', () => {
  const sent = (packets) => dataOf('sockets-and-verbs', `packets=${packets}`);

  test.each([1, 2, 5, 8])('%d packets each cost every core by sockets, and one post by verbs', async (packets) => {
    const { bytes, sockets, verbs } = await sent(packets);
    expect(bytes).toBe(1992 * packets);
    expect(sockets.stops.kernel).toHaveLength(packets);
    // Two system calls, and for each packet the sender's 3.74 µs, the kernel's 4.72 and the program's 2.35.
    expectNear(sockets.coreSeconds, (2 + 10.8 * packets) * 1e-6);
    expectNear(verbs.coreSeconds, 0.3e-6);
    expect(verbs.spans.filter(({ node, part }) => node > 0 && part === 'core')).toEqual([]);
  });

  test("the five steps fill a packet's time, and the first, third and fifth are the cores' work", async () => {
    const { sockets } = await sent(1);
    const micros = stepsOf(sockets).map(({ from, to }) => to - from);
    [4.74, 8.43, 4.72, 8, 3.35].forEach((expected, step) => expectNear(micros[step], expected));
    expectNear(micros[0] + micros[2] + micros[4], sockets.coreSeconds * 1e6);
  });

  test('while its kernel takes the packet in, the program is still in recv', async () => {
    const { sockets, verbs } = await sent(1);
    const lit = (listings, { trace }, moment) => listings.map((one) => one.lines[runningLine(one, trace, moment)][0]);
    expect(lit(SOCKETS, sockets, sockets.stops.kernel[0].start).join()).toMatch(/^recv.*reuse/);
    expect([0, 5, 20].map((moment) => lit(VERBS, verbs, moment)[1]).join()).toMatch(/post_send.*poll_cq.*reuse/);
  });
});

describe('the two paths', () => {
  const paths = (state) => dataOf('ipoib-two-paths', state);

  test('IP packets queue for a core, and native ones meet none', async () => {
    const [ipoib, native] = await paths();
    expect(ipoib.longestQueue).toBeGreaterThan(20);
    expect(ipoib.stops.kernel).toHaveLength(ipoib.stops.link.length);
    expect([native.stops.kernel, native.stops.copy]).toEqual([[], []]);
    expect(native.coreSeconds).toBeLessThan(1e-6);
  });

  test('a quicker kernel all but ends the queue', async () => {
    const [[usual], [quick]] = [await paths(), await paths('tcp.receiveCost=1')];
    expect(quick.longestQueue).toBeLessThanOrEqual(2);
    expect(quick.seconds).toBeLessThan(0.85 * usual.seconds);
  });

  test('with a quick receiver, the sender sets the pace', async () => {
    const timeWith = async (state) => (await paths(state))[0].seconds;
    const quick = await timeWith('tcp.receiveCost=1');
    expectNear(await timeWith('tcp.receiveCost=0.5'), quick);
    expect(await timeWith('tcp.receiveCost=1&tcp.sendCost=1')).toBeLessThan(0.9 * quick);
  });

  test('packets twice as large are half as many, and arrive sooner', async () => {
    const [[usual], [large]] = [await paths(), await paths('ip.mtu=4092')];
    expectNear(large.stops.link.length, usual.stops.link.length / 2, 0.02);
    expect(large.seconds).toBeLessThan(0.7 * usual.seconds);
  });
});

describe("the cores' load", () => {
  const load = (state) => dataOf('ipoib-core-load', state);

  test('one core is full and one half idle, and the CPU takes all that the headers leave', async () => {
    const { cores, average, result } = await load();
    expectNear(cores[0].program, 0.5, 0.02);
    expectNear(cores[1].kernel, 1);
    expect([cores[0].kernel, cores[1].program]).toEqual([0, 0]);
    expectNear(average, 0.75);
    expect(result.ledger.filter(({ lost }) => lost > 1e6).map(({ stage }) => stage)).toEqual([
      'code',
      'headers',
      'cpu',
    ]);
  });

  test.each([16, 32])('%d cores lower the average, and the stream is no faster', async (cores) => {
    const { average, result } = await load(`cpu.cores=${cores}`);
    expectNear(average, 1.5 / cores, 0.02);
    expectNear(result.bytesPerSecond, MEASURED);
  });

  test('a single core must do the work of both', async () => {
    expectNear((await load('cpu.cores=1')).result.bytesPerSecond, MEASURED / 1.5, 0.02);
  });

  test.each([
    [1, 2, 0],
    [2, 2, 1 / 2],
    [3, 2, 1 / 3],
    [4, 2, 1 / 2],
    [4, 4, 1 / 4],
    [4, 8, 0],
  ])("%d streams on %d cores pay for the programs on the kernel's core", async (streams, cores, share) => {
    const data = await load(`ip.streams=${streams}&cpu.cores=${cores}`);
    const { summary, numbers } = figureNamed('ipoib-core-load');
    const { napkin } = figureNamed('ipoib-ledger');
    expectNear(data.result.bytesPerSecond, 1992e6 / (4.716 + share * 2.345));
    expectNear(data.cores.at(-1).kernel, 4.716 / (4.716 + share * 2.345));
    expectNear(parseFloat(numbers(data).programPerPacket), 2.345);
    expect(summary(data).includes('share a core')).toBe(share > 0);
    expect(napkin(data).why).toContain(share > 0 ? 'share a core' : 'agree');
  });

  test.each([2.62, 3, 6])('the napkin holds with %d µs of protocol work', async (cost) => {
    const data = await load(`tcp.receiveCost=${cost}`);
    expectNear(data.result.bytesPerSecond, 1992e6 / (2.096 + cost));
    expect(figureNamed('ipoib-ledger').napkin(data).why).toContain("agree, because the kernel's core");
  });

  test("at 100 Gb/s the program's core is the full one, and four streams fill the link", async () => {
    const [one, four] = [await load('machine=edr'), await load('machine=edr&ip.streams=4')];
    expect(one.cores.map(({ program }) => program > 0.97).lastIndexOf(true)).toBe(0);
    expectNear(one.result.bytesPerSecond / 125e6, 31, 0.2);
    expectNear(one.result.bytesPerSecond, 12500e6 / 3, 0.05);
    expect(figureNamed('ipoib-ledger').napkin(one).why).toContain("agree, because the program's core");
    expect(four.result.bottleneck).toBe('link');
    expectNear(four.result.bytesPerSecond / 125e6, 93.8, 0.05);
  });
});

describe('the MTU', () => {
  const network = (machine, mtu) => dataOf('ipoib-mtu', `machine=${machine}&mtu=${mtu}`);

  test.each(['myri-10g', 'myrinet-2000'])('%s gets 96%% of its link or more at 9000', async (machine) => {
    const { rate, linkRate, error } = await network(machine, 9000);
    expect(rate / linkRate).toBeGreaterThan(0.96);
    expect(Math.abs(error)).toBeLessThan(0.03);
  });

  test("at 1500 Myri-10G falls to IPoIB's share, and Myrinet-2000 still fills its link", async () => {
    const [fast, slow] = [await network('myri-10g', 1500), await network('myrinet-2000', 1500)];
    expectNear(fast.rate / fast.linkRate, 0.42, 0.05);
    expect([fast.limit, slow.limit]).toEqual(["the receiver's kernel", 'the link']);
  });

  test.each(['sdr', 'myrinet-2000', 'myri-10g'])('on %s, the rows, the curve and the words agree', async (machine) => {
    for (const [index, mtu] of MTUS.entries()) {
      const data = await network(machine, mtu);
      const { name, micros } = greatest(data.line, (station) => station.micros);
      expectNear(data.rate, 65536e6 / micros, 0.03);
      expect(data.curve[index]).toEqual([mtu, data.rate]);
      expect(figureNamed('ipoib-mtu').summary(data)).toContain(`held back by the ${name.toLowerCase()}`);
      expect(data.stretches.find(({ to }) => mtu <= to).name).toBe(name);
    }
  });

  test("twice the MTU halves the kernel's work per packet only, and the sender becomes the slowest", async () => {
    const [usual, twice] = [(await network('sdr', 2044)).line[2], (await network('sdr', 4092)).line[2]];
    expectNear(twice.perPacket[0].value, usual.perPacket[0].value / 2, 0.02);
    expect(twice.perByte).toEqual(usual.perByte);
    expect((await network('sdr', 4092)).limit).toBe("the sender's core");
  });

  test('a limit that has no row is still named, and a changed machine has no dot', async () => {
    expect(await network('myri-10g', '9000&pcie.lanes=1')).toMatchObject({ limit: 'the bus', dots: [] });
  });
});

describe('the cures', () => {
  const cured = (state) => dataOf('ipoib-cures', state);
  const rateWith = async (state) => (await cured(state)).rate;

  test.each([
    ['tcp.checksumOffload=true', 1.2],
    ['tcp.coalescing=16', 1.2],
    ['ip.mode=connected', 2],
    ['ip.streams=2', 1.95],
  ])('%s gains at least %d times', async (state, gain) => {
    expect(await rateWith(state)).toBeGreaterThan(gain * MEASURED);
  });

  test.each(['ip.streams=1', 'doubleMtu=true', 'ip.streams=2', 'ip.streams=4', 'ip.mode=connected'])(
    'the longest bar sets the pace and is named, with %s and any offloads',
    async (state) => {
      for (const checksum of [false, true])
        for (const large of [false, true])
          for (const coalescing of [1, 4, 16]) {
            const offloads = `tcp.checksumOffload=${checksum}&tcp.largeSend=${large}&tcp.coalescing=${coalescing}`;
            const { line, rate, limit } = await cured(`${state}&${offloads}`);
            const { name, micros } = greatest(line, (station) => station.micros);
            expectNear(rate, 65536e6 / micros, 0.04);
            expect(limit).toBe(`the ${name.toLowerCase()}`);
          }
    },
  );

  test("large send shrinks the sender's work, and not the goodput", async () => {
    const [usual, large] = [await cured(), await cured('tcp.largeSend=true')];
    expect(large.line[0].micros).toBeLessThan(0.7 * usual.line[0].micros);
    expectNear(large.rate, usual.rate, 0.002);
  });

  test.each([
    ['tcp.largeSend=true&tcp.coalescing=16', /take more work from the receiver's kernel\.$/],
    ['doubleMtu=true&tcp.coalescing=16', /take more work from the sender's core\.$/],
    ['doubleMtu=true&tcp.checksumOffload=true', /MB\/s\. Turn checksum offload off\.$/],
    ['doubleMtu=true&tcp.coalescing=16&tcp.largeSend=true', /MB\/s\. More than two cures are on\.$/],
    ['ip.mode=connected', /MB\/s\. Go back to datagram mode\.$/],
    ['ip.streams=2', /MB\/s\. Go back to one stream\.$/],
  ])('the challenge names what %s leaves unmet', async (state, words) => {
    const { check } = figureNamed('ipoib-cures').challenge;
    expect(check(await cured(state))).toEqual({ met: false, status: expect.stringMatching(words) });
  });

  test('coalescing delays a lone packet', () => {
    const latency = (changes) => simulate(scenario('latency', 'sdr', 1, { stack: 'tcp', ...changes })).seconds;
    expect(latency({ 'tcp.coalescing': 16 })).toBeGreaterThan(1.5 * latency());
  });

  test('with a single receive queue, two streams are no faster than one', async () => {
    expectNear((await dataOf('ipoib-core-load', 'cpu.cores=8&ip.streams=2')).result.bytesPerSecond, MEASURED);
  });

  test('the offloads add nothing to connected mode', async () => {
    const both = 'ip.mode=connected&tcp.checksumOffload=true&tcp.largeSend=true';
    expect(await rateWith(both)).toBe(await rateWith('ip.mode=connected'));
  });
});

test("the ledger counts from the link's 1,000 MB/s, as the rest of the lesson does", async () => {
  const { steps, share } = await dataOf('ipoib-ledger', '');
  expectNear(steps[0].remaining, 1000e6);
  expectNear(share, 0.42);
  expect(steps.toSorted((a, b) => b.lost - a.lost)[0].stage).toBe('cpu');
});

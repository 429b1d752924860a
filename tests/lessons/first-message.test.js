import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stretchAt } from '../../src/widgets/first-message/message-path/route.ts';
import { OVERRUN } from '../../src/widgets/first-message/post-and-poll/figure.ts';
import { isUnderWay } from '../../src/widgets/first-message/post-and-poll/steps.ts';
import { figureNamed } from '../../src/widgets/figures.ts';
import { Session } from '../../src/widgets/frame/session.svelte.ts';
import { defaultValues } from '../../src/widgets/state.ts';
import { dataOf } from './figure-data.js';

const path = (state = '') => dataOf('message-path', state);
const half = (state = '') => dataOf('half-bandwidth', state);

describe('the path', () => {
  test('eight bytes are mostly adapter, and hardly any link', async () => {
    const { spent, linkShare, oneWay } = await path();
    expect(Math.max(...Object.values(spent))).toBe(spent.adapter);
    expect(linkShare).toBeLessThan(0.05);
    expect(Object.values(spent).reduce((sum, part) => sum + part)).toBeCloseTo(oneWay, 6);
  });

  test('they cross two links with 44 bytes more, and most of their waiting is for the buses', async () => {
    const [{ spent }, quickBus] = [await path(), await path('bus.latency=0')];
    expect(spent.link).toBeCloseTo((2 * (8 + 28 + 16)) / 1000, 6);
    expect(quickBus.spent.waiting).toBeLessThan(spent.waiting / 2);
  });

  test.each(['size=64', 'link.width=8'])('%s hardly changes their time', async (state) => {
    expect(Math.abs((await path(state)).oneWay / (await path()).oneWay - 1)).toBeLessThan(0.05);
  });

  test('1 MiB keeps the link busy, and reaches from one memory to the other', async () => {
    const { result, oneWay, linkShare } = await path('size=1MiB');
    expect(linkShare).toBeGreaterThan(0.97);
    expect(stretchAt(result.trace, oneWay, oneWay / 2)).toEqual([1, 9]);
  });

  test.each(['size=8', 'size=64KiB'])('with %s the message goes to the far memory and back', async (state) => {
    const { result, oneWay } = await path(state);
    const at = (legs) => stretchAt(result.trace, oneWay, legs * oneWay).map((stop) => Math.round(stop * 100) / 100);
    expect([0, 1, 1.001, 2].map(at)).toEqual([
      [1, 1],
      [9, 9],
      [9, 9],
      [1, 1],
    ]);
  });

  test('choosing a part describes it', async () => {
    expect((await path('part=switch')).role).toMatch(/^The switch/);
  });
});

describe('one send', () => {
  const send = (size) => dataOf('post-and-poll', `size=${size}`);
  const lengths = ({ steps }) => steps.map(({ start, end }) => Number((end - start).toFixed(2)));

  test.each([8, 1000, 65536])(
    'of %i bytes returns before any data moves, and completes after it arrives',
    async (size) => {
      const { steps, posted, arrived, completed } = await send(size);
      expect(posted).toBeLessThan(steps[3].start);
      expect(arrived).toBeCloseTo((await path(`size=${size}`)).oneWay, 6);
      expect(completed).toBeGreaterThan(arrived);
      for (const { start, end } of steps) expect(end).toBeGreaterThan(start);
    },
  );

  test("each of the lesson's phrases stops at the step that it names", async () => {
    const { steps, completed } = await send(8);
    const lesson = readFileSync('content/lessons/first-message.md', 'utf8');
    const phrases = [...lesson.matchAll(/post-and-poll\?paused=([\d.]+)\)[^.(]*\(step (\d)\)/g)];
    expect(phrases).toHaveLength(5);
    for (const [, share, step] of phrases) expect(isUnderWay(steps[step - 1], share * OVERRUN * completed)).toBe(true);
    expect(Math.max(...lengths({ steps }))).toBe(lengths({ steps })[2]);
  });

  test('only steps 4 to 6 grow with the size, and they overlap', async () => {
    const [small, large] = [await send(8), await send(65536)];
    const grown = lengths(large).flatMap((length, index) => (length > lengths(small)[index] ? [index + 1] : []));
    expect(grown).toEqual([4, 5, 6]);
    expect(large.steps[5].start).toBeLessThan(large.steps[3].end);
  });
});

describe('a train of packets', () => {
  const train = (state) => dataOf('packet-train', state);
  const gaps = ({ packets }) => packets.slice(1).map(({ start }, index) => start - packets[index].end);

  test.each([2, 4, 8])('on %i lanes, each packet adds the pace and leaves the fixed cost alone', async (lanes) => {
    const one = await train(`packets=1&link.width=${lanes}`);
    for (let count = 2; count <= 8; count++) {
      const { total, fixed, stages } = await train(`packets=${count}&link.width=${lanes}`);
      // A lone packet carries the 16 bytes of address all the way, which adds 0.03 µs at most.
      expect(total).toBeCloseTo(one.total + (count - 1) * one.pace, 1);
      expect(fixed).toBeCloseTo(one.fixed, 1);
      expect(stages.map(({ packets }) => packets.length)).toEqual([count, count, count]);
      expect(stages[2].packets.at(-1).end).toBeLessThan(total);
    }
  });

  test('the link never rests, and takes 1,052 bytes at 1,000 MB/s for each packet', async () => {
    const { slowest, pace, stages } = await train('');
    expect(slowest.name).toBe('the link');
    expect(pace).toBeCloseTo(1.052, 6);
    for (const gap of gaps(stages[1])) expect(gap).toBeCloseTo(0, 6);
  });

  test("with eight lanes the link waits for A's bus", async () => {
    const { slowest, stages } = await train('link.width=8');
    expect(slowest.name).toBe("A's bus");
    for (const gap of gaps(stages[1])) expect(gap).toBeGreaterThan(0.1);
  });

  test('the fixed cost exceeds the latency by what a full packet adds on the two buses', async () => {
    const [{ fixed, stages }, tiny] = [await train('packets=1'), await path()];
    const buses = [stages[0], stages[2]].map(({ packets: [{ start, end }] }) => end - start);
    for (const time of buses) expect(time).toBeGreaterThan(0.5);
    expect(fixed - tiny.oneWay).toBeCloseTo(buses[0] + buses[1] - tiny.spent.bus, 1);
    expect((await half()).fixed * 1e6).toBeCloseTo((await train('')).fixed, 2);
  });
});

describe('the half size', () => {
  const states = ['sdr', 'qdr', 'edr', 'ndr'].flatMap((machine) =>
    [1, 4, 8].flatMap((lanes) =>
      [0.1, 50].map((wire) => `machine=${machine}&link.width=${lanes}&link.latency=${wire}`),
    ),
  );

  test.each(['', ...states])(
    'is the fixed cost times the bandwidth, where the curve passes half: %s',
    async (state) => {
      const { results, latency, fixed, peak, half: size } = await half(state);
      expect(Math.abs(size / (fixed * peak) - 1)).toBeLessThan(0.02);
      expect(fixed).toBeGreaterThan(latency);
      for (const { bytes, bytesPerSecond } of results) {
        expect(bytesPerSecond > peak / 2).toBe(bytes > size);
        expect(bytesPerSecond).toBeLessThan(peak);
      }
    },
  );

  test('the formula is within a hundredth from one packet up', async () => {
    const { results, fixed, peak } = await half();
    for (const { bytes, seconds } of results.filter((result) => result.bytes >= 1024)) {
      expect(Math.abs((fixed + bytes / peak) / seconds - 1)).toBeLessThan(0.01);
    }
  });

  test("the reader's path and lanes outlast a change of network", () => {
    const figure = figureNamed('half-bandwidth');
    const session = new Session(figure, defaultValues(figure), { changed() {} });
    session.computation.request = () => {};
    session.change({ 'link.latency': 20, 'link.width': 2 });
    session.change({ machine: 'ndr' });
    expect(session.values).toEqual({ machine: 'ndr', 'link.latency': 20, 'link.width': 2 });
  });

  test('a longer path adds its 19.7 µs to the latency, and leaves the bandwidth alone', async () => {
    const [near, far] = [await half(), await half('link.latency=20')];
    expect((far.latency - near.latency) * 1e6).toBeCloseTo(19.7, 3);
    expect(far.peak / near.peak).toBeGreaterThan(0.99);
    expect(far.half).toBeGreaterThan(4 * near.half);
  });

  test('one lane quarters the bandwidth, leaves the latency nearly alone and speeds nothing up', async () => {
    const [four, one] = [await half(), await half('link.width=1')];
    expect(one.peak / four.peak).toBeCloseTo(0.25, 2);
    expect(one.latency / four.latency).toBeLessThan(1.06);
    one.results.forEach(({ seconds }, index) => expect(seconds).toBeGreaterThan(four.results[index].seconds));
  });

  test('neither the longest path nor the newest link alone takes it above 500 KiB', async () => {
    for (const state of ['link.latency=50&link.width=8', 'machine=ndr&link.width=8'])
      expect((await half(state)).half).toBeLessThan(500 * 1024);
  });

  test('today the bandwidth is some fifty times higher, and the latency only a few times lower', async () => {
    const [then, now] = [await half(), await half('machine=ndr')];
    expect(Math.round(now.peak / then.peak / 10)).toBe(5);
    expect(then.latency / now.latency).toBeGreaterThan(2);
    expect(then.latency / now.latency).toBeLessThan(7);
    expect(now.half).toBeGreaterThan(5 * then.half);
    expect((await half('machine=edr')).half).toBeGreaterThan(then.half);
  });
});

test('of two real networks, the recent one is far quicker at 4 MiB and no quicker at 8 bytes', async () => {
  const micros = async (size) =>
    (await dataOf('two-real-networks', `size=${size}`)).networks.map(({ chosen }) =>
      (chosen.measured * 1e6).toFixed(2),
    );
  expect(await micros(8)).toEqual(['1.26', '1.71']);
  expect(await micros('4MiB')).toEqual(['4424.59', '177.70']);
  expect(await micros(1000)).toEqual(await micros(1024));
});

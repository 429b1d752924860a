import { describe, expect, test } from 'vitest';
import { MiB } from '../../src/units.ts';
import { evaluate } from '../../src/widgets/evaluate.ts';
import { figureNamed } from '../../src/widgets/figures.ts';
import { dataOf } from './figure-data.js';
import { expectNear } from '../near.js';

/** A figure's words and rows in one state. */
async function read(name, text) {
  const figure = figureNamed(name);
  const { data, state } = await evaluate(figure, text);
  return {
    data,
    summary: figure.summary(data),
    rows: figure.table(data).rows,
    verdict: figure.challenge?.check(data, state),
    napkin: figure.napkin?.(data),
  };
}
const gainsIn = (summary) => [...summary.matchAll(/([\d.]+)×/g)].map(([, gain]) => Number(gain));

test('a second rail halves a large message and a crowd, and leaves a tiny message alone', async () => {
  const { rows, summary } = await read('half-the-time');
  rows.forEach(([, one, two], index) => {
    expectNear(one / two, [1, 2, 2][index], 0.04);
    expectNear(gainsIn(summary)[index], one / two, 0.006);
  });
  expectNear(rows[2][1], 8 * 32 * 0.7, 0.04);
});

describe('keeping both rails busy', () => {
  test.each([
    ['binding', 'pairs', 'Both rails work at once', 2],
    ['binding', 'stream', 'Rail 2 stays idle', 1],
    ['binding', 'blocking', 'Rail 2 stays idle', 1],
    ['round-robin', 'pairs', 'Both rails work at once', 2],
    ['round-robin', 'stream', 'Both rails work at once', 2],
    ['round-robin', 'blocking', 'The rails take turns', 1],
    ['even', 'pairs', 'Both rails work at once', 2],
    ['even', 'stream', 'Both rails work at once', 2],
    ['even', 'blocking', 'Both rails work at once', 2],
  ])('%s with %s traffic says "%s", and gains %i times', async (policy, traffic, words, gain) => {
    const { summary, rows, data } = await read('filling-rails', `policy=${policy}&traffic=${traffic}`);
    expect(summary).toContain(words);
    expectNear(rows[0][1], (4 * 256 * 1024) / 973, 0.07);
    expectNear(rows[0][1] / rows[1][1], gain, 0.06);
    expect(data.sendTimes).toHaveLength(traffic === 'pairs' ? 1 : 4);
  });
});

test.each([1, 2, 5, 8])(
  'with %i ranks a node, an all-to-all sends 3 × ranks² out of it, and a barrier 2',
  async (ranks) => {
    const { rows, summary } = await read('who-talks', `ranks=${ranks}`);
    expect(rows.map(([, ...counts]) => counts)).toEqual([
      [3 * ranks ** 2, ranks * (ranks - 1)],
      [2, 2 * (ranks - 1)],
    ]);
    expect(summary.match(/\d+/g).map(Number)).toEqual([3 * ranks ** 2, 2]);
  },
);

describe('who gains', () => {
  const gains = async (state) =>
    Object.fromEntries((await dataOf('who-gains', state)).map(({ id, points }) => [id, points.map(([, y]) => y)]));

  test('a crowd goes from about 1 to almost 2, and a ping-pong and a node-aware barrier stay at 1', async () => {
    const { pingPong, barrier, allToAll, pairs } = await gains();
    for (const gain of [...pingPong, ...barrier]) expectNear(gain, 1, 0.02);
    for (const crowd of [allToAll, pairs]) {
      expect(crowd).toEqual(crowd.toSorted());
      expect(crowd[0]).toBeLessThan(1.15);
      expectNear(crowd.at(-1), 1.95, 0.025);
    }
  });

  test('a second port gains nothing', async () => {
    for (const gain of Object.values(await gains('second=port')).flat()) expectNear(gain, 1, 0.02);
  });

  test('only the crowds queue, and a second adapter halves their queue where a port leaves it', async () => {
    for (const [second, share] of Object.entries({ adapter: 0.5, port: 1 })) {
      const [pingPong, barrier, ...crowds] = (await dataOf('who-gains', `second=${second}`)).map(
        ({ queues }) => queues,
      );
      expect([...pingPong, ...barrier]).toEqual([0, 0, 0, 0]);
      for (const [one, two] of crowds) {
        expect(one).toBeGreaterThan(100);
        expectNear(two, one * share, 0.15);
      }
    }
  });

  test('quick adapters need more ranks to gain', async () => {
    const firstToGain = async (state) => (await gains(state)).pairs.findIndex((gain) => gain > 1.5);
    expect(await firstToGain('adapter.sendCost=0.1')).toBeGreaterThan(await firstToGain());
  });
});

describe('the policies', () => {
  const STRIPING = ['even', 'weighted', 'adaptive'];

  test.each([
    ['single', STRIPING],
    ['stream', ['round-robin', ...STRIPING]],
    ['peers', ['alternating', 'round-robin', ...STRIPING]],
    ['pairs', ['binding', 'alternating', 'round-robin', ...STRIPING]],
  ])('%s traffic fills both rails under %j, and then takes about half the time', async (traffic, both) => {
    const { policies } = await dataOf('rail-policies', `traffic=${traffic}`);
    const onOneRail = ((traffic === 'single' ? 1 : 4) * 256 * 1024) / 973;
    for (const { id, rails, micros } of policies) {
      expect(rails[1].length > 0, id).toBe(both.includes(id));
      expectNear(micros, both.includes(id) ? onOneRail / 2 : onOneRail, 0.12);
    }
  });

  test('a slow rail makes an even cut twice as slow as one rail, and four messages at once teach nothing', async () => {
    const { policies } = await dataOf('rail-policies', 'rails.secondRailSpeed=0.25');
    const { binding, even, adaptive } = Object.fromEntries(policies.map(({ id, micros }) => [id, micros]));
    expectNear(even / binding, 2, 0.02);
    expect(adaptive).toBe(even);
    expect(policies.filter(({ micros }) => micros < binding).map(({ id }) => id)).toEqual(['weighted']);
  });
});

describe('learning where to cut', () => {
  const shares = async (state) => (await dataOf('adaptive-stripes', state)).messages.map(({ share }) => share);

  test('adaptive striping climbs from a half to four fifths, where the times meet', async () => {
    const { messages, last } = await dataOf('adaptive-stripes');
    expect(messages[0].share).toBe(0.5);
    expectNear(last.share, 0.8, 0.01);
    expectNear(last.micros[0], last.micros[1], 0.03);
  });

  test('weighted is right from the start, and even never learns', async () => {
    for (const share of await shares('rails.policy=weighted')) expectNear(share, 0.8, 0.005);
    expect(await shares('rails.policy=even')).toEqual(Array(8).fill(0.5));
  });

  test.each([
    ['even', 1],
    ['weighted', 1.5],
  ])('with a rail of half the speed, %s striping gives %f times one rail', async (policy, times) => {
    const { alone, last } = await dataOf('adaptive-stripes', `rails.policy=${policy}&rails.secondRailSpeed=0.5`);
    expectNear(MiB / last.seconds, times * alone, 0.005);
  });
});

describe('by size', () => {
  test.each([
    ['4KiB', 1],
    ['32KiB', 1.5],
    ['1MiB', 2],
  ])('%s is about %f times as fast', async (size, gain) => {
    const { one, two } = await dataOf('rails-by-size', `size=${size}`);
    expectNear(one.point.seconds / two.point.seconds, gain, 0.04);
  });

  test.each(['binding', 'round-robin', 'even'])(
    'under %s, the summary and the napkin follow the table',
    async (policy) => {
      for (const size of [256, 8192, 16384, MiB]) {
        const { rows, summary, napkin } = await read('rails-by-size', `size=${size}&rails.policy=${policy}`);
        const [one, two] = rows.find(([bytes]) => bytes === size).slice(3);
        expectNear(gainsIn(summary)[0], one / two, 0.006);
        expectNear(parseFloat(napkin.estimate), two, 0.03);
        expect(napkin.formula.includes('÷ 2')).toBe(policy === 'even' && size > 8192);
      }
    },
  );

  test('many messages at once gain more than one does, at every size that is striped', async () => {
    const { rows } = await read('rails-by-size');
    for (const [bytes, rateOnOne, rateOnTwo, timeOnOne, timeOnTwo] of rows.filter(([bytes]) => bytes > 12 * 1024)) {
      expect(rateOnTwo / rateOnOne, `${bytes}`).toBeGreaterThan(timeOnOne / timeOnTwo);
    }
  });

  test('round robin doubles a stream, and leaves a ping-pong alone', async () => {
    const { one, two } = await dataOf('rails-by-size', 'rails.policy=round-robin');
    expectNear(two.rates.at(-1).bytesPerSecond / one.rates.at(-1).bytesPerSecond, 2, 0.03);
    two.times.forEach(({ seconds }, index) => expectNear(seconds, one.times[index].seconds, 0.01));
  });
});

describe('ports or adapters', () => {
  test.each([
    ['sdr', [968, 1486, 2 * 968], 0.02],
    ['opteron-pcix', [781, 770, 2 * 781], 0.08],
    ['edr', [12392, 13705, 24782], 0.06],
  ])('%s gives %j MB/s, and two ports fill its bus before its links', async (machine, rates, share) => {
    const { layouts } = await dataOf('ports-or-adapters', `machine=${machine}`);
    layouts.forEach(({ result }, index) => expectNear(result.bytesPerSecond, rates[index] * 1e6, share));
    expect(layouts[1].buses[0]).toBeGreaterThan(0.98);
    expect(Math.max(...layouts[1].links)).toBeLessThan(0.8);
    expectNear(layouts[1].measured, rates[1] * 1e6, 1e-9);
  });

  test('both ways, the model is high on PCIe and low on PCI-X', async () => {
    const miss = async (machine) =>
      (await dataOf('ports-or-adapters', `benchmark=bibandwidth&machine=${machine}`)).layouts[1].miss;
    expect([(await miss('sdr'))[0], (await miss('opteron-pcix'))[0]]).toEqual(['+', '−']);
  });

  test.each(['machine=opteron-pcix', 'machine=edr&benchmark=bibandwidth', 'pcie.lanes=1', 'pcie.gen=6'])(
    'with %s, the summary follows the table',
    async (state) => {
      const { rows, summary } = await read('ports-or-adapters', state);
      gainsIn(summary).forEach((gain, index) => expectNear(gain, rows[index + 1][1] / rows[0][1], 0.006));
      expect(gainsIn(summary)).toHaveLength(2);
    },
  );

  test.each([
    ['pcie.gen=2', /^Two ports carry 1,942 MB\/s\. The slot has 8 lanes, and you may use only four\.$/],
    ['pcie.gen=2&pcie.lanes=4', /MB\/s\. That is short of 1,900 MB\/s\.$/],
    ['machine=edr&pcie.lanes=4', /MB\/s\. The goal is for the SDR machine\.$/],
    ['pcie.gen=3&pcie.lanes=4&benchmark=bibandwidth', /MB\/s\. The traffic must go one way only\.$/],
  ])('the challenge names what %s leaves unmet', async (state, status) => {
    expect((await read('ports-or-adapters', state)).verdict).toEqual({
      met: false,
      status: expect.stringMatching(status),
    });
  });

  test('a changed slot has no dots, and 16 lanes feed both ports', async () => {
    const [, ports, adapters] = (await dataOf('ports-or-adapters', 'pcie.lanes=16')).layouts;
    expect(ports.measured).toBeUndefined();
    expectNear(ports.result.bytesPerSecond, adapters.result.bytesPerSecond, 0.01);
  });
});

describe('the queue', () => {
  test('starting the messages of eight pairs is nearly the whole run', async () => {
    const [one, two] = (await dataOf('adapter-queue', 'workload=pairs')).nodes;
    expect([...one.adapters, ...two.adapters].map((sends) => sends.length)).toEqual([256, 128, 128]);
    expectNear(one.micros, 256 * 0.7, 0.04);
    expect((await dataOf('adapter-queue', 'workload=pairs&ranks=1')).gain).toBe('1.00×');
  });

  test.each(['pingPong', 'barrier', 'allToAll', 'pairs'])('for %s, the summary follows the table', async (workload) => {
    for (const ranks of [1, 3, 8]) {
      const {
        rows: [one, two],
        summary,
      } = await read('adapter-queue', `workload=${workload}&ranks=${ranks}`);
      expect(summary).toContain(
        one[1] + two[1] ? `is ${one[1]} with one adapter and ${two[1]} with two` : 'No message waits',
      );
      expectNear(gainsIn(summary)[0], one[2] / two[2], 0.02);
    }
  });

  test('8 ranks send to 24 others, and a second adapter halves the line and the time', async () => {
    const [one, two] = (await dataOf('adapter-queue')).nodes;
    expect([...one.adapters, ...two.adapters].map((sends) => sends.length)).toEqual([192, 96, 96]);
    expectNear(one.micros, 192 * 0.7, 0.04);
    expectNear(two.micros, 96 * 0.7, 0.06);
    expectNear(two.longest, one.longest / 2, 0.15);
  });

  test.each([
    ['ranks=1', 1],
    ['workload=barrier', 0],
    ['workload=pingPong&ranks=1', 0],
  ])('with %s, at most %i wait', async (state, most) => {
    expect((await dataOf('adapter-queue', state)).nodes[0].longest).toBeLessThanOrEqual(most);
  });
});

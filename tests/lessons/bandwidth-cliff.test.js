import { describe, expect, test } from 'vitest';
import { sweep } from '../../src/catalog/index.ts';
import { simulate } from '../../src/sim/index.ts';
import { KiB, MiB } from '../../src/units.ts';
import { figureNamed } from '../../src/widgets/figures.ts';
import { dataOf } from './figure-data.js';
import { expectNear } from '../near.js';

/** Measured in 2007, in MB/s. */
const [PEAK, HALFWAY, FLOOR] = [820.8, 685.9, 659.9];
const rates = (results) => results.map(({ bytesPerSecond }) => bytesPerSecond / 1e6);
const at = (results, size) => results.find(({ bytes }) => bytes === size).bytesPerSecond / 1e6;

const shown = async (name, state) => {
  const [figure, data] = [figureNamed(name), await dataOf(name, state)];
  return { words: figure.summary(data), rows: figure.table(data).rows };
};

test('each 4 KiB takes as long as expected up to the edge, and 1.3 µs more on the floor', async () => {
  const extras = [];
  for (const [size, measured] of (await shown('cliff-clues')).rows) {
    const { words } = await shown('cliff-clues', `size=${size}`);
    expect(words).toContain(`took ${measured.toFixed(1)} µs`);
    extras.push(Number(/([\d.]+) µs longer/.exec(words)?.[1] ?? 0));
  }
  expect(extras.slice(0, 5)).toEqual([0, 0, 0, 0, 0]);
  expect(extras[5]).toBeGreaterThan(1.3 * 0.7);
  expect(extras.slice(6)).toEqual([1.3, 1.3, 1.3]);
});

describe.each([4, 8, 9, 10, 12])('a toy cache with a buffer of %i pages', (pages) => {
  test('goes on missing only if they do not fit, and says so', async () => {
    const { words, rows } = await shown('page-lookup', `pages=${pages}`);
    expect(rows[0][1]).toBe(pages);
    for (const [, misses, time] of rows) expectNear(time, pages * (4096 / 834) + misses * 1.29, 0.005);
    expect(rows.slice(1).map(([, misses]) => misses > 0)).toEqual([pages > 8, pages > 8]);
    expect(words).toContain(pages > 8 ? `the third misses ${rows[2][1]}.` : 'no later send misses any');
  });

  test('misses just the pages that the drawn cache lacked', async () => {
    const lookUps = (await dataOf('page-lookup', `pages=${pages}`)).sends.flat();
    lookUps.forEach(({ page, missed, cached }, index) => {
      expect(missed).toBe(!lookUps[index - 1]?.cached.includes(page));
      expect(cached).toContain(page);
    });
  });
});

test.each([
  ['translation-cache', 'adapter.translationEntries=32'],
  ['translation-cache', 'adapter.translationEntries=256'],
  ['cliff-cures', 'cure=port'],
  ['cliff-cures', 'cure=striping'],
])('the summary of %s with %s quotes its own table', async (name, state) => {
  for (const size of [128 * KiB, 512 * KiB, MiB]) {
    const { words, rows } = await shown(name, `${state}&size=${size}`);
    const [, ...quoted] = rows.find(([bytes]) => bytes === size);
    for (const rate of quoted) expect(words).toContain(`${Math.round(rate).toLocaleString('en')} MB/s`);
  }
});

test.each([
  [128, 'too early'],
  [256, 'too late'],
])('the challenge with %i entries says that the cliff comes %s', async (entries, fault) => {
  const data = await dataOf('translation-cache', `adapter.translationEntries=${entries}`);
  const { met, status } = figureNamed('translation-cache').challenge.check(data);
  expect([met, status.match(/too \w+/g)]).toEqual([false, [fault]]);
});

test.each([
  ['eager', 'The eager limit', false],
  ['registration', 'Registration', true],
  ['bus', 'The bus', true],
  ['cpuCache', "The CPU's cache", false],
])('in the line-up, %s never falls, and its summary quotes its table', async (suspect, name, charges) => {
  const { words, rows } = await shown('suspect-lineup', `suspect=${suspect}`);
  const rowsOf = (name) => rows.filter(([label]) => label === name);
  const own = rowsOf(name);
  const line = own.map((row) => row[3]);
  expect(line).toEqual(line.toSorted((a, b) => a - b));
  // The CPU's cache changes nothing between nodes, so its line is also the line with no suspect.
  const usual = rowsOf("The CPU's cache");
  const [edge, floor] = [4, 8].map((row) => (charges ? `${(own[row][5] - usual[row][5]).toFixed(1)} µs` : 'nothing'));
  expect(words).toContain(`adds ${edge} to each 4 KiB at the edge, and ${floor} on the floor.`);
  expect(words).toContain('The culprit adds nothing at the edge, and 1.3 µs on the floor.');
});

test.each(Array.from({ length: 32 }, (_, bits) => bits))(
  'the summary of cliff-suspects quotes its own table, with the switches at %i in binary',
  async (bits) => {
    const state = ['eager', 'registration', 'bus', 'cpuCache', 'translation']
      .map((name, bit) => `${name}=${Boolean(bits & (1 << bit))}`)
      .join('&');
    const { words, rows } = await shown('cliff-suspects', state);
    for (const place of ['Between nodes', 'Within a node']) {
      const own = rows.filter(([where]) => where === place);
      const fall = Math.round(100 * (1 - own.at(-1)[3] / Math.max(...own.map((row) => row[3]))));
      const worst = 100 * Math.max(...own.map(([, , measured, simulated]) => Math.abs(simulated / measured - 1)));
      const shape = fall ? `falls by ${fall}%` : 'never falls';
      expect(words).toContain(`${place} the line ${shape}, and it misses a dot by ${worst.toFixed(1)}%`);
    }
  },
);

describe('the suspects', () => {
  const scenes = (...blamed) => dataOf('cliff-suspects', blamed.map((name) => `${name}=true`).join('&'));

  test.each([[[]], [['eager']], [['registration']], [['bus']], [['eager', 'registration', 'bus']]])(
    '%j leaves no fall within a node',
    async (blamed) => {
      const [, { results }] = await scenes(...blamed);
      expect(at(results, 4 * MiB)).toBeGreaterThan(at(results, 128 * KiB));
    },
  );

  test.each(['eager', 'registration', 'bus', 'cpuCache'])('%s leaves no fall between nodes', async (name) => {
    const [{ results }] = await scenes(name);
    expect(rates(results)).toEqual(rates(results).toSorted((a, b) => a - b));
  });

  test("the CPU's cache moves nothing between nodes, and the adapter's nothing within one", async () => {
    const [between, within] = await scenes();
    expect(rates((await scenes('cpuCache'))[0].results)).toEqual(rates(between.results));
    expect(rates((await scenes('translation'))[1].results)).toEqual(rates(within.results));
  });

  test('the translation cache takes the same fifth as the dots lose', async () => {
    const [{ fall }] = await scenes('translation');
    expectNear(fall, 1 - FLOOR / PEAK, 0.02);
  });

  test('a high eager limit lifts the line above the first dots', async () => {
    const [{ points }] = await scenes('eager');
    expect(points[0].error).toBeGreaterThan(0.1);
  });

  test.each([
    ['registration', 0.04],
    ['bus', 0.005],
  ])('%s reaches the floor and loses the peak', async (name, share) => {
    const [{ results }] = await scenes(name);
    expectNear(at(results, 4 * MiB), FLOOR, share);
    expect(at(results, 256 * KiB)).toBeLessThan(FLOOR);
  });

  test('each cache explains one scene, and it takes both to explain both', async () => {
    const explained = async (...blamed) => (await scenes(...blamed)).map(({ worst }) => Math.abs(worst.error) < 0.07);
    expect(await explained()).toEqual([false, false]);
    expect(await explained('translation')).toEqual([true, false]);
    expect(await explained('cpuCache')).toEqual([false, true]);
    expect(await explained('cpuCache', 'translation')).toEqual([true, true]);
  });
});

describe('the translation cache', () => {
  const misses = async (size) =>
    (await dataOf('translation-cache', `size=${size}`)).messages.map((pages) => pages.filter(Boolean).length);

  test('a buffer that fits misses only the first time', async () => {
    expect(await misses('256KiB')).toEqual([64, 0, 0]);
  });

  // A page survives m × n random evictions from 64 slots with chance exp(−m × n ÷ 64), which must equal 1 − m.
  test.each([
    ['512KiB', 128, 0.797],
    ['1MiB', 256, 0.98],
  ])('%s has %i pages, of which about %f miss', async (size, pages, share) => {
    expectNear((await misses(size))[2], share * pages, 0.06);
    const { chosen, unhindered } = await dataOf('translation-cache', `size=${size}`);
    expectNear((chosen.seconds - unhindered.seconds) * 1e6, share * pages * 1.29, 0.03);
  });

  test('48 entries lose the peak, and 80 the dot after it', async () => {
    const [few, usual, many] = await Promise.all(
      [48, 64, 80].map(
        async (count) => (await dataOf('translation-cache', `adapter.translationEntries=${count}`)).results,
      ),
    );
    expectNear(at(usual, 256 * KiB), PEAK);
    expectNear(at(usual, 512 * KiB), HALFWAY);
    expect(at(few, 256 * KiB)).toBeLessThan(0.92 * PEAK);
    expect(at(many, 512 * KiB)).toBeGreaterThan(1.025 * HALFWAY);
  });
});

describe('the cures', () => {
  test.each([
    ['port', [128]],
    ['binding', [128, 0]],
  ])('%s leaves the cliff where it was', async (cure, carried) => {
    const { results, adapters } = await dataOf('cliff-cures', `cure=${cure}`);
    expectNear(at(results, 256 * KiB), PEAK);
    expectNear(at(results, 4 * MiB), FLOOR);
    expect(adapters.map((pages) => pages.length)).toEqual(carried);
  });

  test('striping doubles the curve, and moves it one doubling to the right', async () => {
    const { results, adapters } = await dataOf('cliff-cures');
    expectNear(at(results, 512 * KiB), 2 * PEAK);
    expectNear(at(results, MiB), 2 * HALFWAY);
    expectNear(at(results, 4 * MiB), 2 * FLOOR);
    expect(adapters).toEqual([Array(64).fill(false), Array(64).fill(false)]);
  });

  test('four adapters put the edge at 1 MiB', () => {
    const settings = { 'mpi.rendezvous': 'rget', 'rails.adapters': 4 };
    const results = sweep('bandwidth', 'opteron-pcix', [MiB, 2 * MiB], settings).map(simulate);
    expectNear(at(results, MiB), 4 * PEAK, 0.02);
    expectNear(at(results, 2 * MiB), 4 * HALFWAY, 0.02);
  });
});

describe('the experiment', () => {
  const edge = (results) =>
    results.reduce((best, one) => (one.bytesPerSecond > best.bytesPerSecond ? one : best)).bytes;

  test.each([
    ['4KiB', 256 * KiB],
    ['16KiB', MiB],
    ['2MiB', 4 * MiB],
  ])('on pages of %s, only a cache of pages peaks at %i', async (page, peak) => {
    const { pages, bytes } = await dataOf('deciding-experiment', `memory.pageSize=${page}`);
    expect([edge(pages), edge(bytes)]).toEqual([peak, 256 * KiB]);
  });

  test('pages of 4 KiB cannot tell the theories apart', async () => {
    const { words, rows } = await shown('deciding-experiment', 'memory.pageSize=4KiB');
    expect(rows.filter(([, pages, bytes]) => pages !== bytes)).toEqual([]);
    expect(words).toContain('cannot tell them apart');
  });

  test('larger pages make the fall shallower', async () => {
    const { pages, bytes } = await dataOf('deciding-experiment', 'memory.pageSize=16KiB');
    const fall = (results) => 1 - at(results, 4 * MiB) / at(results, edge(results));
    expect(fall(pages)).toBeLessThan(fall(bytes) / 2);
  });
});

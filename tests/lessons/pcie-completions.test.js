import { greatest, median } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { measurement, scenario } from '../../src/catalog/index.ts';
import { simulate } from '../../src/sim/index.ts';
import { figureNamed } from '../../src/widgets/figures.ts';
import { dataOf } from './figure-data.js';

const gbps = ({ bytesPerSecond }) => bytesPerSecond / 125e6;

describe('DDR in a slot', () => {
  const results = async (state) => (await dataOf('ddr-in-a-slot', state)).results;

  test('gen1 holds back only DDR, whose gain is near 1.3 over Ethernet and more over SDR', async () => {
    const [sdr, ethernet, ddr] = await results();
    expect([sdr, ethernet, ddr].map(({ bottleneck }) => bottleneck)).toEqual(['link', 'link', 'bus']);
    expect(gbps(ddr) / gbps(ethernet)).toBeCloseTo(13.7 / 10, 1);
    expect(gbps(ddr) / gbps(sdr)).toBeCloseTo(13.7 / 8, 1);
  });

  test('gen2 gives DDR its doubling', async () => {
    const [sdr, , ddr] = await results('pcie.gen=2');
    expect(gbps(ddr) / gbps(sdr)).toBeCloseTo(2, 1);
    expect(ddr.bottleneck).toBe('link');
  });

  test('a message goes at the pace of the write, and with a larger Max Payload Size at that of the read', async () => {
    const [read, write] = (await dataOf('reads-beside-writes', 'pcie.maxPayload=128')).chosen;
    expect(gbps((await results())[2])).toBeCloseTo(gbps(write), 1);
    expect(gbps((await results('pcie.maxPayload=512'))[2])).toBeCloseTo(gbps(read), 1);
  });
});

describe('one send', () => {
  const stages = async (size) => (await dataOf('dma-send', `size=${size}`)).stages;
  const gaps = ({ spans }) => spans.slice(1).map(({ start }, last) => start - spans[last].start - spans[last].work);

  test.each(['2KiB', '8KiB', '16KiB'])('of %s returns from its call before any data moves', async (size) => {
    const [core, , slot] = await stages(size);
    expect(core.busy).toBeCloseTo(0.3, 6);
    expect(core.spans.at(-1).end).toBeLessThan(slot.spans[0].start);
  });

  test('of 16 KiB keeps both slots busy, and leaves the link a gap after every piece', async () => {
    const [, , read, link, write] = await stages('16KiB');
    expect(link.spans.map(({ bytes }) => bytes)).toEqual(Array(8).fill(2048));
    expect(Math.max(...gaps(read), ...gaps(write))).toBeLessThan(1e-6);
    expect(Math.min(...gaps(link))).toBeGreaterThan(0.1);
  });
});

describe('credits', () => {
  // A write is 152 B at 2,000 B/µs, and its credit is back 0.6 µs after it has left.
  test.each([1, 4, 8, 9, 12])('%i carry what their round trip allows, up to a full bus', async (credits) => {
    const { rows } = await dataOf('write-credits');
    const expected = Math.min((credits * 128 * 8e-3) / (0.076 + 0.6), (16 * 128) / 152);
    expect(rows.find(([count]) => count === credits)[1] / expected).toBeCloseTo(1, 2);
  });

  test.each([1, 4, 9, 12, 1024])('none of %i is drawn as spent before it is back', async (credits) => {
    const { uses } = await dataOf('write-credits', `pcie.credits=${credits}`);
    expect(uses.length).toBeGreaterThan(2);
    expect(uses.filter(({ held, write }) => write.start < held - 1e-9)).toEqual([]);
  });
});

describe('each summary agrees with its table', () => {
  const shown = async (name, state) => {
    const [figure, data] = [figureNamed(name), await dataOf(name, state)];
    return { words: figure.summary(data), rows: figure.table(data).rows };
  };
  const inGbps = (rate) => `${Number(rate.toPrecision(3))} Gb/s`;
  const PACKET_SIZES = [64, 128, 256, 512].flatMap((completion) =>
    [128, 256, 512].map((payload) => [`pcie.completionSize=${completion}&pcie.maxPayload=${payload}`, payload]),
  );

  test.each([1, 2].flatMap((gen) => [4, 8, 16].map((lanes) => `pcie.gen=${gen}&pcie.lanes=${lanes}`)))(
    'ddr-in-a-slot with %s',
    async (state) => {
      const { words, rows } = await shown('ddr-in-a-slot', state);
      const ratio = Number((rows[2][1] / rows[0][1]).toPrecision(3));
      expect(words).toContain(`${inGbps(rows[2][1])}: ${ratio === 1 ? 'the same' : `${ratio} times as much`} as SDR`);
    },
  );

  test.each(PACKET_SIZES)('the packets and rates with %s', async (state, payload) => {
    const read = await shown('one-dma-read', `${state}&dma.offset=96`);
    expect(read.words).toContain(`${read.rows.filter(([packet]) => packet === 'completion').length} completions`);

    const both = await shown('reads-beside-writes', state);
    const [, reads, writes] = both.rows.find(([size]) => size === payload);
    for (const rate of [reads, writes]) expect(both.words).toContain(inGbps(rate));
    expect(both.words).not.toContain(`the ${reads < writes ? 'writes' : 'reads'} set`);

    const ladder = await shown('slot-ladder', state);
    expect(ladder.words).toContain(`leaves ${inGbps(ladder.rows[3][1])}`);
  });

  test.each([
    ['reads-in-flight', 'pcie.tags'],
    ['write-credits', 'pcie.credits'],
  ])('%s at every stop', async (name, key) => {
    for (const [count, rate] of (await shown(name)).rows)
      expect((await shown(name, `${key}=${count}`)).words).toContain(`reach ${inGbps(rate)}`);
  });

  test.each([64, 128])('real-slots with completions of %i', async (completion) => {
    const { words, rows } = await shown('real-slots', `pcie.completionSize=${completion}`);
    const sentences = words.split('. Their');
    ['Writes', 'Reads'].forEach((way, index) => {
      const own = rows.filter(([label]) => label === way);
      const measured = own.map((row) => row[2]);
      expect(sentences[index]).toContain(`${inGbps(Math.min(...measured))} to ${inGbps(Math.max(...measured))}`);
      expect(sentences[index]).toContain(`allows ${inGbps(own[0][1])}`);
    });
  });

  test.each(['read', 'write'].flatMap((way) => [64, 128, 256, 512].map((completion) => [way, completion])))(
    'pcie-sawtooth for a %s with completions of %i',
    async (way, completion) => {
      const { words, rows } = await shown('pcie-sawtooth', `way=${way}&pcie.completionSize=${completion}`);
      const errors = rows.map(([, measured, simulated]) => 100 * (simulated / measured - 1));
      const worst = greatest(errors, (error) => Math.abs(error));
      const piece = way === 'read' ? Math.min(256, completion) : 256;
      expect(words).toContain(`takes ${Math.ceil(513 / piece)} packets`);
      expect(words).toContain(`median error ${median(errors, (error) => Math.abs(error)).toFixed(1)}%`);
      expect(words).toContain(
        `worst ${worst < 0 ? '−' : '+'}${Math.abs(worst).toFixed()}% at ${rows[errors.indexOf(worst)][0].toLocaleString('en')} B`,
      );
    },
  );

  test.each(['sdr', 'hdr'])('any-slot for %s, in the corners of its grid', async (machine) => {
    for (const [gen, lanes] of [
      [1, 4],
      [6, 16],
    ]) {
      const { words, rows } = await shown('any-slot', `machine=${machine}&pcie.gen=${gen}&pcie.lanes=${lanes}`);
      const [, rate, limit] = rows.find(([slot]) => slot === `gen${gen} x${lanes}`);
      expect(words).toContain(`${inGbps(rate)}, held back by the ${limit}`);
    }
  });
});

test.each([
  ['pcie.tags=4&pcie.maxReadRequest=2048', /^The bus is 100% full. Put the round trip back to 2 µs.$/],
  ['pcie.tags=32&bus.latency=2', /^The bus is 100% full. You are using 32 tags, and may have only 4.$/],
  ['pcie.tags=4&bus.latency=2', /full. It still stands idle/],
])('the challenge with %s names what is unmet', async (state, status) => {
  const verdict = figureNamed('reads-in-flight').challenge.check(await dataOf('reads-in-flight', state));
  expect(verdict).toEqual({ met: false, status: expect.stringMatching(status) });
});

test.each([
  ['', 2, Array(8).fill(128), '13.5%'],
  ['pcie.completionSize=64', 2, Array(16).fill(64), '23.8%'],
  ['pcie.maxPayload=512', 2, Array(8).fill(128), '13.5%'],
  ['pcie.completionSize=512', 2, Array(8).fill(128), '13.5%'],
  ['pcie.completionSize=512&pcie.maxPayload=512', 2, [512, 512], '3.8%'],
  ['pcie.maxReadRequest=128', 8, Array(8).fill(128), '13.5%'],
  ['dma.offset=96', 3, [32, ...Array(7).fill(128), 96], '15.0%'],
])('one read with "%s" takes %i requests', async (state, requests, pieces, share) => {
  const data = await dataOf('one-dma-read', state);
  expect(data.reads).toHaveLength(requests);
  expect(data.reads.flatMap(({ completions }) => completions.map(({ bytes }) => bytes))).toEqual(pieces);
  expect(data.share).toBe(share);
});

test('Max Payload Size helps only writes, unless the host returns larger completions', async () => {
  const { rows } = await dataOf('reads-beside-writes');
  const [[, read, write], ...larger] = rows;
  expect(write / read).toBeGreaterThan(0.98);
  expect(write).toBeLessThan(read);
  larger.forEach(([, reads, writes], before) => {
    expect(reads).toBeCloseTo(read, 6);
    expect(writes).toBeGreaterThan(rows[before][2]);
  });
  const { chosen } = await dataOf('reads-beside-writes', 'pcie.completionSize=512');
  expect(gbps(chosen[0]) / read).toBeGreaterThan(1.1);
});

describe('tags', () => {
  test.each([
    ['', 0.4],
    ['pcie.tags=4', 0.8],
    ['pcie.tags=5', 1],
    ['pcie.tags=16', 1],
    ['pcie.maxReadRequest=2048', 1],
    ['pcie.maxReadRequest=128&pcie.tags=10', 1],
    ['pcie.tags=5&bus.latency=2', 0.35],
  ])('with "%s" fill %f of the bus', async (state, share) => {
    const { rate, full } = await dataOf('reads-in-flight', state);
    expect(rate / full).toBeCloseTo(share, 2);
  });

  test('no row of the drawing has two reads at once', async () => {
    const { reads, tags } = await dataOf('reads-in-flight', 'pcie.tags=8');
    const overlaps = reads
      .slice(tags)
      .filter(({ request }, last) => request.start < reads[last].completions.at(-1).end);
    expect(reads.length).toBeGreaterThan(2 * tags);
    expect(overlaps).toEqual([]);
  });

  test('a faster slot does little for a device that is short of them', async () => {
    const state = 'pcie.tags=4&pcie.maxReadRequest=128&bus.latency=1';
    const [gen1, gen2] = [
      await dataOf('reads-in-flight', state),
      await dataOf('reads-in-flight', `${state}&pcie.gen=2`),
    ];
    expect(gen2.rate).toBeLessThan(4 * 128e6);
    expect(gen2.rate / gen1.rate).toBeLessThan(1.05);
  });

  test('32 are plenty for gen1 x8, and fill about half of gen5 x16', () => {
    const read = (machine, tags) =>
      gbps(simulate(scenario('dma-read', machine, 4096, { 'pcie.tags': tags, 'pcie.maxReadRequest': 512 })));
    expect(read('ddr', 32)).toBeCloseTo(read('ddr', 768), 6);
    expect(read('ndr', 32) / read('ndr', 768)).toBeLessThan(0.55);
  });
});

describe('down from 20', () => {
  test.each([
    ['', ['20', '16', '13.84', '13.7']],
    ['pcie.maxReadRequest=512', ['20', '16', '13.84', '13.6']],
    ['pcie.completionSize=64', ['20', '16', '12.19', '12.1']],
  ])('the steps with "%s"', async (state, expected) => {
    expect((await dataOf('slot-ladder', state)).rates).toEqual(expected.map((rate) => `${rate} Gb/s`));
  });

  test('with requests of 1 KiB every card is under its bar: one reads under 10 Gb/s, and three miss 20 both ways', async () => {
    const tests = await dataOf('real-slots', 'pcie.maxReadRequest=1024');
    const posted = Object.values(measurement('myricom-dma').series).map(({ points }) =>
      points.map(({ value }) => value / 125e6),
    );
    posted.forEach((rates, row) => expect(Math.max(...rates)).toBeLessThan(tests[row].simulated / 125e6));
    expect([10, 10, 20].map((need, row) => posted[row].filter((rate) => rate < need).length)).toEqual([1, 0, 3]);
  });
});

describe('the sawtooth', () => {
  /** The sizes at which one more byte costs over 1%. */
  const teeth = (points, field) =>
    points
      .filter((point, index) => point.bytes % 256 === 1 && point[field] < 0.99 * points[index - 1][field])
      .map(({ bytes }) => bytes);
  const TEETH = [257, 513, 769, 1025, 1281, 1537, 1793];

  test.each([
    ['read', TEETH.slice(1), 0.04],
    ['write', TEETH, 0.12],
  ])('of %ss has the measured teeth, and lies above every dot', async (way, measuredTeeth, error) => {
    const { points, medianError, worst } = await dataOf('pcie-sawtooth', `way=${way}`);
    expect(teeth(points, 'simulated')).toEqual(TEETH);
    expect(teeth(points, 'measured')).toEqual(measuredTeeth);
    expect(points.filter((point) => point.error < 0)).toEqual([]);
    expect(medianError).toBeLessThan(error);
    expect(worst.bytes).toBeLessThan(256);
  });

  test('one more byte needs one more packet', async () => {
    const packets = async (size) =>
      (await dataOf('pcie-sawtooth', `size=${size}`)).transfer.trace.spans.map(({ bytes }) => bytes).filter(Boolean);
    expect([await packets(512), await packets(513)]).toEqual([
      [256, 256],
      [256, 256, 1],
    ]);
  });

  test('64-byte completions would put the line under the dots', async () => {
    const { points } = await dataOf('pcie-sawtooth', 'pcie.completionSize=64');
    expect(points.filter(({ bytes, error }) => bytes > 256 && error > 0)).toEqual([]);
  });
});

test('HDR needs gen4 x16, and loses alike to an older slot and a narrower one', async () => {
  const [usual, older, narrower] = await Promise.all(
    ['', 'pcie.gen=3', 'pcie.lanes=8'].map(async (state) => (await dataOf('any-slot', state)).chosen.result),
  );
  expect([usual, older, narrower].map(({ bottleneck }) => bottleneck)).toEqual(['link', 'bus', 'bus']);
  expect(gbps(older)).toBeCloseTo(gbps(narrower), 6);
  expect(gbps(older) / ((128 * (128 / 130) * 256) / 280)).toBeCloseTo(1, 2);
});

describe("RoCE's plateau", () => {
  const plateau = measurement('roce-2019').series.bandwidth.points.at(-1).value;

  test('is 92.6% of the data rate', () => expect(plateau / 3125e6).toBeCloseTo(0.926, 3));

  test.each([256, 512, 1024, 2048, 4096])('is met, and its dot shown, only at MTU 1024: %i', async (mtu) => {
    const { result, measured } = await dataOf('ledger', `machine=roce-25&size=4MiB&link.mtu=${mtu}`);
    expect(result.bottleneck).toBe('link');
    expect(result.bytesPerSecond / ((3125e6 * mtu) / (mtu + 82))).toBeCloseTo(1, 2);
    expect(Math.abs(result.bytesPerSecond / plateau - 1) < 0.03).toBe(mtu === 1024);
    expect(measured).toBe(mtu === 1024 ? plateau : undefined);
  });
});

import { describe, expect, test } from 'vitest';
import { longestRun } from '../../src/widgets/line-coding/codes/bits.ts';
import { figureNamed } from '../../src/widgets/figures.ts';
import { dataOf } from './figure-data.js';

const gbps = (rate) => Math.round(rate) / 125e6;
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
const codeShare = ({ signalling, data }) => 1 - data / signalling;

describe('the name on the box', () => {
  const links = async (state) =>
    Object.fromEntries((await dataOf('name-on-the-box', state)).rows.map((row) => [row.id, row]));

  test("gives the post's five pairs of rates", async () => {
    const pairs = Object.values(await links()).map(({ signalling, data }) => `${gbps(signalling)} → ${gbps(data)}`);
    expect(pairs).toEqual(['10 → 8', '12.5 → 10', '20 → 16', '2.5 → 2', '1.25 → 1']);
  });

  test('Ethernet delivers about a quarter more than SDR, with the same code', async () => {
    const { sdr, xaui } = await links();
    expect(xaui.code).toBe(sdr.code);
    expect(xaui.goodput / sdr.goodput).toBeCloseTo(1.25, 1);
  });

  test("answers the prediction with the two links' data rates", () => {
    expect(figureNamed('name-on-the-box').predict.answer()).toBe(
      'Ethernet has 10 Gb/s for data, and InfiniBand 8 Gb/s.',
    );
  });

  test('one lane of four carries a quarter', async () => {
    expect((await links('lanes=1')).sdr.goodput / (await links()).sdr.goodput).toBeCloseTo(0.25, 3);
  });

  test("the code's share falls to 3% at FDR and rises to 6% at HDR", async () => {
    const { qdr, fdr, edr, hdr } = await links('group=infiniband');
    expect([qdr, fdr, edr, hdr].map((link) => Math.round(100 * codeShare(link)))).toEqual([20, 3, 3, 6]);
  });

  test('PCIe gen3 signals 1.6 times as fast as gen2, and carries nearly twice as much', async () => {
    const { 2: before, 3: after } = await links('group=pcie');
    expect(after.signalling / before.signalling).toBe(1.6);
    expect(after.data / before.data).toBeCloseTo(1.97, 2);
  });

  test("a host that cannot fill a link is named, and does not pass for the link's limit", async () => {
    const data = await dataOf('name-on-the-box', 'group=infiniband');
    expect(figureNamed('name-on-the-box').summary(data)).toMatch(/holds back InfiniBand XDR\.$/);
  });
});

describe('a drifting clock', () => {
  const misread = async (state) =>
    (await dataOf('clock-drift', state)).misread.map(({ run, samples }) => [run.length, samples.length]);

  test('reads 24 zeros as 25, until the run is shorter or the clock better', async () => {
    expect(await misread()).toEqual([[24, 25]]);
    expect(await misread('run=12')).toEqual([]);
    expect(await misread('error=2')).toEqual([]);
  });

  test.each([2, 3, 4, 6, 7])(
    'at %i percent, counts a run just as long as the rule of half a bit says',
    async (error) => {
      const { countable } = await dataOf('clock-drift', `error=${error}`);
      expect(await misread(`error=${error}&run=${countable}`)).toEqual([]);
      expect(await misread(`error=${error}&run=${countable + 1}`)).toEqual([[countable + 1, countable + 2]]);
    },
  );

  test('is never upset by 8b/10b, wherever the sliders are', async () => {
    const { run, error } = figureNamed('clock-drift').controls;
    for (const length of upTo(run.max))
      for (const worst of [error.min, error.max])
        expect(await misread(`coded=true&run=${length}&error=${worst}`)).toEqual([]);
  });

  test('the signal sags with the run, and 8b/10b holds it up', async () => {
    const weakest = async (state) => (await dataOf('clock-drift', state)).weakest;
    expect(await weakest()).toBeCloseTo(Math.exp(-24 / 20), 1);
    expect(await weakest('coded=true')).toBeGreaterThan(0.8);
  });
});

describe('the encoder', () => {
  test('sends "G" in balance, and the two "o"s differently', async () => {
    const [g, first, second] = (await dataOf('encode-8b10b')).words;
    expect([g.bits, g.blocks[1].before, g.after]).toEqual(['1110000101', -1, -1]);
    expect([first.blocks[0].bits, first.blocks[1].before]).toEqual(['010111', 1]);
    expect(second.character).toBe(first.character);
    expect(second.bits).not.toBe(first.bits);
  });

  test('gives twins to only two balanced halves of data', async () => {
    const halves = await Promise.all(
      upTo(256).map(async (byte) => {
        const hex = (byte - 1).toString(16).padStart(2, '0');
        return (await dataOf('encode-8b10b', `hex=true&message=${hex}`)).words[0].blocks;
      }),
    );
    const twinned = halves.flat().flatMap(({ forms: [one, other] }) => (one === other ? [] : one));
    const balanced = twinned.filter((bits) => 2 * bits.replaceAll('0', '').length === bits.length);
    expect(new Set(balanced)).toEqual(new Set(['111000', '1100']));
  });

  test('keeps zeros short and level, while their plain sum falls without end', async () => {
    const { coded, sums, plainSums } = await dataOf('encode-8b10b', `hex=true&message=${'00'.repeat(16)}`);
    expect(longestRun(coded).length).toBeLessThanOrEqual(5);
    expect(Math.max(...sums.map(Math.abs))).toBeLessThanOrEqual(3);
    expect(plainSums.at(-1)).toBe(-129);
  });

  test('reads hex and control symbols with or without spaces', async () => {
    for (const message of ['K28.5 4a', 'k28.54A']) {
      const { coded } = await dataOf('encode-8b10b', `hex=true&message=${message}`);
      expect(coded).toBe('00111110100101010101');
    }
  });

  test.each([
    ['hex=true&message=4G', /Cannot read "4"/],
    ['hex=true&message=K1.1', /Cannot read "K1.1"/],
    ['message=', /empty/],
  ])('refuses %s', (state, cause) => expect(dataOf('encode-8b10b', state)).rejects.toThrow(cause));
});

describe('damage', () => {
  const damage = (state) => dataOf('damage-8b10b', `align=false&${state}`);
  const isMet = async (state) => figureNamed('damage-8b10b').challenge.check(await damage(state)).met;

  test.each([
    [12, 2, 3],
    [14, 2, 2],
    [119, 12, 0],
  ])('bit %i spoils word %i, and the alarm comes at word %i', async (flip, firstWrong, firstAlarm) => {
    expect(await damage(`flip=${flip}`)).toMatchObject({ firstWrong, firstAlarm });
  });

  test('bit 12 makes another good word, and bit 14 makes none', async () => {
    expect((await damage('flip=12')).groups[1].verdict).toBe('wrong, unnoticed');
    expect((await damage('flip=14')).groups[1].fault).toBe('invalid');
  });

  test('no single flip meets the challenge, and two that cancel do', async () => {
    for (const flip of upTo(120)) expect(await isMet(`flip=${flip}`)).toBe(false);
    expect(await isMet('flip=13&pair=true')).toBe(true);
  });

  test('after three missed bits most words decode as nonsense, until the second comma', async () => {
    const { groups } = await dataOf('damage-8b10b', 'flip=0&slip=3');
    expect(groups.filter(({ verdict }) => verdict === 'wrong, unnoticed')).toHaveLength(4);
    expect(groups.map(({ isRight }) => isRight)).toEqual([...Array(6).fill(false), ...Array(6).fill(true)]);
  });

  test.each(upTo(9))('a receiver that missed %i bits and ignores commas never recovers', async (slip) => {
    expect((await damage(`flip=0&slip=${slip}`)).groups.some(({ isRight }) => isRight)).toBe(false);
  });
});

describe('scrambling', () => {
  const streams = async (state) => (await dataOf('scramble-or-code', state)).streams;

  test('the longest run creeps up with the length, as that of coin tosses does', async () => {
    const [[, , few], [, , many]] = [await streams(), await streams('bytes=4KiB')];
    expect(many.run).toBeGreaterThan(few.run);
    for (const { bits, run } of [few, many]) expect(Math.abs(run - Math.log2(bits.length))).toBeLessThan(4);
  });

  test('eight unlucky bytes silence all but the headers, and 8b/10b does not mind them', async () => {
    const [plain, coded, scrambled] = await streams('data=unlucky');
    expect(plain.bits.slice(64)).not.toContain('1');
    expect(scrambled.bits).toMatch(/^(010{64})+$/);
    expect(coded.run).toBeLessThanOrEqual(5);
  });
});

test('8 Gb/s is 1,000 MB/s, and 1,024 MB/s is more', async () => {
  expect((await dataOf('rate-converter')).rate).toBe(1e9);
  expect(gbps((await dataOf('rate-converter', 'amount=1024&unit=mb')).rate)).toBe(8.192);
});

describe('against reality', () => {
  const link = async (state) => (await dataOf('code-ceiling', state)).chosen;

  test.each(['sdr', 'edr', 'hdr'])('%s is predicted within 3%, and loses under 4.9% to headers', async (machine) => {
    const { basis, goodput, measured, data, payload } = await link(`machine=${machine}`);
    expect(basis).toBe('predicted');
    expect(Math.abs(goodput / measured - 1)).toBeLessThan(0.03);
    expect(1 - payload / data).toBeLessThan(0.049);
  });

  test('small packets grow the headers and leave the code its fifth', async () => {
    const small = await link('link.mtu=256');
    expect(small.packet).toEqual([256, 256 + 28]);
    expect(small.goodput / 1e9).toBeCloseTo(256 / 284, 2);
    expect(codeShare(small)).toBeCloseTo(0.2, 9);
    expect(small.basis).toBe('altered');
  });

  test('the napkin fails for FDR, whose adapter was fitted', async () => {
    const { payload, measured, bottleneck, basis } = await link('machine=fdr');
    expect(payload / measured).toBeGreaterThan(1.05);
    expect([bottleneck, basis]).toEqual(['adapter', 'fitted']);
  });
});

import { describe, expect, test } from 'vitest';
import { runningLine } from '../../src/charts/listing.ts';
import { encoderListing, progress, rowAt } from '../../src/widgets/line-coding/twin-words/encoder.ts';
import { SOME_HISTORY } from '../../src/widgets/line-coding/codes/64b66b.ts';
import { encode, encodeCharacter } from '../../src/widgets/line-coding/codes/8b10b.ts';
import { invert, longestRun } from '../../src/widgets/line-coding/codes/bits.ts';
import { evaluate } from '../../src/widgets/evaluate.ts';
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
    expect(figureNamed('name-on-the-box').summary(await dataOf('name-on-the-box', 'group=pcie'))).toContain(
      'The code takes 20.0% of PCIe gen1, and 1.5% of PCIe gen3.',
    );
  });

  test('eight lanes of PCIe gen6 signal at 512 Gb/s, and their flits leave 59 Gb/s of each lane', async () => {
    const { 6: slot } = await links('group=pcie');
    expect([gbps(slot.signalling), gbps(slot.data)]).toEqual([512, 8 * 59]);
    expect(slot.goodput / slot.payload).toBeGreaterThan(0.95);
  });

  test("a host that cannot fill a link is named, and does not pass for the link's limit", async () => {
    const data = await dataOf('name-on-the-box', 'group=infiniband');
    expect(figureNamed('name-on-the-box').summary(data)).toMatch(/holds back InfiniBand XDR\.$/);
  });
});

test.each(['tens', 'rivals', 'infiniband', 'ethernet', 'others', 'pcie'])(
  'the summary of the group %s gives the rates in its table, and blames the right part',
  async (group) => {
    const { summary, table } = figureNamed('name-on-the-box');
    for (const lanes of [1, 16]) {
      const data = await dataOf('name-on-the-box', `group=${group}&lanes=${lanes}`);
      const [signalling, carried] = summary(data)
        .match(/[\d.]+(?= Gb)/g)
        .map(Number);
      const [first] = table(data).rows;
      expect(signalling / first[3]).toBeCloseTo(1, 2);
      expect(carried / first[4]).toBeCloseTo(1, 2);
      const held = data.rows.filter(({ isSlot, bottleneck }) => !isSlot && bottleneck !== 'link');
      for (const { name, bottleneck } of held)
        expect(summary(data)).toMatch(RegExp(`${bottleneck} holds back.*${name}`));
    }
  },
);

describe('a drifting clock', () => {
  test('its summary reports a miscount just when its table has one', async () => {
    const { summary, table } = figureNamed('clock-drift');
    for (const run of upTo(32))
      for (const error of [-9, -4, -0.5, 0, 1.5, 4, 9]) {
        const data = await dataOf('clock-drift', `run=${run}&error=${error}`);
        const [, sent, read] = table(data).rows.find((row) => row[1] !== row[2]) ?? [];
        expect(summary(data)).toContain(sent ? `A run of ${sent} is read as ${read},` : 'Every bit is read once');
      }
  });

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

  test.each([
    ['run=6&error=-8.5', /^A run of 6 is read as 5\.$/],
    ['run=6&error=-8', /No bit is missed/],
    ['run=6&error=9', /gained a bit/],
    ['run=7&error=-9', /must be six/],
    ['run=6&error=-9&coded=true', /switch it off/],
  ])('its challenge says what is unmet at %s', async (text, words) => {
    const figure = figureNamed('clock-drift');
    const { data, state } = await evaluate(figure, text);
    expect(figure.challenge.check(data, state).status).toMatch(words);
  });

  test('each fault alone is summed up without the other', async () => {
    const words = async (fault) => figureNamed('clock-drift').summary(await dataOf('clock-drift', `fault=${fault}`));
    expect(await words('clock')).toBe('A run of 24 is read as 25, so every later bit is out of place.');
    expect(await words('sag')).toMatch(/^The signal sags to \d+% of its strength\.$/);
  });

  test('the signal sags with the run, and 8b/10b holds it up', async () => {
    const weakest = async (state) => (await dataOf('clock-drift', state)).weakest;
    expect(await weakest()).toBeCloseTo(Math.exp(-24 / 20), 1);
    expect(await weakest('coded=true')).toBeGreaterThan(0.8);
  });
});

describe('two spellings', () => {
  const ones = (bits) => bits.replaceAll('0', '').length;

  test('"g" leaves the count alone, and the two "o"s go out as the published words of D15.3', async () => {
    const { words } = await dataOf('twin-words');
    expect(words.slice(0, 3).map(({ after }) => after)).toEqual([-1, 1, -1]);
    expect(words.slice(1, 3).map(({ spellings, chosen }) => spellings[chosen])).toEqual(['0101110011', '1010001100']);
    expect((await dataOf('twin-words', 'balance=false')).last).toBe(7);
  });

  test("the lesson's loop gives the encoder's words, and six ones always pair with four", () => {
    const bytes = upTo(256).flatMap((value) => [value - 1, value - 1, 111]);
    let count = -1;
    const sent = bytes.map((byte) => {
      const table = [-1, 1].map((before) => encodeCharacter(byte, before).bits);
      expect([
        [5, 5],
        [6, 4],
      ]).toContainEqual(table.map(ones));
      const word = table[Number(count > 0)];
      count += ones(word) - (10 - ones(word));
      return word;
    });
    expect(sent).toEqual(encode(bytes).map(({ bits }) => bits));
  });

  test.each(['goodput', 'cell', 'aaaaaaaa', 'é€'])('the summary of "%s" agrees with its table', async (message) => {
    const { summary, table } = figureNamed('twin-words');
    for (const balance of [true, false]) {
      const data = await dataOf('twin-words', `${new URLSearchParams({ message, balance })}`);
      const sent = table(data)
        .rows.map((row) => row[3])
        .join('');
      const count = 2 * ones(sent) - sent.length - 1;
      expect(summary(data).endsWith(count < 0 ? `−${-count}.` : `+${count}.`)).toBe(true);
      if (balance) expect(Math.abs(count)).toBe(1);
    }
  });
});

describe('one scrambled block', () => {
  test.each(['zeros', 'text', 'unlucky'])('%s comes back as it was, by the rule in the lesson', async (sample) => {
    const { plain, mask, block, received } = await dataOf('scrambled-block', `data=${sample}`);
    const wire = SOME_HISTORY + block.slice(2);
    expect(mask).toBe(Array.from(plain, (_, at) => wire[at + 58 - 39] ^ wire[at]).join(''));
    expect(received).toBe(plain);
  });

  test('zeros and text come out near balance, and unlucky data equals the mask and goes flat', async () => {
    for (const sample of ['zeros', 'text']) {
      const { ones, run } = await dataOf('scrambled-block', `data=${sample}`);
      expect(Math.abs(ones - 32)).toBeLessThanOrEqual(8);
      expect(run).toBeLessThan(12);
    }
    const { plain, mask, run } = await dataOf('scrambled-block', 'data=unlucky');
    expect([plain, run]).toEqual([mask, 64]);
  });
});

test('the grid repairs any one bit, and notices any two neighbours without repairing them', async () => {
  const { summary } = figureNamed('repair-a-bit');
  for (const flip of upTo(32)) {
    const [one, two] = await Promise.all(
      [false, true].map((pair) => dataOf('repair-a-bit', `flip=${flip}&pair=${pair}`)),
    );
    expect(one.kept.join('')).toBe('“L”“i”“n”“k”');
    expect(summary(one)).toContain(`Row ${Math.ceil(flip / 8)} and column ${((flip - 1) % 8) + 1} are odd`);
    expect(two.kept).toEqual(two.arrived);
    expect(summary(two)).toContain(`2 columns and ${flip % 8 ? 'no' : 2} rows are odd`);
  }
  expect(summary(await dataOf('repair-a-bit', 'flip=0&pair=true'))).toMatch(/^Every row and column is even/);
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

  test.each(['111000', '1100'])('%s would make a longer run at +1 than its twin does', (half) => {
    const isSix = half.length === 6;
    const words = upTo(256).flatMap((value) => [-1, 1].map((before) => encodeCharacter(value - 1, before)));
    const earlier = isSix
      ? words.filter(({ after }) => after > 0).map(({ bits }) => bits)
      : words.filter(({ blocks }) => blocks[1].before > 0).map(({ blocks }) => blocks[0].bits);
    const worst = (next) => Math.max(...earlier.map((bits) => longestRun(bits + next).length));
    expect(worst(half)).toBe(isSix ? 6 : 5);
    expect(worst(invert(half))).toBeLessThan(worst(half));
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
  const link = (state) => dataOf('code-ceiling', state);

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

  test.each(['sdr', 'fdr', 'edr', 'hdr', 'roce-25'])(
    'the summary for %s agrees with its table, and says what was fitted',
    async (machine) => {
      const { summary, table } = figureNamed('code-ceiling');
      for (const change of ['', '&link.mtu=256']) {
        const data = await link(`machine=${machine}${change}`);
        const [simulated, measured] = table(data)
          .rows.slice(-2)
          .map(([, rate]) => Math.round(rate));
        expect(
          summary(data)
            .replaceAll(',', '')
            .match(/\d+(?=\sMB)/g)
            .map(Number),
        ).toEqual([measured, simulated]);
        expect(summary(data)).toContain(change ? 'your changes' : /fdr|roce/.test(machine) ? 'fitted' : 'predicts');
      }
    },
  );

  test('the napkin fails for FDR, whose adapter was fitted', async () => {
    const { payload, measured, bottleneck, basis } = await link('machine=fdr');
    expect(payload / measured).toBeGreaterThan(1.05);
    expect([bottleneck, basis]).toEqual(['adapter', 'fitted']);
  });
});

test.each([
  [0.19, 1, 'table', [1, 0, 0]],
  [0.286, 1, 'count +=', [1, 1, 1]],
  [0.381, 2, 'send_ten_bits', [1, 1, 0]],
  [1, 6, 'count +=', [1, 1, 1]],
])('paused at %d, the encoder of "goodput" is on byte %i, at the line with %s', (share, row, code, done) => {
  const [listing, now] = [encoderListing(7, true), 21 * share];
  expect(listing.lines[runningLine(listing, {}, now)][0]).toContain(code);
  expect([rowAt(now), progress(row, now)]).toEqual([row, done]);
});

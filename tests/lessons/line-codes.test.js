import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { descramble, encode64b66b, scramble } from '../../src/widgets/line-coding/codes/64b66b.ts';
import { decode, decodeWord } from '../../src/widgets/line-coding/codes/8b10b-decoder.ts';
import {
  COMMA,
  CONTROL,
  CONTROLS,
  encode,
  encodeCharacter,
  nameOf,
  wireBits,
} from '../../src/widgets/line-coding/codes/8b10b.ts';
import { bitsOf, invert, runningSums } from '../../src/widgets/line-coding/codes/bits.ts';
import { linkRates } from '../../src/sim/wire/links.ts';
import { coupledLevels, sampleRuns } from '../../src/widgets/line-coding/codes/receiver.ts';

const BYTES = [...Array(256).keys()];
const WORDS = [...BYTES, ...CONTROLS].flatMap((character) =>
  [-1, 1].map((before) => ({ before, ...encodeCharacter(character, before) })),
);
const someBytes = fc.array(fc.nat(255), { minLength: 16, maxLength: 40 });
const flip = (bits, at) => bits.slice(0, at) + invert(bits[at]) + bits.slice(at + 1);
/** Every way that one of `words` can follow another. */
const pairsOf = (words) =>
  words.flatMap((first) => words.filter(({ before }) => before === first.after).map(({ bits }) => first.bits + bits));

describe('8b/10b', () => {
  test('gives the 536 words on which LiteX, encdec8b10b and pcievhost agree', () => {
    // The digest is of their table, as sorted lines such as "D0.0 -1 1001110100 -1".
    const lines = WORDS.map(({ character, before, bits, after }) => `${nameOf(character)} ${before} ${bits} ${after}`);
    expect(lines).toHaveLength(536);
    expect(createHash('sha256').update(lines.sort().join('\n')).digest('hex')).toBe(
      '9dc9f4e73e32b1aa7070f364587929057aad0f8302a1666d234bacf664d8daf2',
    );
  });

  test.each([
    ['D0.0', 0x00, '1001110100', '0110001011'],
    ['D7.0', 0x07, '1110001011', '0001110100'],
    ['D3.3', 0x63, '1100011100', '1100010011'],
    ['D21.5', 0xb5, '1010101010', '1010101010'],
    ['D11.7', 0xeb, '1101001110', '1101001000'],
    ['D17.7', 0xf1, '1000110111', '1000110001'],
    ['K28.5', CONTROL + 0xbc, '0011111010', '1100000101'],
    ['K27.7', CONTROL + 0xfb, '1101101000', '0010010111'],
  ])('sends %s as published', (name, character, ...forms) => {
    expect(nameOf(character)).toBe(name);
    expect([-1, 1].map((before) => encodeCharacter(character, before).bits)).toEqual(forms);
  });

  test('refuses what is neither a byte nor a control symbol', () => {
    for (const character of [-1, 1.5, CONTROL, NaN])
      expect(() => encodeCharacter(character, -1)).toThrow(/no code for/);
  });

  test('never runs past five equal bits, or a sum of three', () => {
    expect(pairsOf(WORDS).filter((bits) => /0{6}|1{6}/.test(bits))).toEqual([]);
    for (const { bits, before, after } of WORDS) {
      const sums = runningSums(bits, before);
      expect(Math.max(...sums.map(Math.abs))).toBeLessThanOrEqual(3);
      expect(sums.at(-1)).toBe(after);
    }
  });

  test('has no comma in data, even across two words', () => {
    const data = WORDS.filter(({ character }) => character < CONTROL);
    expect(pairsOf(data).filter((bits) => /0011111|1100000/.test(bits))).toEqual([]);
  });

  test('decodes each word, knows 464 of the 1,024, and takes only 72 at either disparity', () => {
    for (const { bits, before, character } of WORDS) expect(decodeWord(bits, before)).toEqual({ character });
    const faults = Array.from({ length: 1024 }, (_, word) =>
      [-1, 1].map((before) => decodeWord(word.toString(2).padStart(10, '0'), before).fault),
    );
    expect(faults.filter(([fault]) => fault !== 'invalid')).toHaveLength(464);
    expect(faults.filter((both) => !both.some(Boolean))).toHaveLength(72);
  });

  test('objects to any one flipped bit by the next comma, and never before the flip', () => {
    fc.assert(
      fc.property(someBytes, fc.nat(159), (bytes, at) => {
        const groups = decode(flip(wireBits(encode([...bytes, COMMA])), at), false);
        expect(groups.findIndex(({ fault }) => fault)).toBeGreaterThanOrEqual(Math.floor(at / 10));
      }),
    );
  });

  test('reads all that follows a comma, however late it started to listen', () => {
    fc.assert(
      fc.property(someBytes, fc.nat(30), (bytes, missed) => {
        const groups = decode(wireBits(encode([...bytes, COMMA, ...bytes])).slice(missed)).slice(-bytes.length);
        expect(groups.map(({ character, fault }) => fault ?? character)).toEqual(bytes);
      }),
    );
  });
});

describe('64b/66b', () => {
  const onesIn = (bits) => [...bits.matchAll(/1/g)].map(({ index }) => index);
  const [silence, impulse] = ['0'.repeat(58), '1'.padEnd(120, '0')];

  test('divides by x^58 + x^39 + 1', () => {
    // 1 / (1 + p) = 1 + p + p² + p³ + ..., and p² = x^78 + x^116 when sums are taken modulo 2.
    expect(onesIn(scramble(impulse, silence))).toEqual([0, 39, 58, 78, 116, 117]);
    expect(onesIn(descramble(impulse, silence))).toEqual([0, 39, 58]);
  });

  test('is undone from the 59th bit by a receiver that knows nothing of its state', () => {
    fc.assert(
      fc.property(someBytes, (bytes) => {
        const data = bitsOf(bytes);
        expect(descramble(scramble(data))).toBe(data);
        expect(descramble(scramble(data), silence).slice(58)).toBe(data.slice(58));
      }),
    );
  });

  test('puts an unscrambled 01 before every 64 bits', () => {
    const data = bitsOf(BYTES.slice(0, 16));
    const wire = scramble(data);
    expect(encode64b66b(data)).toBe(`01${wire.slice(0, 64)}01${wire.slice(64)}`);
  });
});

describe('the simple receiver', () => {
  test.each([
    [12, 0.04, 12],
    [13, 0.04, 14],
    [13, -0.04, 12],
    [100, 0.04, 104],
  ])('reads %i equal bits, with a clock off by %f, as %i', (sent, error, read) => {
    expect(sampleRuns('0'.repeat(sent), error)[0].samples).toHaveLength(read);
  });

  test('loses all but 1/e of a steady level in one time constant', () => {
    expect(coupledLevels('1'.repeat(1000), 1000).at(-1)[1]).toBeCloseTo(1 / Math.E, 3);
  });
});

test.each([
  ['sdr', 10, 8],
  ['ddr', 20, 16],
  ['qdr', 40, 32],
  ['fdr10', 41.25, 40],
  ['fdr', 56.25, 54.545],
  ['edr', 103.125, 100],
  ['hdr', 212.5, 200],
  ['ndr', 425, 400],
  ['xdr', 850, 800],
  ['1000base-x', 1.25, 1],
  ['xaui', 12.5, 10],
  ['10gbase-r', 10.3125, 10],
  ['25gbase-r', 25.78125, 25],
  ['100gbe', 103.125, 100],
  ['400gbe', 425, 400],
  ['myrinet-2000', 2.5, 2],
  ['omnipath', 103.125, 100],
])('%s signals at %f Gb/s and carries %f', (type, signalling, data) => {
  expect(linkRates(type).signalling / 125).toBe(signalling);
  expect(linkRates(type).data / 125).toBeCloseTo(data, 2);
});

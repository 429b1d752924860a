import { descramble, encode64b66b } from '../codes/64b66b.ts';
import { encode, wireBits } from '../codes/8b10b.ts';
import { type Bits, bitsOf, bytesOfBits, longestRun } from '../codes/bits.ts';
import { LINE_CODES } from '../../../sim/wire/line-codes.ts';
import { doublings, formatBytes, formatNumber, KiB } from '../../../units.ts';
import { choice, size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { bytesOf } from '../characters.ts';

/** The guarantees of 128b/130b and the FEC codes are stated, not run. */
export const CODES = (
  [
    ['8b10b', 'Runs of 5 at most, and balance within ±3.'],
    ['64b66b', 'An edge every 66 bits. Balance is only likely.'],
    ['128b130b', 'An edge every 130 bits. Balance is only likely.'],
    ['rs528', 'Repairs 7 ten-bit symbols in 528. Edges are only likely.'],
    ['rs544', 'Repairs 15 ten-bit symbols in 544. Edges are only likely.'],
  ] as const
).map(([key, promise]) => ({
  ...LINE_CODES[key],
  promise,
  cost: 1 - LINE_CODES[key].dataBits / LINE_CODES[key].wireBits,
}));

const DATA = {
  zeros: (bits: number): Bits => '0'.repeat(bits),
  text: (bits: number): Bits => ''.padEnd(bits, bitsOf(bytesOf('Where did the rest go? '))),
  // Whatever descrambles from silence scrambles to silence.
  unlucky: (bits: number): Bits => descramble('0'.repeat(bits)),
};

export default defineFigure({
  title: 'A promise, or good odds?',
  caption:
    "The same data three ways, eight bytes to a row, with ones filled in and zeros pale. The longest run is outlined, and long streams show only the rows near it. Below, each code's share of the wire and what it guarantees.",
  credit: 'The 64b/66b scrambler is the real one, x⁵⁸ + x³⁹ + 1, started from an arbitrary state.',
  question: 'What do you give up when the code takes 3% and not 20%?',
  controls: {
    data: choice(
      'Data',
      'zeros',
      { zeros: 'Zeros', text: 'Text', unlucky: 'Unlucky' },
      'Unlucky data is worked out to cancel the scrambler.',
    ),
    bytes: size(256, doublings(8, 4 * KiB), 'Bytes sent'),
  },

  compute({ data, bytes }) {
    const plain = DATA[data](8 * bytes);
    const streams = (
      [
        ['Uncoded', plain, 64],
        ['8b/10b', wireBits(encode(bytesOfBits(plain))), 80],
        ['64b/66b', encode64b66b(plain), 66],
      ] as const
    ).map(([name, bits, rowBits]) => {
      const run = longestRun(bits);
      return { name, bits, rowBits, run: run.length, runAt: bits.indexOf(run) };
    });
    return { bytes, streams };
  },

  summary: ({ bytes, streams }) =>
    `The longest run in ${formatBytes(bytes)}: ${streams.map(({ name, run }) => `${formatNumber(run)} bits ${name.toLowerCase().replace(/^\d/, 'with $&')}`).join(', ')}.`,

  table: ({ streams }) => ({
    columns: ['Sent as', 'Bits on the wire', 'Longest run'],
    rows: streams.map(({ name, bits, run }) => [name, bits.length, run]),
  }),

  numbers: ({ streams: [, coded, scrambled] }) => ({
    coded: `${coded.run}`,
    scrambled: `${scrambled.run}`,
  }),
});

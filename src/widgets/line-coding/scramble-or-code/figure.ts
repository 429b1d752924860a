import { encode64b66b } from '../codes/64b66b.ts';
import { encode, wireBits } from '../codes/8b10b.ts';
import { bytesOfBits, longestRun } from '../codes/bits.ts';
import { LINE_CODES } from '../../../sim/wire/line-codes.ts';
import { doublings, formatBytes, formatNumber, KiB } from '../../../units.ts';
import { size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { SAMPLE_CHOICE, SAMPLES } from '../sample-data.ts';

/** The guarantee of 128b/130b is stated, not run. */
export const CODES = (
  [
    ['8b10b', 'No run is over 5, and the balance is certain.'],
    ['64b66b', 'One edge in 66 bits is certain, and no more.'],
    ['128b130b', 'One edge in 130 bits is certain, and no more.'],
  ] as const
).map(([key, promise]) => ({
  ...LINE_CODES[key],
  promise,
  cost: 1 - LINE_CODES[key].dataBits / LINE_CODES[key].wireBits,
}));

export default defineFigure({
  title: 'A promise, or good odds?',
  caption:
    "The same data three ways, eight bytes to a row, with ones filled in and zeros pale. The longest run is outlined, and long streams show only the rows near it. Below, each code's share of the wire and what it guarantees.",
  credit: 'The 64b/66b scrambler is the real one, x⁵⁸ + x³⁹ + 1, started from an arbitrary state.',
  question: 'What do you give up when the code takes 3% and not 20%?',
  controls: {
    data: SAMPLE_CHOICE,
    bytes: size(256, doublings(8, 4 * KiB), 'Bytes sent'),
  },

  compute({ data, bytes }) {
    const plain = SAMPLES[data](8 * bytes);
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

import { descramble, encode64b66b } from '../codes/64b66b.ts';
import { disparity, longestRun } from '../codes/bits.ts';
import { counted } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { SAMPLE_CHOICE, SAMPLES } from '../sample-data.ts';

export default defineFigure({
  title: '64b/66b: flip the bits, and flip them back',
  caption:
    'One block of eight bytes, with ones filled in and zeros pale. Read down a column: where the mask has a one, the bit is flipped on its way to the wire, and flipped again at the receiver.',
  credit: 'The real scrambler of 64b/66b, started from an arbitrary state.',
  question: 'How can a run of zeros get edges, with no bits added?',
  controls: { data: SAMPLE_CHOICE },

  compute({ data }) {
    const plain = SAMPLES[data](64);
    const block = encode64b66b(plain);
    const scrambled = block.slice(2);
    const mask = Array.from(plain, (bit, index) => Number(bit !== scrambled[index])).join('');
    const ones = (64 + disparity(scrambled)) / 2;
    const [plainRun, run] = [plain, block].map((bits) => longestRun(bits).length);
    return { plain, mask, block, received: descramble(scrambled), ones, plainRun, run };
  },

  summary: ({ plainRun, run, ones }) =>
    `The longest run is ${plainRun} in the data, and ${run} on the wire. The 64 scrambled bits hold ${counted(ones, 'ones')}.`,

  table: ({ plain, mask, block, received }) => ({
    columns: ['Bit', 'Data', 'Mask', 'On the wire', 'Received'],
    rows: Array.from(plain, (bit, at) => [at + 1, ...[bit, mask[at], block[at + 2], received[at]].map(Number)]),
  }),

  numbers: ({ run, ones }) => ({ run: `${run}`, ones: `${ones}` }),
});

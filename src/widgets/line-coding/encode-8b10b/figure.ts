import { CONTROL, encode, nameOf, wireBits } from '../codes/8b10b.ts';
import { bitsOf, longestRun, runningSums } from '../codes/bits.ts';
import { flag, number, text } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { hexOf, readMessage, show } from '../characters.ts';

const MOST_LETTERS = 48;
const furthest = (sums: number[]): number => Math.max(...sums.map(Math.abs));

export default defineFigure({
  title: 'Inside 8b/10b: every byte is coded in two halves',
  caption:
    'Read down a column. A byte, lowest bit first, splits into five bits and three, which become six and four (5b/6b and 3b/4b). Each half has a form for when the count of ones less zeros is at −1, and one for +1. The coloured one is sent.',
  credit: 'The code of Widmer and Franaszek (IBM, 1983), run on what you type.',
  question: 'Can you type anything that makes six equal bits in a row?',
  controls: {
    message: text('Message', 'Goodput, bit by bit', MOST_LETTERS, 'What to send.'),
    hex: flag('Read it as hex', false, 'Such as 00 FF, or a control symbol such as K28.5.'),
    along: number('Move along', '%', 0, [0, 100], 'Which part of the message is shown close up.'),
  },
  presets: {
    Text: {},
    Zeros: { message: '00'.repeat(16), hex: true },
    Ones: { message: 'FF'.repeat(16), hex: true },
    Commas: { message: 'K28.5 4A K28.5 B5 K28.5 00', hex: true },
  },

  compute({ message, hex }) {
    const characters = readMessage(message, hex);
    const words = encode(characters);
    const [plain, coded] = [bitsOf(characters.map((one) => one % CONTROL)), wireBits(words)];
    return { words, plain, coded, plainSums: runningSums(plain, -1), sums: runningSums(coded, -1) };
  },

  summary: ({ plain, coded, plainSums, sums }) =>
    `${plain.length} bits become ${coded.length}. The longest run is ${longestRun(coded).length}, and the count stays within ±${furthest(sums)}. ` +
    `Uncoded, the longest run would be ${longestRun(plain).length} and the count would stray ${furthest(plainSums)} from zero.`,

  table: ({ words }) => ({
    columns: ['Byte', 'Hex', 'Name', 'Disparity before', 'Code word', 'Disparity after'],
    rows: words.map(({ character, blocks: [six, four], after }) => [
      show(character),
      hexOf(character),
      nameOf(character),
      six.before,
      `${six.bits} ${four.bits}`,
      after,
    ]),
  }),

  numbers: ({ words, plain }) => ({
    name: nameOf(words[0].character),
    six: words[0].blocks[0].bits,
    four: words[0].blocks[1].bits,
    plainRun: `${longestRun(plain).length}`,
  }),
});

import { decode, type Received } from '../codes/8b10b-decoder.ts';
import { COMMA, encode, wireBits } from '../codes/8b10b.ts';
import { invert } from '../codes/bits.ts';
import { counted } from '../../../units.ts';
import { judge } from '../../challenge.ts';
import { flag, number, text } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { readMessage, show } from '../characters.ts';

const FAULTS = { invalid: 'not a code word', disparity: 'wrong disparity' };

function verdict({ bits, fault }: Received, isRight: boolean): string {
  if (bits.length < 10) return 'dropped';
  return fault ? FAULTS[fault] : isRight ? '' : 'wrong, unnoticed';
}

export default defineFigure({
  title: 'What a receiver makes of damaged 8b/10b',
  caption:
    "The message is sent twice, each time after a pink comma. Each card is ten bits as the receiver cuts them. If it starts late, the sender's words are blue and grey by turns. Click a bit to flip it.",
  credit: 'A real 8b/10b decoder. It trusts any comma at once, where hardware may wait for several.',
  question: 'If one bit flips, does the receiver notice, and when?',
  controls: {
    flip: {
      // The slider covers five plain letters. Others take up to three bytes each, and their bits can be clicked.
      ...number('Flip bit (0: none)', '', 12, [0, 320], 'Which bit the wire damages.'),
      stops: [...Array(121).keys()],
    },
    pair: flag('And the next one', false, 'Noise often hits neighbours.'),
    slip: number('Bits missed', '', 0, [0, 9], 'The receiver starts to listen this late.'),
    align: flag('Line up on commas', true, 'A comma restarts the count of ten.'),
    message: text('Message', 'Hello', 5, 'What to send.'),
  },

  compute({ flip, pair, slip, align, message }) {
    const characters = [COMMA, ...readMessage(message)];
    const sent = [...characters, ...characters];
    const isFlipped = (bit: number): boolean => flip > 0 && (bit === flip - 1 || (pair && bit === flip));
    const stream = wireBits(encode(sent)).replace(/./g, (value, bit) => (isFlipped(bit) ? invert(value) : value));
    const groups = decode(stream.slice(slip), align).map((group) => {
      const at = group.at + slip;
      const isRight = group.character !== undefined && group.character === sent[at / 10];
      return {
        ...group,
        at,
        isRight,
        flipped: Array.from(group.bits, (_, bit) => isFlipped(at + bit)),
        reads: group.character === undefined ? '?' : show(group.character),
        verdict: verdict(group, isRight),
      };
    });
    const place = (test: (group: (typeof groups)[0]) => unknown): number => groups.findIndex(test) + 1;
    return { sent, groups, firstWrong: place((group) => !group.isRight), firstAlarm: place((group) => group.fault) };
  },

  summary({ sent, groups, firstWrong, firstAlarm }) {
    const right = `The receiver gets ${groups.filter(({ isRight }) => isRight).length} of the ${sent.length} words right.`;
    if (!firstWrong && !firstAlarm) return right;
    const alarm = firstAlarm ? `first objects at word ${firstAlarm}` : 'never objects';
    return `${right} ${firstWrong ? `Word ${firstWrong} is the first to be misread, and` : 'Even so,'} the decoder ${alarm}.`;
  },

  table: ({ groups }) => ({
    columns: ['Starts at bit', 'Bits', 'Read as', 'Verdict'],
    rows: groups.map(({ at, bits, reads, verdict }) => [at + 1, bits, reads, verdict]),
  }),

  numbers: ({ groups, firstWrong, firstAlarm }) => ({
    wrong: `${firstWrong}`,
    alarm: `${firstAlarm}`,
    reads: groups[firstWrong - 1]?.reads ?? '',
  }),

  challenge: {
    goal: 'Change a letter in the first copy of the message, so that the decoder never objects.',
    hint: 'One flip upsets the balance. Swapping a 0 with the 1 beside it does not.',
    solution: { message: 'Hello', flip: 13, pair: true, slip: 0 },
    check({ sent, groups, firstAlarm }) {
      const changed = groups.filter(({ at, isRight }) => !isRight && at >= 10 && at < 5 * sent.length).length;
      return judge(`The first copy has ${counted(changed, 'damaged letters')}.`, [
        [changed > 0, `Its letters are bits 11 to ${5 * sent.length}.`],
        [!firstAlarm, `The decoder objects at word ${firstAlarm}.`],
      ]);
    },
  },
});

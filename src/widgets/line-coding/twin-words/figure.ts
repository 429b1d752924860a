import { encodeCharacter } from '../codes/8b10b.ts';
import { disparity } from '../codes/bits.ts';
import { flag, text } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { readMessage, show, signed } from '../characters.ts';

export default defineFigure({
  title: 'Two spellings, and a count that chooses between them',
  caption:
    'Each row is one byte, with its two code words. The one in pink is sent. The count on the right starts at −1, and goes up for each one that is sent and down for each zero. The lit line of C is at work on the lit row.',
  credit: 'The real words of 8b/10b (Widmer and Franaszek, IBM, 1983).',
  question: 'How can words with six ones add up to a balanced signal?',
  controls: {
    message: text('Message', 'goodput', 8, 'What to send.'),
    balance: flag('Choose by the count', true, 'Otherwise the first spelling is always sent.'),
  },

  compute({ message, balance }) {
    let count = -1;
    const words = readMessage(message).map((character) => {
      const spellings = ([-1, 1] as const).map((before) => encodeCharacter(character, before).bits);
      const [before, chosen] = [count, balance && count > 0 ? 1 : 0];
      count += disparity(spellings[chosen]);
      return { byte: show(character), spellings, chosen, before, after: count };
    });
    return { words, balance, last: count, highest: Math.max(...words.map(({ after }) => after)) };
  },

  summary({ balance, last, highest }) {
    if (highest < 0) return 'Every one of these words has five ones, so the count stays at −1.';
    return balance
      ? `After each word the count is −1 or +1, and it ends at ${signed(last)}.`
      : `Each word with six ones adds 2 and nothing takes it back, so the count climbs to ${signed(last)}.`;
  },

  table: ({ words }) => ({
    columns: ['Byte', 'Word for −1', 'Word for +1', 'Sent', 'Count after'],
    rows: words.map(({ byte, spellings, chosen, after }) => [byte, ...spellings, spellings[chosen], after]),
  }),

  numbers: ({ words, last }) => ({
    heavy: words[0].spellings[0],
    light: words[0].spellings[1],
    sent: words.map(({ spellings, chosen }) => spellings[chosen]).join(', '),
    last: signed(last),
  }),
});

import { encode, wireBits } from '../codes/8b10b.ts';
import { bytesOfBits, longestRun } from '../codes/bits.ts';
import { coupledLevels, sampleRuns } from '../codes/receiver.ts';
import { formatPercent } from '../../../units.ts';
import { judge } from '../../challenge.ts';
import { choice, flag, hidden, number } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';

const DATA_BITS = 40;
/** In bits. A real one is thousands of times as long. */
const TIME_CONSTANT = 20;

const FAULTS = { clock: 'The drifting clock', sag: 'The sagging signal', both: 'Both' };
type Fault = keyof typeof FAULTS;

/** The words for whichever faults are on show. */
const about = (fault: Fault, clock: string, sag: string): string => ({ clock, sag, both: `${clock} ${sag}` })[fault];

export default defineFigure({
  title: ({ fault }) => `A run of zeros, and ${fault === 'sag' ? 'a signal that sags' : 'a receiver that loses count'}`,
  caption: ({ fault }) =>
    about(
      fault,
      "The receiver reads the wire at each tick of its own clock, and sets that clock right at each edge. Stripes mark the sender's bits, and a hollow dot has strayed into the wrong one.",
      'The capacitor passes each edge whole. Between edges, the signal leaks towards the line.',
    ),
  credit: ({ fault }) =>
    `A simplified receiver. ${about(fault, 'Its clock error is exaggerated.', `Its capacitor leaks in about ${TIME_CONSTANT} bits, far sooner than a real one.`)}`,
  question: 'How does a receiver tell 24 zeros from 25?',
  controls: {
    run: number('Zeros in a row', '', 24, [1, 32], 'The length of the run in the data.'),
    error: number('Clock error', '%', 4, [-9, 9, 0.5], "How much faster the receiver's clock runs than the sender's."),
    coded: flag('Send it with 8b/10b', false, 'The same five bytes, as fifty bits.'),
    fault: hidden(choice('Fault', 'both', FAULTS, 'Which fault to draw.')),
  },

  compute({ run, error, coded, fault }) {
    const plain = `0101${'0'.repeat(run)}`.padEnd(DATA_BITS, '10');
    const bits = coded ? wireBits(encode(bytesOfBits(plain))) : plain;
    const runs = sampleRuns(bits, error / 100);
    const levels = coupledLevels(bits, TIME_CONSTANT);
    return {
      fault,
      bits,
      runs,
      levels,
      longest: longestRun(bits).length,
      countable: Math.floor(50 / Math.abs(error)),
      misread: runs.filter((one) => one.samples.length !== one.run.length),
      weakest: Math.min(...levels.flat().map(Math.abs)),
    };
  },

  summary: ({ fault, longest, misread: [first], weakest }) =>
    about(
      fault,
      first
        ? `A run of ${first.run.length} is read as ${first.samples.length}, so every later bit is out of place.`
        : `Every bit is read once. The longest run is ${longest}.`,
      `The signal sags to ${formatPercent(weakest)} of its strength.`,
    ),

  table: ({ runs, levels }) => ({
    columns: ['Run starts at bit', 'Bits sent', 'Bits read', 'Strength at its end, %'],
    rows: runs.map(({ start, run, samples }) => [
      start + 1,
      run.length,
      samples.length,
      100 * Math.abs(levels[start + run.length - 1][1]),
    ]),
  }),

  numbers: ({ runs, longest, countable, weakest }) => ({
    countable: `${countable}`,
    longest: `${longest}`,
    read: `${Math.max(...runs.map(({ samples }) => samples.length))}`,
    weakest: formatPercent(weakest),
  }),

  challenge: {
    goal: 'Make the receiver read a run of six zeros as five.',
    hint: 'A fast clock reads a bit too many, so try a slow one, with an error below zero. How slow must it be to drift half a bit in six?',
    solution: { run: 6, error: -9, coded: false },
    check({ longest, misread: [first] }, { coded }) {
      const read = first?.samples.length ?? longest;
      return judge(`A run of ${longest} is read as ${read}.`, [
        [!coded, '8b/10b is breaking the run up, so switch it off.'],
        [coded || longest === 6, 'The run must be six bits long.'],
        [read < longest, read > longest ? 'The receiver has gained a bit, and it must miss one.' : 'No bit is missed.'],
      ]);
    },
  },
});

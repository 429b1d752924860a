import { descramble } from './codes/64b66b.ts';
import { type Bits, bitsOf } from './codes/bits.ts';
import { choice } from '../controls.ts';
import { bytesOf } from './characters.ts';

/** Data to put through the scrambler, at any length in bits. */
export const SAMPLES = {
  zeros: (bits: number): Bits => '0'.repeat(bits),
  text: (bits: number): Bits => ''.padEnd(bits, bitsOf(bytesOf('Where did the rest go? '))),
  // Whatever descrambles from silence scrambles to silence.
  unlucky: (bits: number): Bits => descramble('0'.repeat(bits)),
};

export const SAMPLE_CHOICE = choice(
  'Data',
  'zeros',
  { zeros: 'Zeros', text: 'Text', unlucky: 'Unlucky' },
  'Unlucky data is worked out to cancel the scrambler.',
);

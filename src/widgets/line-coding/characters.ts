import { InputError } from '../../sim/index.ts';
import { type Character, CONTROL, CONTROLS, nameOf } from './codes/8b10b.ts';

export const bytesOf = (text: string): number[] => [...new TextEncoder().encode(text)];

/** Pairs of hex digits and the names of control symbols, with or without spaces. */
function readHex(text: string): Character[] {
  return (text.toUpperCase().match(/K\d*\.?\d?|[\dA-F]{2}|\S/g) ?? []).map((word) => {
    const character = /^[\dA-F]{2}$/.test(word) ? parseInt(word, 16) : CONTROLS.find((one) => nameOf(one) === word);
    if (character !== undefined) return character;
    throw new InputError(`Cannot read "${word}". Use pairs of hex digits, or ${CONTROLS.map(nameOf).join(', ')}.`);
  });
}

export function readMessage(message: string, isHex = false): Character[] {
  const characters = isHex ? readHex(message) : bytesOf(message);
  if (characters.length === 0) throw new InputError('The message is empty. Type at least one byte.');
  return characters;
}

export const hexOf = (character: Character): string =>
  (character % CONTROL).toString(16).toUpperCase().padStart(2, '0');

/** As people read it: a letter if it is one, or else hex or a control symbol's name. */
export function show(character: Character): string {
  if (character >= CONTROL) return nameOf(character);
  return character >= 32 && character < 127 ? `“${String.fromCharCode(character)}”` : `0x${hexOf(character)}`;
}

export const signed = (sum: number): string => (sum < 0 ? `−${-sum}` : `+${sum}`);

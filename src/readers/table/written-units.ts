import { InputError } from '../../sim/index.ts';
import { type UnitName, UNITS, withMicroSign } from '../units.ts';

/** A unit found in a heading or after a number. */
export interface Written {
  unit: UnitName;
  doubt?: string;
  /** The text around it. */
  rest: string;
}

const RATE =
  /(?<![a-z])([kmgt]i?)?(b|bits?|bytes?)( ?\/ ?s(?:ec(?:ond)?)?|ps|[ _]?per[ _]?s(?:ec(?:ond)?)?|_s(?:ec)?|[ ·]s(?:\^?[-−]1))(?![a-z])/i;
/** Seconds stand alone. With any sign before them but a known prefix, they are some other unit. */
const TIME =
  /(?<=^|[\s([{_,:."-]|[a-z]{2}\/(?=[nµm]))(?:([nµm])[ -]?)?(?:s|se[ck]s?|seconds?|sekunden?)(?![\p{L}\d])/iu;
/** What is left of µs when a file is read in another encoding than it was saved in. */
const DAMAGED_MICRO = /(?<![a-z]{2})(?:[^ -~µ]{1,3}|\?{1,3})s(?:ecs?)?(?![\p{L}\d])/u;
/** Where a unit starts in a name such as avgMBps. */
const JOINED_RATE = /(?<=[a-z])(?=[KMG]i?[Bb](?:ps|\/s))/g;
const PREFIX_WORDS = /(?<![a-z])(?:(kilo|mega|giga|tera)|(kibi|mebi|gibi)|(nano|milli))[ -]?(?=b[iy]t|se[ck])/gi;
/** A factor before a unit: 10^6 B/s, 1e-6 s, x1000. */
const FACTOR = /10 ?(?:\^|\*|[-−]\d)|\de[-+]?\d|1,?000|[x×] ?10|thousand|million/i;
/** A lone letter or sign before a unit may be a prefix that has come loose, or one that is not known. */
const LOOSE_PREFIX = /(?:(?:^|[ ([])(?:[kmg]|[^ -~])|[([][^ ([]) ?$/i;

/** Users' text within a message, which goes to terminals and into Markdown. */
export const quoted = (text: string): string =>
  `"${text
    .slice(0, 40)
    .replaceAll('[', '(')
    .replaceAll(']', ')')
    .replace(/[^\p{L}\p{N} ()/.,_^%#\uFFFD-]/gu, '?')}"`;

/** With prefixes as symbols, and with the signs of other keyboards as plain ones. */
const inSymbols = (text: string): string =>
  withMicroSign(text.replace(/(?<=10)(?=[⁰-⁹⁻¹²³])/g, '^').replace(JOINED_RATE, ' ')).replace(
    PREFIX_WORDS,
    (word, decimal, binary) => (decimal ? word[0].toUpperCase() : binary ? `${word[0].toUpperCase()}i` : word[0]),
  );

function rateUnit([written, prefix = '', what, per]: RegExpExecArray): Omit<Written, 'rest'> {
  const [letter = '', binary = ''] = [prefix[0]?.toUpperCase(), prefix[1]?.toLowerCase()];
  // Only the case of one letter tells bits from bytes, and it means nothing where all the letters have one case.
  const caseCounts = !/[A-Z]/.test(per) && !/^[mgt]/.test(prefix);
  const isGuess = what.length === 1 && !caseCounts && !binary;
  if (isGuess && letter === 'G' && !/ps/i.test(per)) {
    throw new InputError(`"${written}" could be bits or bytes. Write Gb/s or GB/s in the table's header.`);
  }
  const bits = what.length > 1 ? /bit/i.test(what) : caseCounts ? what === 'b' : !binary && /ps/i.test(per);
  const unit = `${letter === 'K' && !binary ? 'k' : letter}${binary}${bits ? 'b' : 'B'}/s` as UnitName;
  if (!(unit in UNITS)) throw new InputError(`"${written}" is not a unit that is read. Use MB/s, MiB/s or Gb/s.`);
  return { unit, ...(isGuess && { doubt: `"${written}" could be bits or bytes, and is taken to be ${unit}.` }) };
}

/** Whether the text has a unit, even one that `unitIn` refuses. */
export const namesUnit = (text: string): boolean =>
  RATE.test(text) || /[(_[ ][µnm]s(?:ec)?\b/i.test(withMicroSign(text));

/** The unit of rate or time in a text. One that is not wholly understood comes with a doubt. */
export function unitIn(text: string): Written | undefined {
  const plain = inSymbols(text);
  const rate = RATE.exec(plain);
  const damaged = DAMAGED_MICRO.exec(plain);
  const time = TIME.exec(plain);
  const match = rate ?? time ?? damaged;
  if (!match) return undefined;
  const [before, after] = [plain.slice(0, match.index), plain.slice(match.index + match[0].length)];
  const found = rate ? rateUnit(rate) : { unit: (time ? `${time[1]?.toLowerCase() ?? ''}s` : 'µs') as UnitName };
  const isWhole = match !== damaged && !FACTOR.test(plain) && !LOOSE_PREFIX.test(before);
  const doubt = `The unit in ${quoted(text)} cannot be read, so ${found.unit} is a guess.`;
  return { ...found, ...(!isWhole && { doubt }), rest: `${before} ${after}` };
}

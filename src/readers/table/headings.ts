import { GiB, KiB, MiB } from '../../units.ts';
import type { Run } from '../reading.ts';
import { isTime, type UnitName } from '../units.ts';
import { quoted, unitIn } from './written-units.ts';

// A column is taken only on a heading that is known, since a table also holds counts, totals and whole runs' times.

export interface Meaning extends Pick<Run, 'benchmark' | 'unit' | 'basis' | 'doubt'> {
  /** A time that may be anything, so it is taken only where the table has nothing better. */
  isVague: boolean;
  /** No unit is written, so `unit` is only the usual one. */
  isBare: boolean;
}

const anyOf = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words})(?!\\p{L})`, 'iu');

const SIZE = anyOf(
  '\\p{L}*size|sizes|length|len|n?bytes?|[kmg]?i?b|[kmg]bytes?|msg|message|payload|\\p{L}*gr(?:.|oe)(?:.|ss)e|taille|tama.o',
);
const NOT_A_SIZE = anyOf(
  'total|sent|received|transferred|window|batch|comm|world|log|count|rate|elements|words|ints|floats|doubles|bits|pages',
);
const RATE = anyOf('\\p{L}*(?:bandwidth|bw)|throughput|goodput|tput|bandbreite|durchsatz|débit');
const LATENCY = anyOf('lat|laten\\p{L}+|rtt|round ?trip|one ?way|ping ?pong');
const ROUND_TRIP = anyOf('rtt|round ?trip');
const HALVED = /half|one ?way|\/ ?2\b/i;
const BOTH_WAYS = /bi ?(?:bw|band|dir)|duplex|send ?recv/i;
const COUNT = anyOf('iter\\p{L}*|rep(?:s|eats|etitions)|loops|count|total');
const NOT_A_FIGURE = anyOf(
  '(?:messages|msgs?|packets|ops) ?(?:/|per).*|m?pps|min|max|minimum|maximum|peak|std\\p{L}{0,3}|sd|sigma|dev|deviation|variance|err|errors?|jitter|p\\d+|percentile|tail|' +
    'cpu|overhead|compute|memory|memcpy|disk|' +
    'expected|theoretical|ideal|limit|target|efficiency|utili[sz]ation|ratio',
);
const WHOLE_RUN = anyOf('total|elapsed|duration|wall|runtime|interval|timestamp|start|end');
/** Words that add nothing to what a column is. */
const FILLER = new RegExp(
  anyOf('avg|average|mean|median|typical|measured|data|transfer|bit|in|per (?:message|msg)').source,
  'giu',
);

/** With a space between words, however they were joined: avgLatency, avg_latency, avg-latency. */
const wordsOf = (heading: string): string => heading.replace(/(?<=\p{Ll}{2})(?=\p{Lu})|[_-]/gu, ' ');

export function isSizeHeading(heading: string): boolean {
  const words = wordsOf(heading);
  const inBrackets = /[([](.+)[)\]]/.exec(words)?.[1] ?? 'bytes';
  const isFigure = !!unitIn(heading) || RATE.test(words) || LATENCY.test(words);
  return SIZE.test(words) && SIZE.test(inBrackets) && !NOT_A_SIZE.test(words) && !isFigure;
}

/** Whether the column counts repetitions, so that a time beside it may be that of them all. */
export const isCountHeading = (heading: string): boolean => COUNT.test(wordsOf(heading));

/** Message sizes are powers of two, so K, KB and KiB all mean 1024 here. */
export const sizeFactor = (prefix = ''): number => ({ k: KiB, m: MiB, g: GiB })[prefix.toLowerCase()] ?? 1;

export const sizeFactorOf = (heading: string): number =>
  sizeFactor(/(?<![a-z])([kmg])(?:i?b(?:ytes?)?)(?![a-z])/i.exec(wordsOf(heading))?.[1]);

/** What a column holds, if it is a rate or a message's time. A unit in its cells comes before the heading's. */
export function meaningOf(heading: string, unitInCells = ''): Meaning | undefined {
  const words = wordsOf(heading);
  if (NOT_A_FIGURE.test(words)) return undefined;
  const inHeading = unitIn(heading);
  const written = unitInCells ? unitIn(unitInCells) : inHeading;
  const name = wordsOf(inHeading?.rest ?? heading.replace(/[([].*/, ''))
    .replace(FILLER, '')
    .replace(/[^\p{L}\d]/gu, '');
  const isLatency = LATENCY.test(words);
  const isPlainTime = /^(?:t|time)$/i.test(name);
  const isRate = RATE.test(words) || /^(?:bit)?rate$|^speed$/i.test(name);
  if (!written && !inHeading && !isLatency && !isPlainTime && !isRate) return undefined;

  const usual = inHeading?.unit ?? (isRate ? 'MB/s' : 'µs');
  const unread = unitInCells || /[([/\uFFFD].*/.exec(heading)?.[0];
  const guess = `${unread ? `The unit in ${quoted(unread)} cannot be read` : 'The header names no unit'}, so ${usual} is a guess.`;
  const { unit, doubt } = written ?? { unit: usual, doubt: guess };
  const common = { isBare: !written && !unread, isVague: false, ...(doubt && { doubt }) };
  const basis = `From the column ${quoted(heading)}.`;
  if (!isTime(unit)) {
    const caution = unit === 'MB/s' ? ' If the figures came from perftest or ucx_perftest, they are really MiB/s.' : '';
    return { ...common, benchmark: BOTH_WAYS.test(words) ? 'bibandwidth' : 'bandwidth', unit, basis: basis + caution };
  }
  if (isRate || (WHOLE_RUN.test(words) && !isLatency)) return undefined;
  const isWhole = ROUND_TRIP.test(words) && !HALVED.test(words);
  const isClear = isLatency || ((isPlainTime || !name) && /^[nµ]s$/.test(unit));
  return {
    ...(!isClear && { doubt: `${quoted(heading)} is taken to be one message's time, one way, in ${unit}.` }),
    ...common,
    benchmark: 'latency',
    unit: (isWhole ? `${unit}, round trip` : unit) as UnitName,
    basis: isWhole ? basis : `${basis} The times are taken to be one way.`,
    isVague: !isLatency && !(isClear && !name),
  };
}

import type { Line } from './lines.ts';
import { withoutPrefixes } from './prefixes.ts';

// eslint-disable-next-line no-control-regex
const DECORATION = /\x1b\[[\d;]{0,20}[a-zA-Z]|[\uFEFF\u200B`]|\*\*/g;
/** Open MPI's --tag-output, which also lands in the middle of a line. */
const STREAM_TAG = /(?:\[[\w.@-]{1,80},\d{1,7}\] ?)?<std(?:out|err)>:/g;
/** Digits and marks as an East Asian keyboard types them. */
const FULL_WIDTH = /[\uFF01-\uFF5E]/g;
const ODD_SPACE = /[^\S \t]/g;
const QUOTING = /^[\s>|]+/;
/** Fixed-width exports fill a line with NULs. */
const PADDING = /(?<!\0)\0+$/;

const undecorated = (typed: string): string =>
  typed
    .replace(FULL_WIDTH, (sign) => sign.normalize('NFKC'))
    .replace(DECORATION, '')
    .replace(STREAM_TAG, ' ')
    .replace(ODD_SPACE, ' ')
    .replace(QUOTING, '')
    .replace(PADDING, '')
    .trim();

/** The lines that hold anything, as the tool printed them before mail, Markdown or a log got to them. */
export function cleanLines(text: string): Line[] {
  const typed = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ number: index + 1, spaced: undecorated(line), text: '' }));
  const lines = withoutPrefixes(typed.filter(({ spaced }) => spaced));
  for (const line of lines) line.text = line.spaced.replace(/\s+/g, ' ');
  return lines;
}

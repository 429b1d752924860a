import { promptIn } from './hosts.ts';

// Every pattern in this folder bounds its repeats or is anchored, so that time stays linear in the text's length.

export interface Line {
  /** Counted from 1 in the text as pasted. Lines of hosts that took turns are regrouped, so it may fall. */
  number: number;
  /** The host or container that a log's prefix named. */
  host?: string;
  /** Without quoting and prefixes, but with its own spacing. */
  spaced: string;
  /** The same, with one space between words. */
  text: string;
  /** `used` by a reader, or `refused` as part of an output that is known and not read. */
  fate?: 'used' | 'refused';
}

export const joined = (lines: readonly Line[]): string => lines.map((line) => line.text).join('\n');

export function mark(lines: readonly Line[], fate: Line['fate'] = 'used'): void {
  for (const line of lines) line.fate = fate;
}

export const isPrompt = (line: Pick<Line, 'text'>): boolean => !!promptIn(line);

/** At least half of its words are numbers, or it gives a rate as a benchmark would. */
export function looksLikeData({ text }: Line): boolean {
  const start = text.slice(0, 200);
  if (/\d [KMGT]?(?:bits|Bytes)\/sec|\d 10\^\dbits\/s|\d times -->|^"?\d+"?[,;]\S/.test(start)) return true;
  const words = start.split(/[ ;|"]+|,(?!\d{1,2}\b)/).filter(Boolean);
  const numbers = words.filter((word) => /^[-+]?\d[\d.,]*(?:e[-+]?\d+)?$/i.test(word)).length;
  return numbers * 2 >= words.length && numbers >= (/^"?\d/.test(start) ? 1 : 2);
}

/** Cuts a list before each item for which `startsAnother` holds. */
export function grouped<T>(items: readonly T[], startsAnother: (item: T, previous: T) => boolean): T[][] {
  const groups: T[][] = [];
  items.forEach((item, index) => {
    if (index === 0 || startsAnother(item, items[index - 1])) groups.push([]);
    groups.at(-1)!.push(item);
  });
  return groups;
}

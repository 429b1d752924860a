import type { Mark, Span, Trace } from '../sim/index.ts';

/**
 * What in a trace shows that a rank has reached a line: the start of the run, one of the rank's marks, or the start of
 * any span with these fields. For anything else, give the times in µs, worked out from the trace.
 */
export type Cue = 'start' | Mark['label'] | Partial<Span> | number[];

/** One rank's program. A line without a cue, such as a comment or a brace, is never lit. */
export interface Listing {
  title: string;
  /** Whose marks the cues mean. The default is rank 0. */
  rank?: number;
  lines: (string | [code: string, from: Cue])[];
}

function timesOf(cue: Cue, rank: number, { marks = [], spans = [] }: Partial<Trace>): number[] {
  if (Array.isArray(cue)) return cue;
  if (cue === 'start') return [0];
  if (typeof cue === 'string')
    return marks.filter((mark) => mark.rank === rank && mark.label === cue).map(({ time }) => time);
  const fields = Object.entries(cue) as [keyof Span, unknown][];
  return spans.filter((span) => fields.every(([key, value]) => span[key] === value)).map(({ start }) => start);
}

/** The index of the line that was reached last, at `moment` µs. A cue may come many times, so loops work too. */
export function runningLine({ rank = 0, lines }: Listing, trace: Partial<Trace>, moment: number): number | undefined {
  let [running, since]: [number | undefined, number] = [undefined, -Infinity];
  for (const [index, line] of lines.entries()) {
    for (const time of typeof line === 'string' ? [] : timesOf(line[1], rank, trace)) {
      // Of two lines reached at once, the earlier took no time.
      if (time <= moment && time >= since) [running, since] = [index, time];
    }
  }
  return running;
}

/** Breaks a line that is too long after a comma or a space, and indents the rest. */
export function foldLine(code: string, columns: number): string[] {
  const indent = ' '.repeat(code.search(/\S|$/) + 4);
  const rows = [''];
  for (const word of code.split(/(?<=\S )/)) {
    if (rows.at(-1) && (rows.at(-1) + word).trimEnd().length > columns) rows.push(indent);
    rows[rows.length - 1] += word;
  }
  return rows.map((row) => row.trimEnd());
}

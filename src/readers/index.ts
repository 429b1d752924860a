import { InputError } from '../sim/index.ts';
import { findRuns } from './benchmarks/index.ts';
import { netpipeApi } from './benchmarks/netpipe.ts';
import { cluesIn, holdsCommand } from './clues.ts';
import { readHardware } from './hardware/index.ts';
import { checkPasteSize, WHAT_IS_READ } from './limits.ts';
import { joined, type Line, looksLikeData } from './lines.ts';
import { type Found, Paste } from './paste.ts';
import type { Clues, Reading, Run } from './reading.ts';

export { describeHardware, describeRunFully, describeSlot } from './describe.ts';
export { checkPasteSize, MAX_PASTE_BYTES, WHAT_IS_READ } from './limits.ts';
export * from './reading.ts';
export { printedValue, type UnitName, UNITS, unitsFor, withUnit } from './units.ts';

const MOST_UNUSED = 50;

/** Each run takes its clues from the lines since the run before. One command can print several runs. */
function withClues(found: Found[], lines: Line[]): Run[] {
  let previous: { tool: Run['tool']; clues: Clues; last: number } | undefined;
  const places = new Map(lines.map(({ number }, place) => [number, place]));
  const placeOf = (line: Line): number => places.get(line.number)!;
  return found
    .sort((a, b) => placeOf(a.from[0]) - placeOf(b.from[0]))
    .map(({ from, ...run }) => {
      const [first, last] = [from[0].number, from.at(-1)!.number];
      const start = previous ? previous.last + 1 : 0;
      const above = joined(lines.slice(start, placeOf(from[0]) + 1));
      const inherited = previous?.tool === run.tool && !holdsCommand(above) ? previous.clues : {};
      const api = run.tool === 'netpipe' && netpipeApi(above);
      const clues = { ...inherited, ...(above && cluesIn(above)), ...(api && { api }) };
      previous = { tool: run.tool, clues, last: Math.max(placeOf(from.at(-1)!), previous?.last ?? 0) };
      return { ...run, clues: { ...clues, ...run.clues }, lines: [first, last] };
    });
}

function nothingRead(text: string, { unused: [first], notes }: Reading): InputError {
  const cause = text.includes('\0')
    ? 'This is not text in UTF-8, or in UTF-16 with a byte-order mark: save it as UTF-8.'
    : first
      ? `Line ${first.line}, "${first.text.slice(0, 40)}", looks like data, but is not a size and a value under a header that is read.`
      : (notes[0] ?? '');
  return new InputError(`Found no benchmark or hardware in this text. ${cause} ${WHAT_IS_READ}`.replace('  ', ' '));
}

/** Every run and the hardware in a paste. Text with nothing readable, or too much text, is an `InputError`. */
export function readPaste(text: string): Reading {
  checkPasteSize(text.length);
  if (!text.trim()) throw new InputError(`The text is empty. ${WHAT_IS_READ}`);
  checkPasteSize(new TextEncoder().encode(text).length);
  const paste = new Paste(text);
  const found = findRuns(paste);
  const unused = paste.lines.filter((line) => line.fate !== 'used' && looksLikeData(line));
  const reading = {
    runs: withClues(found, paste.lines),
    ...readHardware(paste.text),
    unused: unused.slice(0, MOST_UNUSED).map((line) => ({ line: line.number, text: line.text.slice(0, 200) })),
    unusedCount: unused.length,
  };
  if (reading.runs.length === 0 && Object.keys(reading.hardware).length === 0) throw nothingRead(text, reading);
  return reading;
}

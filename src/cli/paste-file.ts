import { createReadStream } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { checkPasteSize, type Reading, readPaste, withUnit } from '../readers/index.ts';
import { InputError } from '../sim/index.ts';

export const PASTE_OPTIONS = { run: { type: 'string' }, unit: { type: 'string' }, json: { type: 'boolean' } } as const;

/** Stops at the limit, without waiting for the rest. `-` is standard input. */
async function readWithinLimit(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      checkPasteSize((bytes += chunk.length));
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`Cannot read ${path}: ${(error as Error).message}.`);
  }
  return legacyHookDecode(Buffer.concat(chunks));
}

/** What a file holds. `--run` keeps one of its runs, and `--unit` corrects the unit of those that are kept. */
export async function readPasteFile(
  path: string | undefined,
  { run, unit }: { run?: string; unit?: string },
): Promise<Reading> {
  if (!path) throw new InputError("Name a file that holds a benchmark's output, or - for standard input.");
  const reading = readPaste(await readWithinLimit(path));
  const runs = reading.runs.filter((_, index) => run === undefined || `${index + 1}` === run);
  if (run !== undefined && runs.length === 0) {
    throw new InputError(
      `--run cannot be "${run.slice(0, 20)}". Runs count from 1, and the text has ${reading.runs.length}.`,
    );
  }
  return { ...reading, runs: unit === undefined ? runs : runs.map((one) => withUnit(one, unit)) };
}

/** What was passed over or chosen while reading. */
export function readingRemarks({ notes, unused, unusedCount }: Reading): string[] {
  if (unusedCount === 0) return notes;
  // Pasted text must not drive the terminal.
  const lines = unused.map(({ line, text }) => `  ${line}: ${text.replace(/\p{Cc}/gu, '?')}`);
  const more = unusedCount > unused.length ? [`  and ${unusedCount - unused.length} more`] : [];
  return [...notes, ['These lines looked like data and were not used:', ...lines, ...more].join('\n')];
}

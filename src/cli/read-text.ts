import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { InputError } from '../sim/index.ts';

/** `-` is standard input. */
export async function readText(path: string): Promise<string> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: Error) => {
    throw new InputError(`Cannot read ${path}: ${error.message}.`);
  });
  return legacyHookDecode(bytes);
}

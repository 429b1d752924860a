// No command overwrites a file that it did not write. Every command that writes does so through this module.

import { createHash } from 'node:crypto';
import { access, constants, lstat, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../sim/index.ts';
import { MiB } from '../units.ts';

/** Whether these bytes are as the command left them. */
export type IsOwn = (bytes: Buffer) => boolean;

/** No command writes a larger file, so none is read. */
const LARGEST = 64 * MiB;

export const digest = (bytes: Buffer | string): string => createHash('sha256').update(bytes).digest('hex');

const cannotWrite =
  (path: string) =>
  (error: Error): never => {
    throw new InputError(`Cannot write ${path}: ${error.message}.`);
  };

/** The command's earlier output, or nothing if the place is free. Anything else there is refused, and a link always is. */
export async function readOwn(path: string, isOwn: IsOwn): Promise<Buffer | undefined> {
  const found = await lstat(path).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? undefined : cannotWrite(path)(error),
  );
  if (!found) return undefined;
  const bytes = found.isFile() && found.size <= LARGEST && (await readFile(path).catch(cannotWrite(path)));
  if (bytes && isOwn(bytes)) return bytes;
  const what = found.isFile() ? 'not as this command left it' : found.isSymbolicLink() ? 'a link' : 'not a file';
  throw new InputError(`${path} exists, and is ${what}. It is kept. Move it, or choose another name.`);
}

/** Refuses at once what `writeOwn` would refuse after the work is done. */
export async function checkWritable(path: string, isOwn: IsOwn): Promise<void> {
  await access((await readOwn(path, isOwn)) ? path : dirname(path), constants.W_OK).catch(cannotWrite(path));
}

/** Looks again before it writes, since a file may have come while the command worked. */
export async function writeOwn(path: string, contents: Buffer | string, isOwn: IsOwn): Promise<void> {
  const flag = (await readOwn(path, isOwn)) ? 'w' : 'wx';
  await writeFile(path, contents, { flag }).catch(cannotWrite(path));
}

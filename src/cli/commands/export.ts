import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../../sim/index.ts';
import { type Command, readArguments } from '../command.ts';
import { checkApart, checkFolders, digest, type IsOwn, readOwn, writeOwn } from '../own-files.ts';
import { filesIn, SITE_FOLDER } from '../site-folder.ts';

/** The digest of each file that an export wrote, so that the next can tell them from the user's own. */
const RECORD = '.goodput-export.json';
const recordSchema = v.object({ version: v.literal(1), files: v.record(v.string(), v.string()) });

function parseRecord(bytes: Buffer): Record<string, string> | undefined {
  try {
    return v.parse(recordSchema, JSON.parse(`${bytes}`)).files;
  } catch {
    return undefined;
  }
}

const isRecord: IsOwn = (bytes) => !!parseRecord(bytes);

/** Writes nothing unless every file can be written. Returns how many there are. */
export async function exportFolder(source: string, target: string): Promise<number> {
  await checkApart(target, source);
  const earlier = await readOwn(join(target, RECORD), isRecord);
  const record = earlier ? parseRecord(earlier)! : {};
  const files = [];
  for (const file of await filesIn(source)) {
    const bytes = await readFile(join(source, file));
    const isOwn: IsOwn = (found) => found.equals(bytes) || digest(found) === record[file];
    await checkFolders(target, file);
    const isCurrent = (await readOwn(join(target, file), isOwn))?.equals(bytes);
    files.push({ file, bytes, isOwn, isCurrent });
  }
  for (const { file, bytes, isOwn, isCurrent } of files) {
    await mkdir(dirname(join(target, file)), { recursive: true });
    if (!isCurrent) await writeOwn(join(target, file), bytes, isOwn);
    record[file] = digest(bytes);
  }
  await writeOwn(join(target, RECORD), JSON.stringify({ version: 1, files: record }, null, 2), isRecord);
  return files.length;
}

export default {
  usage: 'export DIR',
  description: 'Writes the site into a folder, for a web server or a USB stick. It overwrites only its own files.',
  async run(args) {
    const [target] = readArguments(args, {}, 1).positionals;
    if (!target) throw new InputError('Name the folder to write: goodput export DIR.');
    const count = await exportFolder(SITE_FOLDER, target).catch((error: NodeJS.ErrnoException) => {
      throw error.syscall ? new InputError(`Cannot export to ${target}: ${error.message}.`) : error;
    });
    return `Wrote ${count} files. Open ${join(target, 'index.html')}.`;
  },
} satisfies Command;

import { InputError } from '../../sim/index.ts';
import { checkPasteSize } from '../limits.ts';
import { cleanLines } from '../clean.ts';
import { type Line, looksLikeData } from '../lines.ts';
import { tidy } from '../units.ts';
import { readTables } from './index.ts';

/** The header that bare rows lack, parted as the first of them is. */
function headerFor({ spaced }: Line): Line {
  const separator = /[\t;|]/.exec(spaced)?.[0] ?? (/, |^\S+,\S+$/.test(spaced) ? ',' : ' ');
  return { number: 0, spaced: `size${separator}value`, text: 'size value' };
}

/** One column of a table, with or without a header, as sizes in bytes and values in MB/s or µs. */
export function readPoints(text: string): [bytes: number, value: number][] {
  checkPasteSize(text.length);
  const lines = cleanLines(text).filter((line) => !/^# ?Datatype/.test(line.text));
  if (lines.length === 0) return [];
  const [run] = readTables(/^"?\d/.test(lines[0].text) ? [headerFor(lines[0]), ...lines] : lines, { forPoints: true });
  const stray = lines.find((line) => !line.fate && looksLikeData(line));
  if (stray) throw new InputError(`Line ${stray.number}, "${stray.text.slice(0, 40)}", is not a size and a value.`);
  if (!run) throw new InputError('No line holds a size and a value.');
  if (run.doubt)
    throw new InputError(`${run.doubt} Head the column "MB/s" or "latency (us)", or with another such unit.`);
  return run.rows.map(({ bytes, bytesPerSecond, seconds }) => [
    bytes!,
    tidy(seconds === undefined ? bytesPerSecond! / 1e6 : seconds * 1e6),
  ]);
}

import { linesOf, readColumns } from '../columns.ts';
import { joined, type Line, mark } from '../lines.ts';
import { type Found, lastMatch, type SectionReader } from '../paste.ts';
import { inBaseUnit } from '../units.ts';

const [OVERALL_TIME, OVERALL_RATE] = [3, 5];
const FINAL = /^Final: ?/;
const STATED_SIZE = /(?:Message\ssize:|\s-s)\s?(\d{1,12})\b/g;

/** The table has no size. Rate × time gives it to a few digits, and the command or the nearest power of two the rest. */
function sizeOf(estimate: number, stated: number): number | undefined {
  if (!(estimate >= 0.5)) return undefined;
  const near = (size: number): boolean => Math.abs(size / estimate - 1) < 0.02;
  return [stated, 2 ** Math.round(Math.log2(estimate))].find(near) ?? Math.round(estimate);
}

/** Older releases head the times "latency" in every test, so the test's name is the better witness. */
function meaningOf(around: string): Pick<Found, 'benchmark' | 'doubt'> {
  const test = lastMatch(around, /\s-t\s?\w{1,20}|Test:\s[^|\n]{1,60}/g)?.[0];
  if (test) return { benchmark: /lat/.test(test) ? 'latency' : 'bandwidth' };
  if (/overhead\s\(usec\)/.test(around)) return { benchmark: 'bandwidth' };
  if (/\bStage\b/.test(around)) return { benchmark: 'latency' };
  return { benchmark: 'bandwidth', doubt: 'The text does not name the test, which is taken to be one of bandwidth.' };
}

/** Each `Final:` row is a run. Where there is none, the last row's overall figures are. */
export const ucxPerftest: SectionReader = {
  heading: /#\siterations\s\|\s(?:typical|[\d.]{1,6}%ile)\s\|/g,
  lostHeading: (command, row) =>
    command.includes('ucx_perftest') && row.length === 8 ? '# iterations | typical |' : undefined,
  read({ before, lines }) {
    const finals = new Set<Line>();
    for (const line of lines.filter(({ text }) => /^(?:Final:|\d)/.test(text))) {
      if (FINAL.test(line.text)) finals.add(line);
      // With -N, commas group the digits.
      line.text = line.text.replace(FINAL, '').replace(/,(?=\d{3})/g, '');
    }
    const all = readColumns(lines, { whole: 1, least: 6, rising: false });
    const totals = finals.size > 0 ? all.filter(({ from }) => finals.has(from[0])) : all.slice(-1);
    mark(linesOf(all));
    const around = `${before}\n${joined(lines.slice(0, 12).filter((line) => !line.fate && !/ucx_perftest/.test(line.text)))}`;
    const meaning = meaningOf(around);
    const stated = Number(lastMatch(around, STATED_SIZE)?.[1]);
    return totals.map(({ values, from }) => {
      const bytesPerSecond = inBaseUnit(values[OVERALL_RATE], 'MiB/s');
      const seconds = inBaseUnit(values[OVERALL_TIME], 'µs');
      const bytes = sizeOf(bytesPerSecond * seconds, stated);
      const isLatency = meaning.benchmark === 'latency';
      return {
        tool: 'ucx_perftest',
        ...meaning,
        unit: isLatency ? 'µs' : 'MiB/s',
        basis: `The overall figure. ${isLatency ? 'It is half the round trip.' : "ucx_perftest's MB is 2²⁰ bytes."}`,
        clues: { api: 'library' },
        rows: [{ ...(bytes && { bytes }), bytesPerSecond, ...(isLatency && { seconds }) }],
        from,
      };
    });
  },
};

import { linesOf } from '../columns.ts';
import { grouped, type Line, mark } from '../lines.ts';
import { type Found, type Paste } from '../paste.ts';
import type { Clues } from '../reading.ts';
import { inBaseUnit, type UnitName } from '../units.ts';

interface Trial {
  bytes: number;
  bytesPerSecond: number;
  seconds: number;
  rateUnit: UnitName;
  timeUnit: UnitName;
  from: Line[];
}

const NUMBER = String.raw`(\d{1,12}(?:\.\d{1,12})?)`;
const PROGRESS = new RegExp(
  String.raw`(?<![\d.])${NUMBER}\s(bytes|[KMG]?B)\s\d{1,12}\stimes\s-->\s${NUMBER}\s([KMG])bps\sin\s${NUMBER}\s([num]?)secs?`,
  'g',
);
const SIZE_FACTORS: Record<string, number> = { bytes: 1, B: 1, KB: 1e3, MB: 1e6, GB: 1e9 };

/** Where np.out keeps each figure: in releases 3, 2 and 5. */
const FILE_LAYOUTS = [
  { pattern: /^(?<bytes>\d+) (?<rate>\d+\.\d+) (?<time>\d+\.\d{6,})$/, rateUnit: 'Mib/s', timeUnit: 's' },
  { pattern: /^(?<time>\d+\.\d{6,}) (?<rate>\d+\.\d+) \d+ (?<bytes>\d+) [\d.]+$/, rateUnit: 'Mib/s', timeUnit: 's' },
  { pattern: /^(?<bytes>\d+) (?<rate>\d+\.\d+) [\d.]+ [\d.]+ (?<time>\d+\.\d+)$/, rateUnit: 'Gb/s', timeUnit: 'µs' },
] as const;

const halfLastDigit = (printed: string): number => 0.5 * 10 ** -printed.split('.')[1].length;

/** np.out has no heading. A line is known by its own arithmetic: its rate is its size over its time. */
function trialInFile(line: Line): Trial | undefined {
  if (line.text.length > 80) return undefined;
  for (const { pattern, rateUnit, timeUnit } of FILE_LAYOUTS) {
    const { bytes, rate, time } = pattern.exec(line.text)?.groups ?? {};
    if (!bytes) continue;
    const [bytesPerSecond, seconds] = [inBaseUnit(rate, rateUnit), inBaseUnit(time, timeUnit)];
    const slack = 0.005 + halfLastDigit(rate) / Number(rate) + halfLastDigit(time) / Number(time);
    if (seconds > 0 && bytesPerSecond > 0 && Math.abs(Number(bytes) / seconds / bytesPerSecond - 1) <= slack) {
      return { bytes: Number(bytes), bytesPerSecond, seconds, rateUnit, timeUnit, from: [line] };
    }
  }
  return undefined;
}

const trialsOnScreen = (paste: Paste): Trial[] =>
  paste.find(PROGRESS).map(({ groups: [, size, sizeUnit, rate, ratePrefix, time, timePrefix], from }) => {
    // Up to release 3 sizes are in "bytes", and "Mbps" is 2^20 bits a second.
    const rateUnit = (sizeUnit === 'bytes' ? 'Mib/s' : `${ratePrefix.replace('K', 'k')}b/s`) as UnitName;
    const timeUnit = `${timePrefix.replace('u', 'µ')}s` as UnitName;
    const bytes = Math.round(Number(size) * SIZE_FACTORS[sizeUnit]);
    const [bytesPerSecond, seconds] = [inBaseUnit(rate, rateUnit), inBaseUnit(time, timeUnit)];
    return { bytes, bytesPerSecond, seconds, rateUnit, timeUnit, from };
  });

/** NetPIPE's progress lines, and its np.out. */
export function netpipe(paste: Paste): Found[] {
  // Each size is also tried three bytes lower and higher, so the smallest sizes may step back a little.
  const sweeps = (trials: Trial[]) => grouped(trials, (trial, previous) => trial.bytes < previous.bytes / 2);
  const inFile = sweeps(paste.lines.flatMap((line) => trialInFile(line) ?? [])).filter((sweep) => sweep.length > 1);
  return [...sweeps(trialsOnScreen(paste)), ...inFile].map((trials) => {
    const [{ rateUnit, timeUnit }] = trials;
    const from = linesOf(trials);
    mark(from);
    return {
      tool: 'netpipe',
      benchmark: 'latency',
      unit: timeUnit,
      basis: `NetPIPE prints half the round trip.${rateUnit === 'Mib/s' ? ' Its Mbps is 2²⁰ bits a second.' : ''}`,
      clues: {},
      rows: trials.map(({ bytes, bytesPerSecond, seconds }) => ({ bytes, bytesPerSecond, seconds })),
      from,
    };
  });
}

/** Only the program's name tells what NetPIPE ran over. */
export function netpipeApi(above: string): Clues['api'] {
  if (/\bNPtcp/.test(above)) return 'sockets';
  if (/\bNPib/.test(above)) return 'verbs';
  return /\bNP\w{0,4}mpi|\bmpirun\s/.test(above) ? 'library' : undefined;
}

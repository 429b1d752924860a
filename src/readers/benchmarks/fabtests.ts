import { linesOf } from '../columns.ts';
import { grouped, type Line, mark } from '../lines.ts';
import { type Found, lastMatch, type Paste } from '../paste.ts';
import type { Clues } from '../reading.ts';
import { sizeFactor } from '../table/headings.ts';
import { inBaseUnit } from '../units.ts';

/** A row. Its `time` column is the whole run's, and is not kept. */
interface Trial {
  /** Cut to two digits or so: 100,000,000 prints as 95m. */
  size: number;
  /** Two for a ping-pong. */
  transfersPerIteration: number;
  rate: number;
  micros: number;
  /** The text since the row before. */
  above: string;
  from: Line[];
}

const SIZE = String.raw`\d{1,15}(?:\.\d)?[kmg]?`;
const COUNT = String.raw`\d{1,10}[kmb]?`;
const FIGURE = String.raw`\d{1,12}\.\d{2,6}`;
/** Some tests put a name first, and fi_pingpong adds a count of acknowledgements. */
const ROW = String.raw`^(?:\w{0,40}[a-z_]{2}\w{0,40} )?(${SIZE}) (${COUNT}) (?:=${COUNT} )?(${SIZE})\s${FIGURE}s\s(${FIGURE})\s(${FIGURE})(?:\s\d{1,6}\.\d\d$)?`;
/** What -m prints. */
const RECORD = String.raw`xfer_size:\s(\d{1,15}),\siterations:\s(\d{1,10}),\stotal:\s(\d{1,18}),\stime:\s${FIGURE},\s(?:MB|Gb)/sec:\s(${FIGURE}),\susec/xfer:\s(${FIGURE})`;
const TRIAL = new RegExp(`${ROW}|${RECORD}`, 'gm');
const COMMAND = /\bfi_(?:[a-z]{1,12}_){0,4}(?:bw|pingpong)(?:_[a-z]{1,12})?\b(?![(:])[^\n]{0,300}/g;
const COUNT_FACTORS: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9 };

function trialsIn(paste: Paste): Trial[] {
  let end = 0;
  return paste.find(TRIAL).map(({ groups, from }) => {
    const [size, iterations, total, rate, micros] = groups.slice(1).filter(Boolean);
    const [bytes, allBytes] = [size, total].map((printed) => parseFloat(printed) * sizeFactor(printed.at(-1)));
    const count = parseFloat(iterations) * (COUNT_FACTORS[iterations.at(-1)!] ?? 1);
    const above = paste.text.slice(end, groups.index);
    end = groups.index + groups[0].length;
    const transfersPerIteration = allBytes / bytes / count;
    return { size: Math.round(bytes), transfersPerIteration, rate: Number(rate), micros: Number(micros), above, from };
  });
}

/** Rate × time restores the digits that the size lost, and the command's -S may have them all. */
function exactSize({ size, rate, micros }: Trial, bytesPerSecond: number, stated: number): number {
  const estimate = bytesPerSecond * micros * 1e-6;
  const rounding = 0.006 / rate + 0.006 / micros + 1e-4;
  const couldBe = (bytes: number): boolean => bytes >= size && bytes < 1.1 * size;
  const agrees = (bytes: number): boolean => couldBe(bytes) && Math.abs(estimate / bytes - 1) <= rounding;
  return [stated, size].find(agrees) ?? (couldBe(estimate) ? Math.round(estimate) : size);
}

function cluesOf(command: string): Clues {
  const provider = /\s-p\s?["']?([a-z]{1,20})/i.exec(command)?.[1].toLowerCase() ?? '';
  return {
    api: 'library',
    ...(/^(?:tcp|sockets|net)$/.test(provider) && { overTcp: true }),
    ...(/^(?:shm|sm)$/.test(provider) && { sameNode: true }),
    ...((provider === 'udp' || command.includes('dgram')) && { otherProtocol: true }),
    ...(/\s-D\s?(?:cuda|rocr|ze|neuron)/.test(command) && { gpu: true }),
  };
}

function runOf(trials: Trial[], command: string): Found {
  const last = trials.at(-1)!;
  const program = command.split(' ')[0];
  const isPingPong = program ? program.includes('pingpong') : Math.abs(last.transfersPerIteration - 2) < 0.3;
  // The first releases printed Gb/sec, which is 125 times less than the size over the time.
  const rateUnit = last.rate > 0 && last.rate * last.micros < 0.1 * last.size ? 'Gb/s' : 'MB/s';
  const stated = Number(/\s-S\s?(\d{1,15})\b/.exec(command)?.[1]);
  const from = linesOf(trials);
  mark(from);
  return {
    tool: 'fabtests',
    benchmark: isPingPong ? 'latency' : 'bandwidth',
    unit: isPingPong ? 'µs' : rateUnit,
    basis: `${isPingPong ? 'usec/xfer is half the round trip.' : "fabtests' rates are decimal."} The time column is the whole run's, and is not used.`,
    clues: cluesOf(command),
    rows: trials.map((trial) => {
      const bytesPerSecond = inBaseUnit(trial.rate, rateUnit);
      const bytes = exactSize(trial, bytesPerSecond, stated);
      return { bytes, bytesPerSecond, ...(isPingPong && { seconds: inBaseUnit(trial.micros, 'µs') }) };
    }),
    from,
  };
}

/** libfabric's fabtests and its fi_pingpong. Their rows are known without a heading. */
export function fabtests(paste: Paste): Found[] {
  const commandAbove = ({ above }: Trial): string => lastMatch(above, COMMAND)?.[0] ?? '';
  const sweeps = grouped(
    trialsIn(paste),
    (trial, previous) => trial.size <= previous.size || trial.above.includes('usec/xfer') || !!commandAbove(trial),
  );
  return sweeps.map((trials) => runOf(trials, commandAbove(trials[0])));
}

import { group, max, sum } from 'd3-array';
import { KiB } from '../../units.ts';
import { linesOf } from '../columns.ts';
import { type Line, mark } from '../lines.ts';
import type { Found, Paste } from '../paste.ts';
import { inBaseUnit, socketUnit, type UnitName } from '../units.ts';

interface Report {
  /** A stream's number; SUM; or FD and a number, for both directions of one socket. */
  id: string;
  /** The same for streams that go the same way. */
  direction: string;
  /** iperf3 marks its totals `sender` and `receiver`. */
  role: string;
  start: number;
  end: number;
  /** Of the times. Releases differ in this. */
  decimals: number;
  /** How many streams a SUM says that it adds up. */
  summed: number;
  bytesPerSecond: number;
  unit: UnitName;
  rest: string;
  from: Line[];
}

interface Test {
  /** The options of the command above it. */
  options: string;
  reports: Report[];
  cpuPercent?: number;
}

const NUMBER = String.raw`\d{1,15}(?:[.,]\d{1,6})?`;
const REPORT = String.raw`\[ ?(?<reversed>\*)?(?<id>(?:FD)?\d{1,5}|SUM)(?:-(?<summed>\d{1,4}))?\](?:\[(?<direction>[TR]X)-[CS]\])?\s(?<start>${NUMBER}) ?- ?(?<end>${NUMBER})\ssec\s${NUMBER}\s[KMGT]?Bytes\s(?<rate>${NUMBER})\s(?<prefix>[KMG]?)(?<kind>bits|Bytes)/sec(?<rest>[^\n[]{0,80}(?:\n(?:\d{1,9} )?(?:sender|receiver)(?=\n|$))?)`;
const CPU = String.raw`CPU\sUtilization:\s\S{1,20}\s(?<local>${NUMBER})%\s\S{1,30}\s\S{1,20}\s(?<remote>${NUMBER})%`;
const CONNECTION = String.raw`(?:\[ ?\*?(?<stream>\d{1,5})\]\slocal\s\S{1,70}\sport\s(?<port>\d{1,5}))?\sconnected\s(?:to|with)\s`;
const COMMAND = String.raw`\biperf[23]?(?:\.exe)?(?<options>(?: [^\s-]\S{0,60})? -[^\n]{1,300})`;
const LISTENING = String.raw`listening\son\s(?:TCP|UDP)\sport\s(?<listening>\d{1,5})`;
const EVENT = new RegExp([REPORT, CPU, CONNECTION, COMMAND, LISTENING].join('|'), 'g');
const DEFAULT_PORT = '5001';
/** A full packet at the usual MTU. */
export const SEGMENT_BYTES = 1448;

const numberIn = (printed: string): number => Number(printed.replace(',', '.'));

const isStream = ({ id }: Report): boolean => /^\d/.test(id);
const gap = (above: Report, below: Report): number => below.from[0].number - above.from.at(-1)!.number;
const keyOf = ({ id, direction, role }: Report): string => `${id} ${direction} ${role}`;

/** `accepted` tells the way back of iperf 2's -d, which has a connection of its own. */
function reportOf(groups: Record<string, string>, from: Line[], accepted: boolean): Report {
  const { id, reversed, direction, summed = 0, start, end, rate, prefix, kind, rest } = groups;
  const unit = socketUnit(prefix, kind === 'Bytes');
  return {
    id,
    direction: direction ?? `${accepted ? 'accepted' : ''}${reversed ?? ''}`,
    role: /sender|receiver/.exec(rest)?.[0] ?? '',
    start: numberIn(start),
    end: numberIn(end),
    decimals: end.split(/[.,]/)[1]?.length ?? 0,
    summed: Number(summed),
    bytesPerSecond: inBaseUnit(numberIn(rate), unit),
    unit,
    rest,
    from,
  };
}

/** Whether a report belongs to another test than the one before it. `latest` has that test's last of each stream. */
function startsAnother(
  report: Report,
  before: Report[],
  latest: Map<string, Report>,
  hasWordsBetween: boolean,
): boolean {
  const [previous, last] = [before.at(-2), before.at(-1)!];
  if (report.from[0].host !== last.from[0].host || (last.role && !report.role)) return true;
  if (report.start > 0) return false;
  if (report.decimals !== last.decimals && last.start === 0) return true;
  if (hasWordsBetween && last.start === 0 && (last.role || !report.role)) return true;
  // iperf3's totals come in pairs, evenly spaced.
  if (last.role === 'receiver' && previous?.role === 'sender') {
    if (report.role === 'receiver' || (!last.from[0].host && gap(last, report) > gap(previous, last))) return true;
  }
  const own = latest.get(keyOf(report));
  // A sum closes its streams, so a stream that is new after it is another test's.
  if (!own) return isStream(report) && latest.has(keyOf({ ...report, id: 'SUM' }));
  // A total covers the intervals before it. Whatever else starts at zero again is a new clock.
  return own.start > 0 ? report.end < 0.9 * own.end : !(own.end === 1 && report.end > 1 && !own.role);
}

/** A test ends at the next command or connection, or where its reports show that another has begun. */
function testsIn(paste: Paste): Test[] {
  const tests: Test[] = [{ options: '', reports: [] }];
  const latest = new Map<string, Report>();
  const accepted = new Map<string, boolean>();
  let [listening, lastEnd] = [DEFAULT_PORT, 0];
  const close = (): void => {
    if (tests.at(-1)!.reports.length > 0) tests.push({ options: '', reports: [] });
    latest.clear();
  };
  for (const { groups: match, from } of paste.find(EVENT)) {
    const groups = match.groups!;
    if (groups.id) {
      mark(from);
      if (groups.rest.includes('omitted')) continue;
      const report = reportOf(groups, from, !!accepted.get(groups.id));
      const { reports } = tests.at(-1)!;
      const hasWordsBetween = /\n[^[\n]{0,40}[a-z]{2}/i.test(paste.text.slice(lastEnd, match.index));
      if (reports.length > 0 && startsAnother(report, reports, latest, hasWordsBetween)) close();
      lastEnd = match.index + match[0].length;
      latest.set(keyOf(report), report);
      tests.at(-1)!.reports.push(report);
    } else if (groups.local) tests.at(-1)!.cpuPercent = Math.max(numberIn(groups.local), numberIn(groups.remote));
    else if (groups.listening) listening = groups.listening;
    else {
      close();
      if (groups.stream) accepted.set(groups.stream, groups.port === listening && match[0].includes('with'));
      if (groups.options) tests.at(-1)!.options = groups.options;
    }
  }
  return tests.filter(({ reports }) => reports.length > 0);
}

/** One stream's total, preferring what arrived to what was sent. */
function totalOf(reports: Report[]): Report | undefined {
  const marked = (role: string) => reports.find((report) => report.role === role && report.bytesPerSecond > 0);
  const last = reports.at(-1)!;
  return marked('receiver') ?? marked('sender') ?? (last.start === 0 ? last : undefined);
}

function meanOf(reports: Report[]): number {
  const seconds = ({ start, end }: Report): number => Math.max(0.01, end - start);
  return sum(reports, (report) => report.bytesPerSecond * seconds(report)) / sum(reports, seconds);
}

const byStream = (reports: Report[]): Report[][] => [
  ...group(reports, ({ id, direction }) => `${id} ${direction}`).values(),
];
const rateOf = (streams: Report[][]): number => sum(streams, (one) => totalOf(one)?.bytesPerSecond ?? meanOf(one));
const streamsAsked = ({ options }: Test): number =>
  Number(/ (?:-P ?|--parallel[ =])(\d{1,4})\b/.exec(options)?.[1] ?? 0);

function writeSizeOf({ options }: Test): { bytes: number } | undefined {
  const [, digits, prefix = ' '] = / (?:-l ?|--len(?:gth)?[ =])([1-9]\d{0,8})([kKmM])?\b/.exec(options) ?? [];
  return digits ? { bytes: Number(digits) * KiB ** ' km'.indexOf(prefix.toLowerCase()) } : undefined;
}

/** The reports that add up to the whole: iperf's own sums, where it gives them. iperf3 has one for each direction. */
function countedOf(reports: Report[]): Report[][] {
  return [...group(reports, ({ direction }) => /^[TR]X/.test(direction) && direction).values()].flatMap((all) => {
    const sums = ['SUM', 'FD'].map((name) => all.filter(({ id }) => id.startsWith(name)));
    return byStream(sums.find((some) => some.length > 0) ?? all);
  });
}

function goesBothWays({ reports, options }: Test, bytesPerSecond: number): boolean {
  if (reports.some(({ id }) => id.startsWith('FD'))) return true;
  const streams = reports.filter((report) => isStream(report) || report.direction);
  if (streams.length === 0) return options.includes('--full-duplex');
  // Older releases of iperf 2 sum one direction at a time, and later ones both.
  const isWhole = bytesPerSecond > 0.85 * rateOf(byStream(reports.filter(isStream)));
  return isWhole && new Set(streams.map(({ direction }) => direction)).size > 1;
}

/** Streams in one direction. A SUM shows that there were several, and not how many. */
function streamsOf(test: Test): Pick<Found, 'doubt'> & { streams?: number } {
  const directions = group(test.reports.filter(isStream), ({ direction }) => direction).values();
  const shown = max(directions, (reports) => byStream(reports).length) ?? 0;
  const [asked, total] = [streamsAsked(test), test.reports.find(({ id }) => id === 'SUM')];
  if (total) {
    const isOneSocket = shown === 1 && byStream(test.reports.filter(isStream)).length === 2;
    return { streams: asked || total.summed || (shown > 1 || isOneSocket ? shown : undefined) };
  }
  const doubt = `The command asks for ${asked} streams, and the text has ${shown} and no [SUM], so this may be only a part of the rate.`;
  return { streams: shown || undefined, ...(shown > 0 && asked > shown && { doubt }) };
}

function runOf(test: Test): Found {
  const { reports, cpuPercent } = test;
  const counted = countedOf(reports);
  const totals = counted.map(totalOf);
  const bytesPerSecond = rateOf(counted);
  const { streams, ...doubt } = streamsOf(test);
  const sent = counted.flat().filter(({ role }) => role === 'sender');
  const resent = sum(sent, ({ rest }) => Number(/^\s(\d+)\ssender/.exec(rest)?.[1] ?? 0));
  const packets = sum(sent, (report) => (report.bytesPerSecond * report.end) / SEGMENT_BYTES);
  const which = totals.every(Boolean)
    ? `The ${totals[0]!.role ? `${totals[0]!.role}'s` : 'final'} total.`
    : 'The text ends before the total, so this is the mean of the intervals.';
  return {
    tool: 'iperf',
    benchmark: goesBothWays(test, bytesPerSecond) ? 'bibandwidth' : 'stream',
    unit: (totals[0] ?? reports.at(-1)!).unit,
    basis: `${which} iperf's bits are decimal and its bytes binary.`,
    ...doubt,
    clues: {
      api: 'sockets',
      ...(streams && { streams }),
      ...(reports.some(({ rest }) => / ms /.test(rest)) && { otherProtocol: true }),
      ...(resent > 0 && packets > 0 && { retransmitted: Math.min(1, resent / packets) }),
      ...(cpuPercent && { cpuPercent }),
    },
    rows: [{ ...writeSizeOf(test), bytesPerSecond }],
    from: linesOf(reports),
  };
}

/** iperf 2 sums parallel streams, so several that go one way with no SUM are separate tests. */
function apart(test: Test): Test[] {
  const { reports } = test;
  const isOne = reports.some((one) => !isStream(one) || one.role || one.direction !== reports[0].direction);
  return isOne || streamsAsked(test) > 1 ? [test] : byStream(reports).map((own) => ({ ...test, reports: own }));
}

/** The text of iperf 2 and 3, from either end. */
export const iperf = (paste: Paste): Found[] => testsIn(paste).flatMap(apart).map(runOf);

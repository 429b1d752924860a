import { readColumns } from '../columns.ts';
import type { Line } from '../lines.ts';
import type { Found, SectionReader } from '../paste.ts';
import { rowOf, socketUnit } from '../units.ts';

const HEADING =
  /bytes\sbytes\sbytes\ssecs\.\s(?:10\^(?<power>[0369])bits|(?<prefix>[KMG]?)Bytes)\s?\/s(?:ec)?|bytes\s[bB]ytes\sbytes\sbytes\ssecs\.\sper\ssec/g;
const OWN_COLUMNS = /\s--\s(?:\S{1,60}\s){0,20}-[oOk]\b/;
const CLUES = { api: 'sockets', streams: 1 } as const;

/** With -c, a load that was not measured prints as -1.00. */
const unsigned = (line: Line): Line => Object.assign(line, { text: line.text.replace(/ -(?=1\.0)/g, ' ') });

/** Also for `-P 0`, which prints no heading. */
function lostHeading(command: string, row: number[]): string | undefined {
  if (!/\bnetperf\b/.test(command) || OWN_COLUMNS.test(command)) return undefined;
  const test = /\s-t\s?(\w{1,20})/.exec(command)?.[1].toUpperCase() ?? 'TCP_STREAM';
  if (test === 'TCP_RR' && row.length === 6) return 'bytes bytes bytes bytes secs. per sec';
  if (!/^TCP_(?:STREAM|MAERTS|SENDFILE)$/.test(test) || ![5, 9].includes(row.length)) return undefined;
  const format = /\s-f\s?([kmgKMG])\b/.exec(command)?.[1] ?? 'm';
  const power = 3 * (1 + 'kmg'.indexOf(format));
  return `bytes bytes bytes secs. ${power ? `10^${power}bits` : `${format}Bytes`}/sec`;
}

/** TCP_STREAM with its kin MAERTS and SENDFILE, and TCP_RR. Each row is a run. */
export const netperf: SectionReader = {
  heading: HEADING,
  lostHeading,
  read({ heading, before, lines }): Found[] {
    const { power, prefix } = heading.groups!;
    const clues = { ...CLUES, ...(/(?:UDP|SCTP|SDP)\s[A-Z/ ]{1,30}TEST/.test(before) && { otherProtocol: true }) };
    if (power === undefined && prefix === undefined) {
      // TCP_CRR prints the same columns, but opens a connection for each exchange.
      if (/TCP\sConnect\//.test(before)) return [];
      return readColumns(lines.map(unsigned), { whole: 4, least: 6, rising: false })
        .filter(({ values }) => values[5] > 0)
        .map(({ values, from }) => ({
          tool: 'netperf',
          benchmark: 'latency',
          unit: 'µs, round trip',
          basis: 'One second ÷ the transactions in it is a round trip, which is halved here.',
          clues,
          rows: [rowOf(values[2], 1e6 / values[5], 'µs, round trip')],
          from,
        }));
    }
    const unit = power ? socketUnit(['', 'K', 'M', 'G'][Number(power) / 3], false) : socketUnit(prefix, true);
    return readColumns(lines.map(unsigned), { whole: 3, least: 5, rising: false }).map(({ values, from }) => ({
      tool: 'netperf',
      benchmark: 'stream',
      unit,
      basis: "netperf's bits are decimal and its bytes binary.",
      clues,
      rows: [rowOf(values[2], values[4], unit)],
      from,
    }));
  },
};

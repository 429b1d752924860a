import { linesOf, readColumns, refuse } from '../columns.ts';
import { type Found, lastMatch, type SectionReader } from '../paste.ts';
import { rowOf } from '../units.ts';

const HEADING =
  /#bytes\s#iterations\s(?:BW\speak\[[^\]]{1,9}\]\sBW\saverage\[(?<rate>MB|MiB|Gb)\/sec\]|(?<spread>t_min\[usec\]\st_max\[usec\]\st_typical\[usec\])|(?<mean>t_avg\[usec\]))?/g;
const BANNER = /(?:Write|Read|Send|Atomic)[^\n]{0,40}\s(?:BW|Latency)\sTest/g;
const COMMAND = /\bib_[a-z]{4,6}_(?:bw|lat)\b[^\n]{0,300}/g;

type Meaning = Pick<Found, 'benchmark' | 'unit' | 'basis' | 'doubt'>;

function bandwidthMeaning(printed: string, test: string): Meaning {
  const benchmark = /Bidirectional|\s-[aFR]{0,3}b[aFR]{0,3}\b/i.test(test) ? 'bibandwidth' : 'bandwidth';
  if (printed === 'Gb') return { benchmark, unit: 'Gb/s', basis: 'The average, not the peak, in 10⁹ bits.' };
  return { benchmark, unit: 'MiB/s', basis: "The average, not the peak. perftest's MB is 2²⁰ bytes." };
}

function latencyMeaning(column: string, test: string): Meaning {
  const benchmark = 'latency';
  if (/read|atomic/i.test(test.split(' ')[0])) {
    const basis = `The ${column} time. Read and atomic tests print the whole round trip, which is halved here.`;
    return { benchmark, unit: 'µs, round trip', basis };
  }
  const basis = `The ${column} time. Write and send tests print half the round trip.`;
  const doubt = 'The text does not name the test. If it was ib_read_lat, the times are whole round trips.';
  return { benchmark, unit: 'µs', basis, ...(!test && { doubt }) };
}

/** The last column, in millions of messages a second, shows the unit of the rate better than a flag that may be cut. */
function rateUnitOf(command: string, [bytes, , , rate, messages]: number[]): string {
  const inGigabits = messages > 0 && rate > 0 ? rate < 0.1 * messages * bytes : /--report.gbits/.test(command);
  return inGigabits ? 'Gb' : 'MB';
}

function lostHeading(command: string, row: number[]): string | undefined {
  const test = /\bib_[a-z]{4,6}_(bw|lat)\b/.exec(command)?.[1];
  if (!test || row.length < 4) return undefined;
  if (test === 'bw') return `#bytes #iterations BW peak[MB/sec] BW average[${rateUnitOf(command, row)}/sec]`;
  return `#bytes #iterations ${row.length > 4 ? 't_min[usec] t_max[usec] t_typical[usec]' : 't_avg[usec]'}`;
}

/** ib_write_bw, ib_read_lat and their kin. */
export const perftest: SectionReader = {
  heading: HEADING,
  lostHeading,
  read({ heading, before, lines }) {
    const { rate, spread, mean } = heading.groups!;
    const layout = { whole: 2, least: rate ? 4 : spread ? 5 : 3 };
    if (!rate && !spread && !mean) return refuse(lines, layout);
    const cells = readColumns(lines, layout);
    if (cells.length === 0) return [];
    const test = (lastMatch(before, BANNER) ?? lastMatch(before, COMMAND))?.[0] ?? '';
    const meaning = rate ? bandwidthMeaning(rate, test) : latencyMeaning(spread ? 'typical' : 'average', test);
    return [
      {
        tool: 'perftest',
        ...meaning,
        clues: { api: 'verbs' },
        rows: cells.map(({ values }) => rowOf(values[0], values[layout.least - 1], meaning.unit)),
        from: linesOf(cells),
      },
    ];
  },
};

import { MOST_RUNS } from '../../analysis/explain/index.ts';
import { type Clues, type Figures, type Hardware, RUN_KINDS, type Run, TOOLS } from '../../readers/index.ts';
import { isTime, printedValue, rowOf, type UnitName, UNITS } from '../../readers/units.ts';
import { type Field, InputError, lookUp, parseValue, SETTINGS } from '../../sim/index.ts';
import { choice, flag, number } from '../../sim/settings/fields.ts';
import { type LinkFormat, readVersion } from '../../widgets/link-format.ts';

// The figures as text: `v=1&pcie.lanes=8&1.tool=osu&1.sizes=1_2&1.values=4.85_9.74`. A key that starts with a number
// belongs to that run. Every value is a number or one of a few words, so a link has no room for a host's name.

const FORMAT: LinkFormat = { version: 1, subject: 'It' };
export const MOST_ROWS = 200;

const amount = (most: number): Field => number('', '', 0, [0, most, 0.01], '');
const count = (most: number): Field => number('', '', 1, [1, most], '');
const word = (...words: string[]): Field =>
  choice('', words[0], Object.fromEntries(words.map((one) => [one, one])), '');
const FLAG = flag('', false, '');

const HARDWARE: Record<keyof Hardware, Field> = {
  'pcie.gen': count(6),
  'pcie.lanes': count(99),
  'pcie.capableGen': count(6),
  'pcie.capableLanes': count(99),
  'pcie.maxPayload': count(9999),
  'pcie.maxReadRequest': count(9999),
  'bus.type': word('pcix'),
  'link.layer': word('infiniband', 'ethernet'),
  'link.nominalGbps': amount(1e7),
  'link.mtu': count(9999),
  'link.width': count(99),
  'link.type': SETTINGS['link.type'],
  'link.rdma': FLAG,
  'link.activePorts': count(1e6),
  'link.oneAdapter': FLAG,
};

const CLUES: Record<keyof Clues, Field> = {
  api: word('library', 'verbs', 'sockets'),
  sameNode: FLAG,
  gpu: FLAG,
  otherProtocol: FLAG,
  overTcp: FLAG,
  noRegistrationCache: FLAG,
  rails: count(200),
  streams: amount(1e18),
  cpuPercent: amount(1e18),
  retransmitted: amount(1),
};

const FIGURE = amount(1e18);

function runEntries({ tool, benchmark, unit, doubt, clues, rows }: Run): [string, unknown][] {
  return Object.entries({
    tool,
    benchmark,
    unit,
    doubt: doubt && true,
    ...clues,
    sizes: rows.map(({ bytes }) => bytes).join('_'),
    values: rows.map((row) => printedValue(row, unit)).join('_'),
  });
}

export function writeLink({ runs, hardware }: Figures): string {
  const entries = [
    ...Object.entries({ v: FORMAT.version, ...hardware }),
    ...runs.flatMap((run, index) => runEntries(run).map(([key, value]) => [`${index + 1}.${key}`, value])),
  ];
  return `${new URLSearchParams(entries.filter(([, value]) => value !== undefined).map((entry) => entry.map(String)))}`;
}

const readFields = (fields: Record<string, Field>, given: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(given).map(([key, value]) => [key, parseValue(key, lookUp('key', fields, key), value)]),
  );

function readRun({
  tool = '',
  benchmark = '',
  unit = '',
  doubt,
  sizes = '',
  values = '',
  ...clues
}: Record<string, string>): Run {
  lookUp('tool', TOOLS, tool);
  lookUp('benchmark', RUN_KINDS, benchmark);
  lookUp('unit', UNITS, unit);
  if (isTime(unit as UnitName) !== (benchmark === 'latency'))
    throw new InputError(`A ${benchmark} run cannot be in ${unit}.`);
  const [bytes, figures] = [sizes.split('_'), values.split('_')];
  if (bytes.length !== figures.length || figures.length > MOST_ROWS) {
    throw new InputError(
      `A run needs as many sizes as values, and at most ${MOST_ROWS}. The link may have been cut short.`,
    );
  }
  const sizeOf = (given: string) => (given ? Math.round(parseValue('A size', FIGURE, given) as number) : undefined);
  return {
    ...({ tool, benchmark, unit } as Pick<Run, 'tool' | 'benchmark' | 'unit'>),
    ...(doubt && { doubt: `The text did not settle the unit, so ${unit} is a guess.` }),
    clues: readFields(CLUES, clues),
    rows: figures.map((value, row) =>
      rowOf(sizeOf(bytes[row]), parseValue('A value', FIGURE, value) as number, unit as UnitName),
    ),
  };
}

/** A link with any fault is refused whole, since a diagnosis from part of the figures could be wrong. */
export function readLink(text: string): Figures {
  const { v = '', ...given } = Object.fromEntries(new URLSearchParams(text));
  readVersion(FORMAT, v);
  const hardware: Record<string, string> = Object.create(null);
  const runs: Record<string, string>[] = [];
  for (const [key, value] of Object.entries(given)) {
    const [, place, name] = /^(\d+)\.(.*)$/.exec(key) ?? [];
    const isRun = Number(place) >= 1 && Number(place) <= MOST_RUNS;
    if (isRun) (runs[Number(place) - 1] ??= {})[name] = value;
    else hardware[key] = value;
  }
  return { hardware: readFields(HARDWARE, hardware), runs: runs.filter(Boolean).map(readRun) };
}

import { GiB, KiB, MiB } from '../../units.ts';
import { linesOf } from '../columns.ts';
import { grouped, type Line, mark } from '../lines.ts';
import { type Found, type Paste } from '../paste.ts';
import type { Row } from '../reading.ts';
import { rowOf, type UnitName, UNITS } from '../units.ts';

interface Test {
  name: string;
  unit: UnitName;
  row: Row;
  from: Line[];
}

const TEST = /\b([a-z]{2,4}_[a-z_]{0,16}(?:bw|lat)):((?:\s[a-z_]{2,24}\s=\s[^\n=]{1,40}(?=\n|$)){1,60})/g;
const SIZE_FACTORS: Record<string, number> = { bytes: 1, KB: 1e3, MB: 1e6, GB: 1e9, KiB, MiB, GiB };
const PLAIN_UNITS: Record<string, string> = { 'bytes/sec': 'B/s', 'bits/sec': 'b/s', us: 'µs', sec: 's' };

function field(names: string, fields: string): [value: number, unit: string] | undefined {
  const [, value, unit] =
    new RegExp(String.raw`\s(?:${names})\s=\s(\d[\d,]{0,20}(?:\.\d{1,9})?) (\S+)`).exec(fields) ?? [];
  return value ? [Number(value.replaceAll(',', '')), unit] : undefined;
}

function testOf(name: string, fields: string, from: Line[]): Test | undefined {
  const [value, printed] = field(name.endsWith('lat') ? 'latency' : 'bw|recv_bw', fields) ?? [];
  if (!value || !printed) return undefined;
  // Gb/sec and GB/sec differ only in case.
  const plain = Object.hasOwn(PLAIN_UNITS, printed)
    ? PLAIN_UNITS[printed]
    : printed.replace(/^K/, 'k').replace('/sec', '/s');
  // A read is answered by the adapter, so there is one message to a round trip where the others count two.
  const unit = (name.endsWith('read_lat') ? `${plain}, round trip` : plain) as UnitName;
  if (!Object.hasOwn(UNITS, unit) || name.endsWith('bw') !== unit.endsWith('/s')) return undefined;
  const [size, sizeUnit = ''] = field('msg_size', fields) ?? [];
  const bytes = Object.hasOwn(SIZE_FACTORS, sizeUnit) ? Math.round(size! * SIZE_FACTORS[sizeUnit]) : undefined;
  return { name, unit, row: rowOf(bytes, value, unit), from };
}

function benchmarkOf(name: string, overSockets: boolean): Found['benchmark'] {
  if (name.endsWith('lat')) return 'latency';
  return name.endsWith('bi_bw') ? 'bibandwidth' : overSockets ? 'stream' : 'bandwidth';
}

function basisOf({ name, unit }: Test): string {
  if (name.endsWith('bw')) return `${name}. qperf's units are decimal: GB is bytes and Gb is bits.`;
  return `${name}, which prints ${unit.endsWith('trip') ? 'the whole round trip, halved here' : 'half the round trip'}.`;
}

/** Each test is a run. A loop over msg_size is one run with a row for each size. */
export function qperf(paste: Paste): Found[] {
  const tests = paste.find(TEST).flatMap(({ groups, from }) => testOf(groups[1], groups[2], from) ?? []);
  const sweeps = grouped(tests, (test, last) => test.name !== last.name || !(test.row.bytes! > last.row.bytes!));
  return sweeps.map((sweep) => {
    const last = sweep.at(-1)!;
    const overSockets = !/^(?:x?rc|uc|ud)_/.test(last.name);
    const from = linesOf(sweep);
    mark(from);
    return {
      tool: 'qperf',
      benchmark: benchmarkOf(last.name, overSockets),
      unit: last.unit,
      basis: basisOf(last),
      clues: {
        ...(overSockets ? { api: 'sockets', streams: 1 } : { api: 'verbs' }),
        ...(!/^(?:tcp|x?rc|uc)_/.test(last.name) && { otherProtocol: true }),
      },
      rows: sweep.map(({ row }) => row),
      from,
    };
  });
}

import { describe, expect, test } from 'vitest';
import { readPaste, withUnit } from '../../src/readers/index.ts';
import { readPoints } from '../../src/readers/points.ts';

const table = (header, separator = ',') => [header, `8${separator}1.5`, `1024${separator}2.5`].join('\n');
const only = (text) => {
  const { runs } = readPaste(text);
  expect(runs).toHaveLength(1);
  return runs[0];
};

describe('microseconds', () => {
  const SPELLINGS = [
    ...['µs', 'μs', 'us', 'US', 'ΜS', 'µS', 'usec', 'usecs', 'uSec', 'µsec', 'µ s', 'u sec', 'mus', '㎲', '𝜇s'],
    ...['microseconds', 'micro seconds', 'micro-seconds', 'microsec', 'Mikrosekunden', '&micro;s', '&#181;s'],
    ...['$\\mu$s', '\\mu s', 'Âµs', 'Î¼s', '┬╡s'],
  ];
  test.each(SPELLINGS)('%s is read', (unit) => {
    for (const name of [`latency (${unit})`, `Latency [${unit}]`, `lat_${unit}`, `time in ${unit}`, unit]) {
      const { rows, doubt } = only(table(`size,${name}`));
      expect([rows[0].seconds, doubt], name).toEqual([1.5e-6, undefined]);
    }
    expect(withUnit(only(table('size,latency (ms)')), unit.replace(/S/, 's')).rows[0].seconds).toBe(1.5e-6);
  });

  // The micro sign's bytes in Windows-1252, DOS, Shift JIS, GBK and Big5, and as ASCII replaces it.
  test.each([[[0xb5]], [[0xe6]], [[0x83, 0xca]], [[0xa6, 0xcc]], [[0xa3, 0x67]], [[0x3f]]])(
    '%j is asked about',
    (bytes) => {
      const micro = new TextDecoder().decode(Uint8Array.from(bytes));
      for (const text of [
        table(`size,latency (${micro}s)`),
        table(`size latency(${micro}s)`, ' '),
        table(`size,latency_${micro}s`),
      ]) {
        const { rows, doubt } = only(text);
        expect([rows[0].seconds, doubt], text).toEqual([1.5e-6, expect.stringMatching(/is a guess/)]);
        expect(() => readPoints(text, 'latency')).toThrow(/is a guess/);
      }
    },
  );

  test('a damaged unit in the cells is asked about too', () => {
    expect(only('size,latency\n8,1.5 \uFFFDs\n16,2.5 \uFFFDs')).toMatchObject({
      unit: 'µs',
      doubt: expect.any(String),
    });
  });

  test('seconds that no network takes are asked about, and others are not', () => {
    expect(only(table('size,latency (s)')).doubt).toMatch(/1.5 s is very long/);
    expect(only('size,latency (s)\n8,1.5e-6')).not.toHaveProperty('doubt');
  });
});

describe('headings', () => {
  test.each([
    ['Message Size (bytes),Bandwidth (MB/s)', { bytes: 8, bytesPerSecond: 1.5e6 }],
    ['msgSize,avgBwMBps', { bytes: 8, bytesPerSecond: 1.5e6 }],
    ['size_kb,throughput_Gbit_s', { bytes: 8192, bytesPerSecond: 1.5e9 / 8 }],
    ['sizeKB,MiB/s', { bytes: 8192, bytesPerSecond: 1.5 * 2 ** 20 }],
    ['bytes,after the upgrade (GB/s)', { bytes: 8, bytesPerSecond: 1.5e9 }],
    ['size,megabytes per second', { bytes: 8, bytesPerSecond: 1.5e6 }],
    ['size,rate (Giga bits / s)', { bytes: 8, bytesPerSecond: 1.5e9 / 8 }],
    ['Größe,Latenz (µs)', { bytes: 8, seconds: 1.5e-6 }],
    ['size,latency (milli seconds)', { bytes: 8, seconds: 1.5e-3 }],
    ['bytes,end-to-end latency (us)', { bytes: 8, seconds: 1.5e-6 }],
    ['bytes,total_bw_MBps', { bytes: 8, bytesPerSecond: 1.5e6 }],
    ['size,latency/ns', { bytes: 8, seconds: 1.5e-9 }],
    ['size,round-trip time (us)', { bytes: 8, seconds: 0.75e-6 }],
    ['size,half round trip (us)', { bytes: 8, seconds: 1.5e-6 }],
    ['size,RTT/2 (us)', { bytes: 8, seconds: 1.5e-6 }],
  ])('%s is known', (header, row) => {
    const { rows, doubt } = only(table(header));
    expect([rows[0], doubt]).toEqual([row, undefined]);
  });

  test.each([
    ...[
      'latency (cycles)',
      'latency (ps)',
      'latency (10^-6 s)',
      'latency (10⁻⁶ s)',
      'latency',
      'time (s)',
      'mine (us)',
    ],
    ...[
      'bandwidth (Mo/s)',
      'bandwidth (MB/h)',
      'bandwidth (10^6 B/s)',
      'bandwidth (M B/s)',
      'bw (x1000 MB/s)',
      'speed',
    ],
  ])('%s is asked about', (name) => expect(only(table(`size,${name}`)).doubt).toEqual(expect.any(String)));

  test.each([
    ...['count', 'value', 'output', 'iterations', 'error rate', 'msg rate', 'messages/s', 'speedup', 'platform'],
    ...[
      'elapsed (s)',
      'total time (ms)',
      'jitter (us)',
      'cpu time (us)',
      'memory bandwidth (GB/s)',
      'bandwidth (stddev)',
    ],
  ])('%s is not a figure', (name) => {
    expect(() => readPaste(table(`size,${name}`))).toThrow(/Line 2.*under a header that is read/);
  });

  test.each(['threads', 'nodes', 'time (s)', 'total bytes', 'window size', 'size (doubles)', 'log2 size'])(
    '%s is not a size',
    (name) => expect(() => readPaste(table(`${name},MB/s`))).toThrow(/Line 2/),
  );

  test("a whole run's time is not a latency, and what was left out is named", () => {
    const run = only('bytes iters time MB/s\n65536 1000 0.01s 6553.6\n1048576 1000 0.10s 10485.8');
    expect([run.rows[1].bytesPerSecond, run.basis]).toEqual([10485.8e6, expect.stringContaining('"iters", "time"')]);
    expect(() => readPaste('size,iterations,time (s)\n8,1000,0.002')).toThrow(/Line 2/);
  });

  test("a cell's own unit comes before the heading's", () => {
    expect(only('size,latency (us)\n8,1.5 ms\n16,2.5 ms').rows[0].seconds).toBe(1.5e-3);
    expect(only('size,MB/s\n8,1.5k\n16,2.5k').doubt).toMatch(/cannot be read/);
  });

  test('a gap in one of several columns is counted', () => {
    const { runs } = readPaste('size,latency (us),MB/s\n8,1.5,n/a\n16,2.5,6.4');
    expect(runs.map(({ basis }) => basis.includes('1 of its 2 rows could not be read'))).toEqual([false, true]);
  });

  test('a heading stays text in what is said of it', () => {
    expect(only(table('size,latency [<b>\x07](x)')).doubt).not.toMatch(/[<>[\p{Cc}]/u);
  });

  test("a widget's points need no name or unit", () => {
    for (const header of ['size,ours', 'size,latency', 'size,time', 'n,MB/s'])
      expect(readPoints(table(header), 'bandwidth')[0].points[0]).toEqual([8, 1.5]);
  });
});

import { expect, test } from 'vitest';
import { readQuantity } from '../src/quantity.ts';
import { formatValue, MESSAGE_SIZE, parseValue, SETTINGS } from '../src/sim/index.ts';

test.each([
  ['20 usec', 'µs', 20],
  ['2000 ns', 'µs', 2],
  ['0.02 MS', 'µs', 20],
  ['3 μs', 'ns', 3000],
  ['1.5 microseconds', 'µs', 1.5],
  ['13.5 Gbps', 'Gb/s', 13.5],
  ['13,5 gbps', 'MB/s', 1687.5],
  ['420 MB/sec', 'MB/s', 420],
  ['420 mb/s', 'MB/s', 420],
  ['800 Mb/s', 'MB/s', 100],
  ['1 GBps', 'Gb/s', 8],
  ['1 GB/s', 'Gb/s', 8],
  ['10 Gbit/s', 'MB/s', 1250],
  ['2 gigabytes per second', 'MB/s', 2000],
  ['1 MiB/s', 'MB/s', 1.048576],
  ['1,250\u00a0MB/s', 'GB/s', 1.25],
  ['1024 bytes', 'KiB', 1],
  ['65 536', 'B', 65536],
  ['1,048,576 B', 'MiB', 1],
  ['0,125 KiB', 'B', 128],
  ['64k', 'B', 65536],
  ['1 KB', 'B', 1000],
  ['80 bits', 'B', 10],
  ['1e3', 'B', 1000],
  ['0.133 GHz', 'MHz', 133],
  ['75 per cent', '%', 75],
  ['2x', '×', 2],
  ['1 packet', 'packets', 1],
])('%s is read in %s', (typed, unit, amount) => expect(readQuantity(typed, { unit })).toBe(amount));

test.each([
  ['', 'µs'],
  ['fast', 'µs'],
  ['20 MB/s', 'µs'],
  ['20 MB', 'MB/s'],
  ['8 gb/s', 'MB/s'],
  ['x4', 'µs'],
  ['4k', ''],
  ['2 million', ''],
  ['1.2.3', ''],
  ['1,2,3', ''],
  ['3 to 4', ''],
])('"%s" is no amount of "%s"', (typed, unit) => expect(readQuantity(typed, { unit })).toBeNaN());

test.each([
  ['pcie.gen', 'gen3', 3],
  ['pcie.gen', 'PCIe Gen 4.0', 4],
  ['pcie.lanes', 'x4', 4],
  ['pcie.lanes', '16 lanes', 16],
  ['link.width', '4X', 4],
  ['link.mtu', '1024 bytes', 1024],
  ['link.mtu', '1 KB', 1024],
  ['adapter.translationEntries', '192 entries', 192],
  ['adapter.dmaRate', '8 Gbps', 1000],
  ['nodes', '1 node', 1],
])('%s takes %s', (key, typed, value) => expect(parseValue(key, SETTINGS[key], typed)).toBe(value));

test('a KB is 1,000 bytes where any size will do, and only a converted size is rounded', () => {
  expect(['1 KB', '1.1 KiB'].map((typed) => parseValue('Size', MESSAGE_SIZE, typed))).toEqual([1000, 1126]);
  expect(() => parseValue('Size', MESSAGE_SIZE, '1000.5')).toThrow('Size cannot be "1000.5"');
});

test('a unit of the wrong kind is refused with the right ones', () => {
  expect(() => parseValue('Latency', SETTINGS['link.latency'], '3 MB')).toThrow(/^Latency .*"3 MB".*ns, µs, ms or s/);
});

test('every setting reads back the value that it shows', () => {
  for (const [key, field] of Object.entries(SETTINGS).filter(([, { kind }]) => kind === 'number')) {
    expect(parseValue(key, field, formatValue(field, field.default)), key).toBeCloseTo(field.default, 2);
  }
});

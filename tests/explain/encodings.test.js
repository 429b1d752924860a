import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { goodput } from '../../src/cli/goodput.ts';
import { fixture } from './fixtures.js';

const folder = mkdtempSync(join(tmpdir(), 'goodput-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(bytes) {
  const path = join(folder, 'saved.txt');
  writeFileSync(path, bytes);
  return path;
}

const TABLE = 'size,latency (µs)\r\n8,1.5\r\n';
const firstRun = async (bytes) => JSON.parse(await goodput(['read', saved(bytes), '--json'])).runs[0];

describe.each([
  ['UTF-8', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('%s with a byte-order mark', (_, encode) => {
  test('is read as a paste', async () => {
    const { rows, doubt } = await firstRun(encode(TABLE));
    expect([rows, doubt]).toEqual([[{ bytes: 8, seconds: 1.5e-6 }], undefined]);
  });

  test('is read as a machine file', async () => {
    const latencyOn = (path) => goodput(['run', 'latency', '--machine', path, '--sizes', '8']);
    const path = saved(encode(fixture('machine-v1.json')));
    expect(await latencyOn(path)).toBe(await latencyOn('tests/fixtures/machine-v1.json'));
  });
});

test("Excel's Western micro sign is asked about", async () => {
  expect(await firstRun(Buffer.from(TABLE, 'latin1'))).toMatchObject({
    unit: 'µs',
    doubt: expect.stringContaining('cannot be read'),
  });
});

test('UTF-16 with no mark is refused by name', async () => {
  await expect(firstRun(Buffer.from(TABLE, 'utf16le'))).rejects.toThrow(/UTF-16 with a byte-order mark/);
});

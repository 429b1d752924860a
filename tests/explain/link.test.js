import { expect, test } from 'vitest';
import { explain, readPaste } from '../../src/index.ts';
import { asReading, corrected, joined, keysOf } from '../../src/tools/explain/draft.ts';
import { readLink, writeLink } from '../../src/tools/explain/link.ts';
import { fixture, FIXTURES } from './fixtures.js';
import { ibstat, iperf, lspci, mpstat, plateau } from './pastes.js';

const [X16, X8] = ['8GT/s, Width x16', '8GT/s, Width x8'];

test.each(FIXTURES)("a link keeps the figures of %s, and no host's name", (name) => {
  const reading = readPaste(fixture(name));
  const link = writeLink(reading);
  const { runs, hardware, devices } = readLink(link).figures;
  expect([hardware, devices]).toEqual([reading.hardware, reading.devices]);
  expect(reading.runs).toMatchObject(runs);
  expect(runs.map(({ clues }) => clues)).toEqual(reading.runs.map(({ clues }) => clues));
  expect(link).not.toMatch(/node1|127\.0|192\.0/);
});

test('a link keeps the run on show, and what its owner said of the link and the device', () => {
  const reading = readPaste(`${plateau(12100)}${iperf(20)}${ibstat(100)}`);
  const runs = reading.runs.with(1, { ...reading.runs[1], devices: ['mlx5_0'] });
  const { figures, shown } = readLink(writeLink({ ...reading, runs, link: 'edr' }, 1));
  expect([shown, figures.link, figures.runs[1].devices]).toEqual([1, 'edr', ['mlx5_0']]);
});

test("a cluster's link is short, and keeps its one narrow slot", () => {
  const hosts = Array.from({ length: 200 }, (_, node) => `n${node}$ lspci\n${lspci(X16, node === 150 ? X8 : X16)}`);
  const link = writeLink(readPaste([plateau(6700), ibstat(100), ...hosts].join('\n')));
  expect(link.length).toBeLessThan(1500);
  expect(explain(readLink(link).figures).used).toContain('host 151');
});

test('a link that is cut anywhere before its last key is refused', () => {
  const link = writeLink(readPaste(`${iperf(55)}${ibstat(100)}`));
  for (let length = 1; length < link.lastIndexOf('='); length++)
    expect(() => readLink(link.slice(0, length))).toThrow();
});

test('a link that version 1 wrote opens whole', () => {
  const { runs, hardware } = readLink(fixture('explain-link-v1.txt').trim()).figures;
  expect(hardware).toMatchObject({ 'link.layer': 'infiniband', 'link.nominalGbps': 100 });
  expect(runs).toMatchObject([{ tool: 'osu', benchmark: 'bandwidth', clues: { api: 'library' } }]);
  expect(runs[0].rows.at(-1)).toEqual({ bytes: 1048576, bytesPerSecond: 12090.66e6 });
});

test.each([
  ['v=3', /format "3"/],
  ['v=1&pcie.lanes=many', /pcie.lanes cannot be "many"/],
  ['v=1&__proto__=1', /Unknown key/],
  ['v=1&1.tool=osu&1.benchmark=latency&1.unit=MB/s', /cannot be in MB\/s/],
  ['v=1&1.tool=osu&1.benchmark=latency&1.unit=ms&1.sizes=1_2&1.values=3', /cut short/],
  ['v=2&d1.kind=port&d1.host=1&d1.name=[a](b)&end=1', /name cannot be/],
])('%s is refused', (link, message) => expect(() => readLink(link)).toThrow(message));

test('the output that a shared report asks for adds to it', () => {
  const after = (first, added) =>
    explain(joined(asReading(readLink(writeLink(readPaste(first))).figures), readPaste(added))).verdict;
  expect(after(plateau(6700) + ibstat(100), lspci(X16, X8))).toBe('limited');
  expect(after(iperf(28) + ibstat(100), mpstat(90, 1))).toBe('limited');
});

test('a correction stays with its run when another is typed above it', () => {
  const additions = { [keysOf(readPaste(plateau(97)).runs)[0]]: { unit: 'Gb/s', link: 'edr' } };
  const { runs, link } = corrected(readPaste(`${iperf(20)}${plateau(97)}`), additions);
  expect([runs.map(({ rows }) => rows[0].bytesPerSecond), link]).toEqual([[2.5e9, 12.125e9], 'edr']);
});

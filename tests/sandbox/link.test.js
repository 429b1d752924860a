import { expect, test } from 'vitest';
import { readMachineFile } from '../../src/catalog/index.ts';
import { withTitle } from '../../src/tools/sandbox/edits.ts';
import { EXAMPLES } from '../../src/tools/sandbox/examples.ts';
import { readLink, sandboxLink, writeLink } from '../../src/tools/sandbox/link.ts';
import { START } from '../../src/tools/sandbox/experiment.ts';
import { LINK, MACHINE_TEXT } from './stored.js';

test('a version 1 link opens as it was saved', () => {
  expect(readLink(LINK)).toEqual({
    problems: [],
    experiment: {
      specs: [
        { benchmark: 'bandwidth', machine: 'ddr', changes: { 'link.width': 1, 'mpi.registrationCache': false } },
        { benchmark: 'bibandwidth', machine: readMachineFile(MACHINE_TEXT), changes: { 'link.latency': 1.25 } },
      ],
      selected: 1,
      size: 262144,
      sweep: 'benchmark.window',
      at: 16,
      from: 2,
      to: 64,
      measure: 'messagesPerSecond',
      zoom: 8,
      pan: 12.5,
    },
  });
});

test('a link restores the whole state', () => {
  for (const experiment of [
    START,
    withTitle(START, 'Rack 7 & a=b'),
    readLink(LINK).experiment,
    ...Object.values(EXAMPLES),
  ]) {
    expect(readLink(writeLink(experiment))).toEqual({ experiment, problems: [] });
  }
});

test('another page can open the sandbox on its own scenarios', () => {
  const [path, text] = sandboxLink({ benchmark: 'latency', machine: 'edr' }, 8).split('#');
  expect(path).toBe('sandbox/index.html');
  expect(readLink(text).experiment).toMatchObject({ size: 8, measure: 'seconds', specs: [{ machine: 'edr' }] });
});

test.each([
  ['v=7', /format "7"/],
  ['e.machine=ddr', /"e.machine"/],
  ['a.machine=constructor', /machine "constructor"/],
  ['a.benchmark=fly', /benchmark "fly"/],
  ['a.pcie.lanes=3', /pcie.lanes cannot be "3"/],
  ['a.file={', /link's machine.*JSON/],
  ['size=huge', /size cannot be "huge"/],
  ['sweep=colour', /sweep cannot be "colour"/],
  ['selected=d', /scenario "d"/],
])('%s is reported, and the rest of the link applies', (fault, message) => {
  const { experiment, problems } = readLink(`${fault}&a.pcie.gen=3`);
  expect(problems).toEqual([expect.stringMatching(message)]);
  expect(experiment).toEqual({ ...START, specs: [{ ...START.specs[0], changes: { 'pcie.gen': 3 } }] });
});

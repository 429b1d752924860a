import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readHash, writeHash } from '../src/site/hash.ts';
import { defineFigure } from '../src/widgets/figure.ts';
import { FIGURES } from '../src/widgets/figures.ts';
import { controlFor, defaultValues, readState, shownKeys, usableKeys, writeState } from '../src/widgets/state.ts';
import STORED from './fixtures/states-v1.json';
import { valuesOf } from './sim/arbitraries.js';
import { pairsOf } from './state-pairs.js';

test.each(Object.entries(FIGURES))('any state of %s survives a link', (name, figure) => {
  const keys = Object.keys({ ...figure.controls, ...figure.settings });
  const values = fc.record(Object.fromEntries(keys.map((key) => [key, valuesOf(controlFor(figure, key))])));
  const roundTrip = fc.property(fc.record({ values, pinned: values, guess: fc.constant('1_2') }), (saved) => {
    const { hash } = new URL(
      writeHash([
        [name, writeState(saved)],
        ['other', 'v=1'],
      ]),
      'https://example.org',
    );
    const [[, text]] = readHash(hash);
    expect(readState(figure, text)).toEqual({ ...saved, problems: [] });
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 20 });
});

test('what is wrong in a link is named, and the rest applies', () => {
  const { values, problems } = readState(FIGURES.crossover, 'v=1&sise=8&pcie.gen=7&cpu.copyRate=4000');
  expect(values).toEqual({ ...defaultValues(FIGURES.crossover), 'cpu.copyRate': 4000 });
  expect(problems).toEqual([expect.stringMatching(/"sise".*size/), expect.stringMatching(/pcie.gen.*"7".*1 to 6/)]);
});

test('a link from a later format says so', () => {
  expect(readState(FIGURES.crossover, 'v=2').problems[0]).toContain('format "2"');
});

test("no control has a name that a link or an iframe's address uses for something else", () => {
  const reserved = [
    'v',
    'guess',
    'pin',
    'widget',
    'state',
    'controls',
    'theme',
    'predict',
    'challenge',
    'deck',
    'settings',
  ];
  const keys = Object.values(FIGURES).flatMap(({ controls }) => Object.keys(controls));
  expect(keys.filter((key) => reserved.includes(key))).toEqual([]);
});

test.each(Object.entries(STORED))('the states of %s that version 1 wrote open whole', (name, states) => {
  for (const text of states) {
    const saved = readState(FIGURES[name], text);
    expect(saved.problems).toEqual([]);
    expect(pairsOf(writeState(saved))).toEqual(expect.arrayContaining(pairsOf(text)));
  }
});

test('a figure with settings and no machine is refused, by its question', () => {
  const figure = { question: 'How fast?', controls: {}, settings: { 'pcie.lanes': {} } };
  expect(() => defineFigure(figure)).toThrow(/How fast.*machine/);
});

test.each(['sweep', 'ports-or-adapters'])('%s offers PCIe controls only on a machine that has PCIe', (name) => {
  const figure = FIGURES[name];
  const offered = (state) =>
    usableKeys(figure, readState(figure, state).values, shownKeys(figure)).filter((key) => key.startsWith('pcie.'));
  expect(offered('machine=sdr')).toEqual(['pcie.gen', 'pcie.lanes']);
  expect(offered('machine=opteron-pcix')).toEqual([]);
  expect(offered('machine=sdr&bus.type=pcix')).toEqual([]);
});

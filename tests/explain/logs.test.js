import { expect, test } from 'vitest';
import { readPaste } from '../../src/readers/index.ts';
import { fixture, FIXTURES } from './fixtures.js';

const figures = (text) =>
  readPaste(text).runs.map(({ tool, benchmark, unit, rows }) => ({ tool, benchmark, unit, rows }));
const BENCHMARKS = FIXTURES.filter((name) => figures(fixture(name)).length > 0);

test.each([
  ['a system log', (second) => `Dec 29 10:24:${second} `],
  ['a system log with its host and program', (second) => `Dec  9 10:24:${second} node01 bench[4242]: `],
  ["mpirun's times", (second) => `Tue Dec 29 10:24:${second} 2026<stdout>:`],
  ["mpirun's times and tags", (second) => `Tue Dec 29 10:24:${second} 2026[1,0]<stdout>:`],
  ['Docker Compose', () => 'bench-1  | '],
  ['Docker Compose with times', (second) => `bench-1  | 2026-12-29T10:24:${second}.123456789Z `],
  ['kubectl', () => '[pod/launcher-x7k2p/mpi] '],
  ['pdsh', () => 'node01: '],
  ['GitHub Actions', (second) => `test\tRun it\t2026-12-29T10:24:${second}.1234567Z `],
  ['GitLab', (second) => `2026-12-29T10:24:${second}.123456Z 01O `],
  ['Jenkins', (second) => `00:55:${second}  `],
  ['Jenkins pipelines', (second) => `[2026-12-29T10:24:${second}.123Z] `],
  ["Python's logging", (second) => `2026-12-29 10:24:${second},123 - bench - INFO - `],
  ['seconds since the start', (second) => `[  ${second}.123456] `],
  ['seconds since 1970', (second) => `17985400${second}.123456 `],
  ['grep', () => 'run1.log:'],
])('the prefix of %s changes nothing', (_, prefix) => {
  for (const name of BENCHMARKS) {
    const lines = fixture(name).split('\n');
    const logged = lines.map((line, index) => prefix(10 + Math.floor(index / 8)) + line).join('\n');
    expect(figures(logged), name).toEqual(figures(fixture(name)));
  }
});

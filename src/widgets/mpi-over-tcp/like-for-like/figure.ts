import { formatBytes, formatPercent, formatRate, MiB } from '../../../units.ts';
import { size } from '../../controls.ts';
import { isAltered } from '../../evidence.ts';
import { defineFigure } from '../../figure.ts';
import { DOTS, MACHINE, oneWay, reported, SERIES } from '../chelsio.ts';

const SIZES = SERIES.mpi.points.map(({ bytes }) => bytes);

export default defineFigure({
  title: 'Like for like',
  caption: 'Plain TCP and MPI over TCP, on the same two computers: first in different tests, and then in the same one.',
  credit: `${DOTS} The blue bars are simulated, and were fitted to them.`,
  question: 'Give both the same test, with a huge message. Does the gap close?',
  machine: MACHINE,
  controls: { size: size(160 * MiB, SIZES) },

  async compute({ size, settings }, run) {
    const both = [SERIES.tcp, SERIES.mpi];
    const results = await run(both.map((series) => oneWay(size, { ...series.settings, ...settings })));
    const [tcp, mpi] = both.map(({ points }, index) => ({
      rate: results[index].bytesPerSecond,
      measured: isAltered(MACHINE, settings) ? undefined : points.find(({ bytes }) => bytes === size)?.value,
    }));
    return { size, tcp, mpi };
  },

  summary({ size, tcp, mpi }) {
    const [plain, library] = [tcp, mpi].map(({ measured, rate }) => measured ?? rate);
    return `In a ${mpi.measured ? 'measured' : 'simulated'} ping-pong of ${formatBytes(size)}, TCP gets ${formatRate(plain)} and MPI ${formatRate(library)}, which is ${formatPercent(1 - library / plain)} less.`;
  },

  predict: {
    kind: 'number',
    prompt: 'Now both play ping-pong, with messages of 160 MiB. What does MPI get?',
    unit: 'MB/s',
    min: 600,
    max: 1200,
    step: 10,
    answer: ({ mpi }) => `MPI gets ${formatRate(mpi.measured ?? mpi.rate)}. The gap does not close.`,
  },

  table: ({ tcp, mpi }) => ({
    columns: ['Test', 'Simulated, MB/s', 'Measured, MB/s'],
    rows: [
      ['TCP stream, as first reported', '', reported('iperf') / 1e6],
      ['MPI ping-pong, as first reported', '', reported('first-ping-pong') / 1e6],
      ...Object.entries({ TCP: tcp, MPI: mpi }).map(([name, { rate, measured }]) => [
        `${name} ping-pong`,
        rate / 1e6,
        measured ? measured / 1e6 : '',
      ]),
    ],
  }),
});

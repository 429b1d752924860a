import { machine, traced } from '../../../catalog/index.ts';
import { timeSpent } from '../../../sim/index.ts';
import { formatTime } from '../../../units.ts';
import { isAltered } from '../../evidence.ts';
import { defineFigure } from '../../figure.ts';
import { DOTS, MACHINE, oneWay, reported, SERIES } from '../chelsio.ts';

const RUNS = { 'bug-latency': "MPI, with the driver's bug", 'mpi-latency': 'MPI', 'tcp-latency': 'Plain TCP' };

export default defineFigure({
  title: 'Where the microseconds go',
  caption:
    'The time that one byte takes from program to program, split by where it goes. Waiting is for the bus, the switch, an interrupt and the receiving program to wake.',
  credit: `${DOTS} The totals were fitted to them, and the split is assumed.`,
  question: 'How much of this would a better network remove?',
  machine: MACHINE,
  controls: {},
  settings: { 'link.latency': { stops: [0, 0.5, 1, 2, 5] }, 'tcp.wakeLatency': { stops: [0, 1, 2.4, 4, 6] } },

  compute: ({ settings: changes }, run) =>
    Promise.all(
      Object.entries(RUNS).map(async ([series, label]) => {
        const leg = oneWay(1, { ...changes, ...SERIES[series].settings });
        const [{ seconds, trace }] = await run([traced(leg)]);
        const { software, copy, adapter, bus, wire, waiting } = timeSpent(trace!, seconds * 1e6);
        const fitted = leg.settings.stack === 'tcp' ? 0 : leg.settings['mpi.tcpMessageCost'];
        const bug = series === 'bug-latency' ? fitted - machine(MACHINE).settings['mpi.tcpMessageCost'] : 0;
        return {
          label,
          seconds,
          micros: { wire, bus, adapter, waiting, software: software + copy - fitted, unexplained: fitted - bug, bug },
          measured: isAltered(MACHINE, changes) ? undefined : reported(series),
        };
      }),
    ),

  summary: ([bug, mpi, tcp]) =>
    `Plain TCP takes ${formatTime(tcp.seconds)} and MPI ${formatTime(mpi.seconds)}, or ${formatTime(bug.seconds)} with the driver's bug.`,

  table: (runs) => ({
    columns: ['Run', ...Object.keys(runs[0].micros).map((use) => `${use}, µs`), 'Measured, µs'],
    rows: runs.map(({ label, micros, measured }) => [label, ...Object.values(micros), measured ? measured * 1e6 : '']),
  }),

  numbers: ([, { seconds, micros }]) => ({ mpi: formatTime(seconds), wire: formatTime(micros.wire / 1e6) }),
});

import { scenario } from '../../../catalog/index.ts';
import { doublings, formatBytes, formatNumber, formatPercent, KiB } from '../../../units.ts';
import { judge } from '../../challenge.ts';
import { defineFigure } from '../../figure.ts';
import { ALWAYS_EAGER, EAGER_LIMITS, NEVER_EAGER } from '../protocols.ts';

const CHALLENGE = { nodes: 128, bytes: 4 * KiB, mostShare: 0.1, leastBuffers: 32 };

export default defineFigure({
  title: "What a high limit costs: one node's memory",
  caption:
    "Each rank keeps buffers as large as the eager limit ready for every rank on another node. One block is what this node sets aside for one other node's ranks.",
  credit: 'Arithmetic on the settings of an eight-core host with 16 GiB. The number of buffers is assumed.',
  question: 'Why not raise the eager limit as far as it helps?',
  machine: 'ddr',
  controls: {},
  settings: {
    'mpi.eagerLimit': { default: 12 * KiB, stops: EAGER_LIMITS },
    nodes: { default: 64, stops: doublings(2, 512) },
    'mpi.eagerBuffers': { stops: doublings(8, 256) },
  },

  async compute({ settings: changes }, run) {
    const { settings } = scenario('latency', 'ddr', 0, changes);
    const {
      nodes,
      'cpu.cores': ranks,
      'mpi.eagerLimit': limit,
      'mpi.eagerBuffers': buffers,
      'memory.size': memory,
    } = settings;
    const pair = { ...changes, nodes: 2 };
    const [eager, rendezvous] = await run(
      [ALWAYS_EAGER, NEVER_EAGER].map((protocol) =>
        scenario('latency', 'ddr', CHALLENGE.bytes, { ...pair, ...protocol }),
      ),
    );
    const perNode = ranks * ranks * buffers * limit;
    const slowdown = limit >= CHALLENGE.bytes ? 0 : rendezvous.seconds / eager.seconds - 1;
    return { nodes, ranks, limit, buffers, memory, perNode, total: perNode * (nodes - 1), slowdown };
  },

  summary: ({ nodes, ranks, limit, buffers, memory, total }) =>
    `${ranks} ranks × ${formatNumber(ranks * (nodes - 1))} peers × ${buffers} buffers × ${formatBytes(limit)} = ${formatBytes(total)}, which is ${formatPercent(total / memory)} of the node's ${formatBytes(memory)}.` +
    (total > memory ? ' The job cannot start.' : ''),

  table: ({ perNode, memory }) => ({
    columns: ['Nodes', 'Eager buffers on each, B', 'Share of its memory, %'],
    rows: doublings(2, 512).map((nodes) => [nodes, perNode * (nodes - 1), (100 * perNode * (nodes - 1)) / memory]),
  }),

  numbers: ({ total, memory }) => ({ share: formatPercent(total / memory) }),

  challenge: {
    goal: `Run on ${CHALLENGE.nodes} nodes with at least ${CHALLENGE.leastBuffers} buffers per peer and at most ${formatPercent(CHALLENGE.mostShare)} of memory in them, without slowing the program's ${formatBytes(CHALLENGE.bytes)} messages.`,
    hint: 'The limit need only be as high as the messages that matter.',
    solution: { nodes: CHALLENGE.nodes, 'mpi.eagerBuffers': CHALLENGE.leastBuffers, 'mpi.eagerLimit': CHALLENGE.bytes },
    check: ({ nodes, buffers, total, memory, slowdown }) =>
      judge(`The buffers take ${formatPercent(total / memory, 1)} of memory.`, [
        [nodes >= CHALLENGE.nodes, `The job has only ${nodes} nodes.`],
        [buffers >= CHALLENGE.leastBuffers, `There are only ${buffers} buffers for each peer.`],
        [total / memory <= CHALLENGE.mostShare, `The goal is ${formatPercent(CHALLENGE.mostShare)} of memory at most.`],
        [
          slowdown <= 0,
          `Messages of ${formatBytes(CHALLENGE.bytes)} are over the limit, and take ${formatPercent(slowdown)} longer.`,
        ],
      ]),
  },
});

import { KiB } from '../../units.ts';
import * as exchanges from '../mpi/collectives/exchanges.ts';
import { gather, type Group, scatter } from '../mpi/collectives/group.ts';
import { TREES, type TreeShape } from '../mpi/collectives/shapes.ts';
import * as trees from '../mpi/collectives/trees.ts';
import { needsHandshake } from '../mpi/protocol.ts';
import type { Rank } from '../mpi/rank.ts';
import type { Program } from '../mpi/request.ts';
import type { Settings } from '../settings/index.ts';
import { InputError } from '../settings/input-error.ts';
import { ALGORITHMS } from './index.ts';
import type { Job, Planner } from './plan.ts';

const PIPELINE_SEGMENT_BYTES = 32 * KiB;

type Algorithm = Settings['collective.algorithm'];
type Step = (group: Group) => Program;

/** One collective at one size. `among` is the whole of it, or the leaders' part when it is node-aware. */
interface Pattern {
  among: Step;
  /** Within each node, before and after the leaders' part. */
  before?: Step;
  after?: Step;
  /** Messages that `among` sends between so many members, and the most bytes in any message. */
  messages(members: number): number;
  largestMessage: number;
  /** Messages that `before` and `after` send for each rank that is not a leader, if not two. */
  perFollower?: number;
  /** Peers that a rank sends to together, if not one. */
  peersAtOnce?: number;
  /** Messages that may pile up in the whole job, where senders do not wait for their receivers. */
  backlog?: number;
  movesNoData?: boolean;
}

const rounds = (members: number): number => 32 - Math.clz32(members - 1);

function* nodeAware({ before, among, after }: Pattern, rank: Rank, job: Job, leaders: Rank[]): Program {
  const first = rank.id - rank.local;
  const neighbours = { members: job.ranks.slice(first, first + job.world.settings.ranksPerNode), index: rank.local };
  if (before) yield* before(neighbours);
  if (rank.local === 0) yield* among({ members: leaders, index: rank.node.id });
  if (after) yield* after(neighbours);
}

/** The first of `algorithms` is the default. */
function collective<const Name extends Algorithm>(
  algorithms: readonly Name[],
  layOut: (algorithm: Name, bytes: number, settings: Settings) => Pattern,
): Planner {
  return (bytes, settings) => {
    const asked = settings['collective.algorithm'];
    const algorithm = asked === 'auto' ? algorithms[0] : algorithms.find((name) => name === asked);
    if (!algorithm) {
      throw new InputError(`collective.algorithm cannot be "${asked}" here. Use one of: ${algorithms.join(', ')}.`);
    }
    const ranks = settings.nodes * settings.ranksPerNode;
    if (ranks < 2) throw new InputError('A collective needs two ranks. Set nodes or ranksPerNode to 2.');
    const pattern = layOut(algorithm, bytes, settings);
    const byNode = settings['collective.nodeAware'];
    const withinNodes = (ranks - settings.nodes) * (pattern.perFollower ?? 2);
    let leaders: Rank[] | undefined;
    const messages = byNode ? pattern.messages(settings.nodes) + withinNodes : pattern.messages(ranks);
    const connections = Math.min(messages, ranks * (pattern.peersAtOnce ?? 1));
    return {
      operations: 1,
      messages,
      connections,
      messagesAtOnce: Math.min(messages, 2 * connections + (pattern.backlog ?? 0)),
      movesNoData: pattern.movesNoData,
      largestMessage: pattern.largestMessage,
      warmsUp: false,
      hasLedger: false,
      program(rank, job) {
        if (!byNode) return pattern.among({ members: job.ranks, index: rank.id });
        leaders ??= job.ranks.filter((other) => other.local === 0);
        return nodeAware(pattern, rank, job, leaders);
      },
    };
  };
}

export const alltoall = collective(
  ALGORITHMS.alltoall,
  (algorithm, bytes, { nodes, ranksPerNode, 'collective.nodeAware': byNode }) => {
    const exchange = algorithm === 'linear' ? exchanges.linearAllToAll : exchanges.pairwiseAllToAll;
    // A leader gathers the blocks of its node's ranks, and sends each other leader the blocks for that leader's node.
    const perRank = byNode ? bytes * nodes * ranksPerNode : 0;
    const perPeer = byNode ? bytes * ranksPerNode * ranksPerNode : bytes;
    return {
      before: (group) => gather(group, perRank),
      among: (group) => exchange(group, perPeer),
      after: (group) => scatter(group, perRank),
      messages: (members) => members * (members - 1),
      largestMessage: Math.max(perRank, perPeer),
      peersAtOnce: algorithm === 'linear' ? exchanges.PEERS_AT_ONCE : 1,
    };
  },
);

export const barrier = collective(ALGORITHMS.barrier, (algorithm) => ({
  before: (group) => gather(group, 0),
  among: algorithm === 'linear' ? exchanges.linearBarrier : exchanges.disseminationBarrier,
  after: (group) => scatter(group, 0),
  messages: (members) => (algorithm === 'linear' ? 2 * (members - 1) : members * rounds(members)),
  largestMessage: 0,
  movesNoData: true,
}));

function segmenting(shape: TreeShape, bytes: number, settings: Settings, unpacedSenders: number) {
  const usual = shape === 'pipeline' ? PIPELINE_SEGMENT_BYTES : 0;
  const segments = trees.segmentsOf(bytes, settings['collective.segmentSize'] || usual);
  return {
    segments,
    messages: (members: number) => (members - 1) * segments.count,
    perFollower: segments.count,
    // An eager send does not wait for its receiver, so a rank that needs no input may send all its segments at once.
    backlog: needsHandshake(settings, segments.size) ? 0 : unpacedSenders * segments.count,
    largestMessage: segments.size,
  };
}

export const broadcast = collective(ALGORITHMS.broadcast, (shape, bytes, settings) => {
  const rootsChildren = TREES[shape].children(0, settings.nodes * settings.ranksPerNode).length;
  const { segments, ...work } = segmenting(shape, bytes, settings, rootsChildren + settings.ranksPerNode);
  const among: Step = (group) => trees.broadcast(group, shape, segments);
  return { ...work, among, after: among };
});

export const reduce = collective(ALGORITHMS.reduce, (shape, bytes, settings) => {
  const leaves = shape === 'pipeline' ? 1 : settings.nodes * settings.ranksPerNode;
  const { segments, ...work } = segmenting(shape, bytes, settings, leaves);
  const among: Step = (group) => trees.reduce(group, shape, segments, settings['cpu.reduceRate']);
  return { ...work, before: among, among };
});

function doublingMessages(members: number): number {
  const doublings = 31 - Math.clz32(members);
  const partners = 1 << doublings;
  return partners * doublings + 2 * (members - partners);
}

export const allreduce = collective(ALGORITHMS.allreduce, (algorithm, bytes, settings) => {
  const { nodes, ranksPerNode, 'collective.nodeAware': byNode, 'cpu.reduceRate': addRate } = settings;
  const isRing = algorithm === 'ring';
  const sum = isRing ? exchanges.ringAllReduce : exchanges.recursiveDoublingAllReduce;
  const whole = trees.segmentsOf(bytes);
  return {
    before: (group) => trees.reduce(group, 'binomial', whole, addRate),
    among: (group) => sum(group, bytes, addRate),
    after: (group) => trees.broadcast(group, 'binomial', whole),
    messages: isRing ? (members) => 2 * members * (members - 1) : doublingMessages,
    largestMessage: isRing && !byNode ? Math.ceil(bytes / (nodes * ranksPerNode)) : bytes,
  };
});

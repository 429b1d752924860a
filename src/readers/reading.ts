import type { LinkType } from '../sim/index.ts';
import type { UnitName } from './units.ts';

/** Each tool whose figures are read, with its name for people. */
export const TOOLS = {
  osu: 'OSU',
  perftest: 'perftest',
  imb: 'IMB',
  fabtests: 'fabtests',
  netpipe: 'NetPIPE',
  iperf: 'iperf',
  netperf: 'netperf',
  qperf: 'qperf',
  ucx_perftest: 'ucx_perftest',
  table: 'Plain table',
};

/** The simulator's benchmarks that a run can stand for. */
export const RUN_KINDS = {
  bandwidth: 'bandwidth, one direction',
  bibandwidth: 'bandwidth, both directions summed',
  latency: 'ping-pong latency',
  'message-rate': 'bandwidth, summed over pairs',
  stream: 'socket stream',
};

/** What the text does not give is absent. `seconds` is one way. */
export interface Row {
  bytes?: number;
  bytesPerSecond?: number;
  seconds?: number;
}

/** What the command line and the banner say about a run. None of it names a host. */
export interface Clues {
  /** What the benchmark calls. A library such as MPI or UCX picks its own transport and protocols. */
  api?: 'library' | 'verbs' | 'sockets';
  sameNode?: boolean;
  gpu?: boolean;
  /** UDP or another protocol that the simulator lacks. */
  otherProtocol?: boolean;
  /** The library was told to use TCP, or said that it would. */
  overTcp?: boolean;
  noRegistrationCache?: boolean;
  rails?: number;
  /** Parallel streams, or pairs of ranks. */
  streams?: number;
  /** The load of the busier end's process, where 100 is one core. */
  cpuPercent?: number;
  /** The share of packets that were sent again. */
  retransmitted?: number;
}

export interface Run {
  tool: keyof typeof TOOLS;
  benchmark: keyof typeof RUN_KINDS;
  /** What the printed figures were taken to be in: a time for `latency`, and otherwise a rate. */
  unit: UnitName;
  /** Why that unit, and which of the printed figures. */
  basis?: string;
  /** What the text could not settle. */
  doubt?: string;
  clues: Clues;
  rows: Row[];
  /** Where its figures are in the text, counted from 1. */
  lines?: [first: number, last: number];
}

export interface Hardware {
  'pcie.gen'?: number;
  'pcie.lanes'?: number;
  'pcie.capableGen'?: number;
  'pcie.capableLanes'?: number;
  'pcie.maxPayload'?: number;
  'pcie.maxReadRequest'?: number;
  'bus.type'?: 'pcix';
  'link.layer'?: 'infiniband' | 'ethernet';
  'link.nominalGbps'?: number;
  'link.mtu'?: number;
  /** The lanes and their speed, on InfiniBand and Omni-Path only. */
  'link.width'?: number;
  'link.type'?: LinkType;
  /** False if only `ethtool` describes the port, so that it may have no RDMA. */
  'link.rdma'?: boolean;
  /** Ports that are up at this rate, and whether they are all on one adapter. */
  'link.activePorts'?: number;
  'link.oneAdapter'?: boolean;
}

/** The figures alone: all that a diagnosis needs, and all that a link carries. */
export interface Figures {
  runs: Run[];
  hardware: Hardware;
}

export interface Reading extends Figures {
  /** Choices made among several ports or devices. */
  notes: string[];
  /** The first lines that looked like data and were not used, and how many there were in all. */
  unused: { line: number; text: string }[];
  unusedCount: number;
}

export const describeRun = ({ tool, benchmark }: Run): string => `${TOOLS[tool]}, ${RUN_KINDS[benchmark]}`;

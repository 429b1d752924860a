// Limits that the command itself set.

import { formatBytes, formatTime, KiB } from '../../../units.ts';
import { differsIn, differsOnlyIn } from '../contrast.ts';
import { type Check, sentences } from '../finding.ts';

/** Linux grows a socket's buffer to megabytes unless a program fixes its size. */
const SMALL_BUFFER = 128 * KiB;
/** perftest keeps 128 messages posted unless told otherwise. */
const FEW_MESSAGES = 4;

export const paced: Check = (subject) => {
  const { streamPace, streams = 1, api, otherProtocol } = subject.run.clues;
  const asked = streamPace! * streams;
  if (!streamPace || subject.isCleared || Math.abs(subject.measured / asked - 1) > 0.05) return undefined;
  return {
    cause: 'rate-limit',
    certainty: 'likely',
    title: 'The command set the rate',
    evidence: `It asked for ${subject.rate(streamPace)}${streams > 1 ? ` on each of ${streams} streams` : ''}, and got what it asked for. The run says nothing of how much more there is.`,
    nextStep: `Run it again without ${api === 'verbs' ? '--rate_limit' : 'the limit. In iperf3, -b 0 lifts it'}.${otherProtocol && api === 'sockets' ? ' With no -b, iperf sends UDP at 1 Mb/s.' : ''}`,
  };
};

export const smallWindow: Check = (subject, contrast) => {
  const { socketBuffer, streams = 1 } = subject.run.clues;
  const isProven = differsOnlyIn(contrast, 'socket buffer');
  if (!socketBuffer || subject.isCleared || (!isProven && (socketBuffer > SMALL_BUFFER || !subject.fallsShort)))
    return undefined;
  return {
    cause: 'rate-limit',
    certainty: isProven ? 'likely' : 'possible',
    title: `The socket buffer ${isProven ? 'is' : 'may be'} too small`,
    evidence: sentences(
      `The command fixed it at ${formatBytes(socketBuffer)}, and a stream can send about one buffer in each round trip.`,
      isProven
        ? `${contrast!.results} Only the buffer differs.`
        : `A round trip of ${formatTime((streams * socketBuffer) / subject.measured)} would give your rate.`,
    ),
    nextStep: 'Run it again without -w, so that the kernel sizes the buffer.',
  };
};

export const fewInFlight: Check = (subject, contrast) => {
  const { queuePairs = 1, queueDepth = Infinity } = subject.run.clues;
  if (!subject.isLarge || subject.isCleared) return undefined;
  const trait = (['queue pairs', 'queue depth'] as const).find((one) => differsOnlyIn(contrast, one));
  const { here, there } = (trait && differsIn(contrast, trait)) ?? {};
  if (Number(here) < Number(there)) {
    return {
      cause: 'rate-limit',
      certainty: 'likely',
      title: 'The test keeps too little in flight',
      evidence: `${contrast!.results} They differ only in ${trait}: ${here} here, and ${there} there.`,
      nextStep: `Measure with ${trait === 'queue pairs' ? '-q' : '-t'} ${there}. A program needs as much in flight to reach that rate.`,
    };
  }
  if (queuePairs * queueDepth > FEW_MESSAGES || !subject.knowsLink) return undefined;
  return {
    cause: 'rate-limit',
    certainty: 'possible',
    title: 'The test may keep too little in flight',
    evidence: `Its TX depth is ${queueDepth}, so the link may stand idle while it waits for a message to complete.`,
    nextStep: 'Run it again without -t, and add the output.',
  };
};

export const slowTransport: Check = (subject, contrast) => {
  const { api, overTcp } = subject.run.clues;
  if (api !== 'library' || !contrast) return undefined;
  const transport = differsIn(contrast, 'transport');
  const lesson = { slug: 'mpi-over-tcp', figure: 'today', state: {} };
  if (transport) {
    const isProven = differsOnlyIn(contrast, 'transport');
    const options = (given: string): string => (given === 'default' ? "the library's defaults" : given);
    return {
      cause: overTcp ? 'tcp-not-rdma' : 'transport',
      certainty: isProven ? 'likely' : 'possible',
      title: `The library ${isProven ? 'took' : 'may have taken'} a slow path`,
      evidence: `${contrast.results} This run used ${options(transport.here)}, and that one ${options(transport.there)}.${isProven ? ' The text shows no other difference.' : ''}`,
      nextStep: `Start your jobs as run ${contrast.run + 1} was started, with ${options(transport.there)}.`,
      lesson,
    };
  }
  if (!contrast.clears || !subject.fallsShort || !differsIn(contrast, 'interface')) return undefined;
  return {
    cause: 'transport',
    certainty: 'possible',
    title: 'The library may have taken a slow path',
    evidence: `${contrast.results} The hardware can do it, so the loss is in the library or in where its ranks run.`,
    nextStep:
      'See which transport and device the library chose. This is for UCX; with libfabric, set FI_LOG_LEVEL=info.',
    command: 'mpirun -x UCX_LOG_LEVEL=info --report-bindings ...',
    lesson,
  };
};

export const badPinning: Check = (subject, contrast) => {
  if (!differsOnlyIn(contrast, 'pinning') || subject.isCleared) return undefined;
  const { here, there } = contrast!.differences[0];
  return {
    cause: 'host-cpu',
    certainty: 'likely',
    title: 'The process runs on the wrong core',
    evidence: `${contrast!.results} Only the pinning differs: ${here} here, and ${there} there. A core may be far from the adapter, or busy with its interrupts.`,
    nextStep: "Pin the process to the adapter's own socket, which this prints.",
    command: 'cat /sys/class/net/INTERFACE/device/numa_node',
  };
};

// The verdict in words, once the findings are in.

import { formatBytes, formatPercent, formatTime } from '../../units.ts';
import type { Case } from './case.ts';
import { LSPCI } from './causes/slot.ts';
import type { Finding } from './finding.ts';
import type { Sample } from './samples.ts';

export type Verdict = 'healthy' | 'limited' | 'cannot-tell';

export interface Judgement {
  verdict: Verdict;
  summary: string;
  /** The one output that would settle a verdict of `cannot-tell`, where no finding asks for one. */
  ask?: { why: string; command: string };
}

/** The oldest adapters here take about 5 µs. */
const SLOWEST_RDMA = 7e-6;

const list = new Intl.ListFormat('en', { type: 'disjunction' });
export const cannotTell = (summary: string, ask?: Judgement['ask']): Judgement => ({
  verdict: 'cannot-tell',
  summary,
  ask,
});

export function measuredInWords(subject: Case): string {
  const { best, points, run, isLarge } = subject;
  const at = ({ bytes }: Sample): string => (run.rows[0].bytes === undefined ? '' : ` at ${formatBytes(bytes)}`);
  const time = run.benchmark === 'latency' && `${formatTime(points[0].seconds)} one way${at(points[0])}`;
  const rate = (isLarge || !time) && `${subject.rate(subject.measured)}${at(best!)}`;
  return [time, rate].filter(Boolean).join(' and ');
}

/** Switches and cable add to a small message's time, so the margin is wide. */
const isPrompt = (subject: Case): boolean =>
  subject.points[0].seconds <= (subject.usesTcp ? 4 : 2) * subject.at(subject.points[0].bytes).seconds + 1e-6;

export function judge(subject: Case, [top]: Finding[], isPathCleared: boolean): Judgement {
  const { interconnect, points, run, isLarge } = subject;
  const yours = `You measured ${measuredInWords(subject)}`;
  const isLatency = run.benchmark === 'latency';
  const small = formatTime(subject.at(points[0].bytes).seconds);
  const expected = isLatency && !isLarge ? `about ${small}` : `about ${subject.rate(subject.capacity())}`;
  const comparison = `${yours}, where ${interconnect.name} in ${subject.knowsSlot ? 'this' : 'its usual'} slot should give ${expected}.`;
  if (top?.certainty === 'likely')
    return { verdict: 'limited', summary: `${top.title}. ${yours} on ${interconnect.name}.` };
  if (top?.certainty === 'possible')
    return cannotTell(`${comparison} The text does not prove a cause, but it suggests where to look.`);

  const verbs = {
    why: 'Test the fabric with nothing above it, on idle nodes, and add the output.',
    command: `ib_write_${isLatency ? 'lat' : 'bw'} -a SERVER`,
  };
  if (isLatency && !isPrompt(subject)) {
    return cannotTell(
      `A small message takes ${formatTime(points[0].seconds)}, where ${interconnect.name} should take about ${small}. Distance, many switches or a sleeping CPU could each do that.`,
      subject.usesTcp || run.clues.api === 'verbs' ? undefined : verbs,
    );
  }
  if (isLatency && !isLarge)
    return { verdict: 'healthy', summary: `${comparison} That is a normal latency. It says nothing of bandwidth.` };
  if (subject.isFull) {
    const share = formatPercent(subject.measured / (subject.rails * subject.dataRates.link));
    return { verdict: 'healthy', summary: `Nothing is wrong. ${comparison} That is ${share} of the link's data rate.` };
  }
  if (!isLarge) {
    const ask = { why: 'Run it with messages of 1 MiB or more.', command: 'ib_write_bw -a SERVER' };
    return cannotTell(`${yours}. Messages this small measure the cost of a message, not the link.`, ask);
  }
  const ask =
    !subject.hardware['pcie.lanes'] && !isPathCleared
      ? { why: 'Add what the slot runs at, on both nodes.', command: LSPCI }
      : subject.settings.stack === 'mpi-rdma' && !isPathCleared
        ? verbs
        : {
            why: "Run it again on idle nodes, pinned to the adapter's own socket, which this prints.",
            command: 'cat /sys/class/net/INTERFACE/device/numa_node',
          };
  return cannotTell(
    `${comparison} Nothing in the text explains the gap. The other node, congestion and a distant socket are all outside it.`,
    ask,
  );
}

function linksThatFit({ measured, dataRates, interconnect, isLarge, run }: Case, fitting: string[]): string {
  if (fitting.length > 0) return `That is healthy for ${list.format(fitting)}, and poor for anything faster.`;
  if (measured > dataRates.link)
    return `That is more than ${interconnect.name} carries, and fits no one link here. The run may have used several, or stayed in one node, or the unit may not be ${run.unit}.`;
  if (!isLarge) return 'Whether that is good depends on the link.';
  return `That is no link's healthy rate. It is ${formatPercent(measured / dataRates.link)} of the data rate of the nearest, ${interconnect.name}.`;
}

export function judgeWithoutLink(subject: Case, [top]: Finding[], fitting: string[]): Judgement {
  const gbps = subject.hardware['link.nominalGbps'];
  const yours = `You measured ${measuredInWords(subject)}.`;
  if (top?.certainty === 'likely') return { verdict: 'limited', summary: `${top.title}. ${yours}` };
  if (subject.isCleared && top?.certainty !== 'possible')
    return {
      verdict: 'healthy',
      summary: `Nothing is wrong. ${yours} That is ${formatPercent(subject.shareOfPort(gbps!))} of the port's ${gbps} Gb/s, and headers take most of the rest.`,
    };
  if (gbps) return cannotTell(`${yours} The simulator has no link of ${gbps} Gb/s to compare it with.`);
  const [{ bytes, seconds }] = subject.points;
  const isSlow =
    subject.run.benchmark === 'latency' && subject.run.clues.api === 'library' && bytes <= 64 && seconds > SLOWEST_RDMA;
  const hint = isSlow ? ' Such a latency is usual for TCP, and slow for RDMA.' : '';
  const command = subject.run.clues.api === 'sockets' ? 'ibstatus || ethtool INTERFACE' : 'ibstatus';
  return cannotTell(`${yours} ${linksThatFit(subject, fitting)}${hint}`, {
    why: 'The text does not say what the link is. Name it, or add the output of this.',
    command,
  });
}

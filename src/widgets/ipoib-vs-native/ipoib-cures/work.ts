import type { Look } from '../../../charts/layers.ts';
import type { TcpStep, TcpWork } from '../../../sim/transport/tcp-costs.ts';

export const WORK_LOOKS: (Look & { label: keyof TcpWork })[] = [
  { label: 'protocol', colour: 'muted' },
  { label: 'interrupts', colour: 'muted', pale: true },
  { label: 'checksum', colour: 'cpu', pale: true },
  { label: 'copy', colour: 'cpu' },
];

const partsOf = (work: TcpWork): number[] => WORK_LOOKS.map(({ label }) => work[label]);

/** A bar for each core, with its parts in the order of `WORK_LOOKS`. */
export const barsOf = ({ send, receive, read }: Record<TcpStep, TcpWork>): Record<string, number[]> => ({
  Sender: partsOf(send),
  "Receiver's kernel": partsOf(receive),
  "Receiver's program": partsOf(read),
});

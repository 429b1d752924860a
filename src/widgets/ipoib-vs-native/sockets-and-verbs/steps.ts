import type { Journey } from './figure.ts';

/** A stretch of a packet's journey, in µs. */
export interface Step {
  text: string;
  from: number;
  to: number;
}

/** What happens to a lone packet that is sent by sockets, with no moment left out. */
export function stepsOf({ spans, stops, seconds }: Journey): Step[] {
  const sent = spans.findLast(({ node, part }) => node === 0 && part === 'core')!;
  const read = spans.find(({ label }) => label === 'read')!;
  const [kernel] = stops.kernel;
  const times = [0, sent.end, kernel.start, kernel.end, read.start, seconds * 1e6];
  return [
    "The sender's kernel copies the data into a packet.",
    'The adapters carry it to a spare buffer.',
    "An interrupt starts the receiver's kernel.",
    'The sleeping program takes a while to wake.',
    'Its recv copies the data into buf.',
  ].map((text, step) => ({ text, from: times[step], to: times[step + 1] }));
}

export const isUnderWay = ({ from, to }: Step, moment: number): boolean => from <= moment && moment < to;

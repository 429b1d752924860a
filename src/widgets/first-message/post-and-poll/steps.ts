import { max, min } from 'd3-array';
import type { Colour } from '../../../charts/palette.ts';
import type { Mark, Part, Trace } from '../../../sim/index.ts';

/** Times are in µs. */
export interface Step {
  text: string;
  colour: Colour;
  start: number;
  end: number;
}

/** The seven steps of the first RDMA write in a trace, from its posting to its completion. */
export function stepsOf({ spans, marks }: Trace): Step[] {
  const marked = (label: Mark['label']): number => marks.find((mark) => mark.label === label)!.time;
  const [arrived, completed] = [marked('receive done'), marked('send done')];
  const workOf = (part: Part) => spans.filter((span) => span.part === part && span.start < arrived);
  const start = (part: Part): number => min(workOf(part), (span) => span.start)!;
  const end = (part: Part): number => max(workOf(part), (span) => span.end)!;
  const understood = workOf('adapter-out')[0].end;
  return [
    { text: 'The core posts a request', colour: 'cpu', start: 0, end: end('core') },
    { text: 'The doorbell crosses the bus', colour: 'bus', start: end('core'), end: start('adapter-out') },
    { text: 'The adapter reads the request', colour: 'adapter', start: start('adapter-out'), end: understood },
    { text: 'It fetches the data from memory', colour: 'bus', start: understood, end: end('bus-out') },
    { text: 'The data crosses the network', colour: 'payload', start: start('link'), end: end('switch') },
    { text: "B's adapter stores it in memory", colour: 'bus', start: start('bus-in'), end: arrived },
    { text: 'A is told that it has arrived', colour: 'headers', start: arrived, end: completed },
  ];
}

export const isUnderWay = ({ start, end }: Step, now: number): boolean => start <= now && now < end;

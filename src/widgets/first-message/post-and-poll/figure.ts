import { doublings, formatTime, KiB } from '../../../units.ts';
import { size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { ping, PING_CREDIT } from '../ping.ts';
import { stepsOf } from './steps.ts';

/** The animation runs on a little past the completion, to show the program going on. */
export const OVERRUN = 1.08;

const micros = (time: number): string => formatTime(time / 1e6);

export default defineFigure({
  title: 'One send, from the call to its completion',
  caption:
    'The numbered arrows are the steps of the timeline. At the moment shown, the arrow of the step under way is in colour, and the running line of each program is lit.',
  credit: `${PING_CREDIT} The send is an RDMA write.`,
  question: 'When ibv_post_send returns, where is the message?',
  machine: 'sdr',
  controls: { size: size(8, doublings(8, 64 * KiB)) },

  async compute({ size, settings }, run) {
    const [{ trace }] = await run([ping(size, settings)]);
    const steps = stepsOf(trace!);
    return { steps, posted: steps[0].end, arrived: steps[5].end, completed: steps[6].end };
  },

  summary: ({ posted, arrived, completed }) =>
    `The call returns after ${micros(posted)}. Node B has the message after ${micros(arrived)}, and A finds the completion after ${micros(completed)}.`,

  table: ({ steps }) => ({
    columns: ['Step', 'Starts, µs', 'Ends, µs'],
    rows: steps.map(({ text, start, end }) => [text, start, end]),
  }),

  numbers: ({ posted, arrived, completed }) => ({
    posted: micros(posted),
    arrived: micros(arrived),
    completed: micros(completed),
  }),
});

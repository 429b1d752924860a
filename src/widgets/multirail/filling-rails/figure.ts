import { choice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { deliveryOf, largeMessages } from '../large-messages.ts';
import { ONE_RAIL, SECOND_RAIL } from '../rails.ts';

const POLICIES = { binding: 'Binding', 'round-robin': 'Round robin', even: 'Striping' };

export default defineFigure({
  title: 'Keeping both rails busy',
  caption:
    'Four messages of 256 KiB. A block is an outline until the program sends it, pale while it waits, and solid once it has crossed the line.',
  credit: 'Simulated on SDR hosts with two adapters each.',
  question: 'Each rank is tied to one rail. When does the second rail carry anything?',
  controls: {
    policy: choice('Policy', 'binding', POLICIES, 'How the library picks a rail.'),
    traffic: choice(
      'Who sends',
      'stream',
      { pairs: 'Four ranks, one each', stream: 'One rank, all at once', blocking: 'One rank, one by one' },
      'How the program sends the four messages.',
    ),
  },

  async compute({ policy, traffic }, run) {
    const results = await run(
      [ONE_RAIL, SECOND_RAIL.adapter].map((rails) => largeMessages(traffic, { ...rails, 'rails.policy': policy })),
    );
    const [one, two] = results.map(deliveryOf);
    const sends = results[1].trace!.marks.filter(({ rank, label }) => rank === 0 && label === 'send starts');
    return {
      one,
      two,
      sendTimes: sends.map(({ time }) => time),
      label: `Two rails, with ${POLICIES[policy].toLowerCase()}`,
      gain: `${(one.micros / two.micros).toFixed(1)}×`,
      /** Whether both rails ever carry data at the same moment. */
      overlaps: two.rails[0].some((a) => two.rails[1].some((b) => a.start < b.end && b.start < a.end)),
    };
  },

  summary({ one, two, overlaps }) {
    const use = overlaps
      ? 'Both rails work at once'
      : two.rails[1].length
        ? 'The rails take turns'
        : 'Rail 2 stays idle';
    return `${use}, so the four messages take ${two.time}. One rail alone takes ${one.time}.`;
  },

  table: ({ one, two, label }) => ({
    columns: ['Rails', 'Time, µs'],
    rows: [
      ['One rail', one.micros],
      [label, two.micros],
    ],
  }),

  numbers: ({ one, two, gain }) => ({ alone: one.time, time: two.time, gain }),
});

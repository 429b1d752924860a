import { SETTINGS, type Settings } from '../../../sim/index.ts';
import { choice } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { deliveryOf, largeMessages } from '../large-messages.ts';
import { RAIL_SPEEDS, SECOND_RAIL } from '../rails.ts';

const POLICY = SETTINGS['rails.policy'];

export default defineFigure({
  title: 'Six ways to use two rails',
  caption:
    'A block is a message of 256 KiB, or a stripe of one: pale while it waits and solid once it has crossed the line. The bars give the time until the last arrives.',
  credit: 'Simulated on SDR hosts with two adapters each.',
  question: 'Which policies leave a rail idle, and for which traffic?',
  machine: 'sdr',
  controls: {
    policy: { ...POLICY, default: 'round-robin' as Settings['rails.policy'] },
    traffic: choice(
      'Traffic',
      'stream',
      {
        single: 'One message',
        stream: 'Four, to one peer',
        peers: 'Four, to four peers',
        pairs: 'Four pairs of ranks',
      },
      'Who sends to whom.',
    ),
  },
  settings: { 'rails.secondRailSpeed': { stops: RAIL_SPEEDS } },

  async compute({ policy, traffic, settings }, run) {
    const ids = Object.keys(POLICY.options) as (typeof policy)[];
    const results = await run(
      ids.map((id) => largeMessages(traffic, { ...settings, ...SECOND_RAIL.adapter, 'rails.policy': id })),
    );
    const policies = ids.map((id, index) => ({ id, label: POLICY.options[id], ...deliveryOf(results[index]) }));
    return { policies, chosen: policies[ids.indexOf(policy)] };
  },

  summary: ({ chosen: { label, time, rails } }) =>
    `${label} takes ${time}, and ${rails[1].length ? 'uses both rails' : 'leaves rail 2 idle'}.`,

  table: ({ policies }) => ({
    columns: ['Policy', 'Time, µs'],
    rows: policies.map(({ label, micros }) => [label, micros]),
  }),

  numbers: ({ policies }) => Object.fromEntries(policies.map(({ id, time }) => [id, time])),
});

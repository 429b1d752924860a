import { scenario, traced } from '../../../catalog/index.ts';
import { doublings, formatBytes, formatTime, KiB } from '../../../units.ts';
import { size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { ALWAYS_EAGER, NEVER_EAGER } from '../protocols.ts';

export default defineFigure({
  title: 'Two copies, or a handshake?',
  caption:
    "The same message is sent both ways, on one scale of time. In each timeline the sender's core is above and the receiver's below, and the flag marks when the receiver has the message.",
  credit: 'Simulated on a 4x DDR InfiniBand host of about 2008, whose costs are assumed.',
  question: 'Which price grows with the message, and at what size are the two equal?',
  machine: 'ddr',
  controls: { size: size(KiB, doublings(256, 32 * KiB, 2)) },

  async compute({ size, settings }, run) {
    const [eager, rendezvous] = await run(
      [ALWAYS_EAGER, NEVER_EAGER].map((own) => traced(scenario('one-message', 'ddr', size, { ...settings, ...own }))),
    );
    return { eager, rendezvous };
  },

  summary({ eager, rendezvous }) {
    const lead = rendezvous.seconds - eager.seconds;
    return `At ${formatBytes(eager.bytes)}, ${lead > 0 ? 'eager' : 'the rendezvous'} wins by ${formatTime(Math.abs(lead))}.`;
  },

  table: ({ eager, rendezvous }) => ({
    columns: ['Size, B', 'Eager, µs', 'Rendezvous, µs'],
    rows: [[eager.bytes, eager.seconds * 1e6, rendezvous.seconds * 1e6]],
  }),
});

import { machine, scenario, sweep, traced } from '../../../catalog/index.ts';
import { doublings, formatBytes, formatTime, KiB, MiB } from '../../../units.ts';
import { size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { carriedBy, ONE_RAIL, SECOND_RAIL, speedUp } from '../rails.ts';

export const SIZES = doublings(256, MiB);

export default defineFigure({
  title: 'One rail and two, by message size',
  caption:
    'Above, the time that one message takes, in blue while its bytes are on a link. Below, what the second rail gains at every size. Point at a size to see it above.',
  credit: 'Simulated on DDR hosts whose costs are assumed.',
  question: 'How large must a message be before a second rail halves its time?',
  machine: 'ddr',
  controls: { size: size(32 * KiB, SIZES) },
  settings: { 'rails.policy': { label: 'Policy', only: ['binding', 'round-robin', 'even'] } },

  async compute({ size, settings }, run) {
    const [one, two] = await Promise.all(
      [ONE_RAIL, SECOND_RAIL.adapter].map(async (rails) => {
        const changes = { ...settings, ...rails };
        const [[point, ...times], rates] = await Promise.all([
          run([traced(scenario('latency', 'ddr', size, changes)), ...sweep('latency', 'ddr', SIZES, changes)]),
          run(sweep('bandwidth', 'ddr', SIZES, changes)),
        ]);
        return { point, times, rates };
      }),
    );
    // The part of the time that the bytes themselves take, at the speed of the largest messages.
    const moving = size / one.rates.at(-1)!.bytesPerSecond;
    const isCut = [0, 1].every((rail) => carriedBy(two.point, rail).some(({ bytes }) => bytes < size));
    const eagerLimit = machine('ddr').settings['mpi.eagerLimit'];
    return {
      one,
      two,
      eagerLimit,
      isCut,
      moving,
      fixed: one.point.seconds - moving,
      gain: speedUp(one.point, two.point),
    };
  },

  summary: ({ one, two, gain }) =>
    `${formatBytes(one.point.bytes)} takes ${formatTime(one.point.seconds)} on one rail and ${formatTime(two.point.seconds)} on two: ${gain} as fast.`,

  napkin: ({ two, isCut, fixed, moving }) => ({
    formula: `time on two rails = fixed time + moving time${isCut ? ' ÷ 2' : ''}`,
    filled: `${formatTime(fixed)} + ${formatTime(moving)}${isCut ? ' ÷ 2' : ''}`,
    estimate: formatTime(fixed + moving / (isCut ? 2 : 1)),
    simulated: formatTime(two.point.seconds),
    why: isCut ? 'Each stripe takes a moment to start.' : 'This message is not cut, so nothing is halved.',
  }),

  table: ({ one, two }) => ({
    columns: ['Size, B', 'One rail, MB/s', 'Two rails, MB/s', 'One rail, µs', 'Two rails, µs'],
    rows: SIZES.map((bytes, index) => [
      bytes,
      ...[one, two].map(({ rates }) => rates[index].bytesPerSecond / 1e6),
      ...[one, two].map(({ times }) => times[index].seconds * 1e6),
    ]),
  }),

  numbers: ({ one, gain, fixed, moving }) => ({
    gain,
    fixed: formatTime(fixed),
    moving: formatTime(moving),
    halved: formatTime(moving / 2),
    estimate: formatTime(fixed + moving / 2),
    one: formatTime(one.point.seconds),
    halfOfOne: formatTime(one.point.seconds / 2),
  }),
});

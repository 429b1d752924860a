import { scenario, traced } from '../../../catalog/index.ts';
import { USE_LOOKS } from '../../../charts/layers.ts';
import { type Result, timeSpent, type Use } from '../../../sim/index.ts';
import { doublings, formatBytes, formatNumber, formatTime, KiB } from '../../../units.ts';
import { judge } from '../../challenge.ts';
import { size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';

const PAGE_COSTS = [0.1, 0.25, 0.5, 1, 2, 3, 5, 8, 12, 16, 18, 20, 25, 30];

export interface Racer {
  name: string;
  result: Result;
  spent: Record<Use, number>;
}

const racer = (name: string, result: Result): Racer => ({
  name,
  result,
  spent: timeSpent(result.trace!, result.seconds * 1e6),
});

export default defineFigure({
  title: 'The fresh-buffer race',
  caption:
    'One message on each network. A square is a 4 KiB page: it gets a pin when it is registered, and fills when its data arrives. The bars split each time by what the message was waiting for.',
  credit:
    "Simulated on one host of 2006. Registration starts at the UCX library's planning estimate; we found no measurement from the time.",
  question: 'With a new buffer for every message, does Gigabit Ethernet beat InfiniBand at 64 KiB?',
  machine: 'sdr',
  controls: { size: size(64 * KiB, doublings(16 * KiB, 256 * KiB)) },
  settings: {
    buffers: { default: 'fresh' },
    'mpi.registrationCache': {},
    'registration.pageCost': { stops: PAGE_COSTS },
  },

  async compute({ size, settings }, run) {
    const onInfiniband = scenario('one-message', 'sdr', size, settings);
    const pageCost = onInfiniband.settings['registration.pageCost'];
    const [infiniband, ethernet, dearer] = await run([
      traced(onInfiniband),
      traced(scenario('one-message', 'gige', size, settings)),
      scenario('one-message', 'sdr', size, { ...settings, 'registration.pageCost': pageCost + 1 }),
    ]);
    // Time rises in a straight line with the cost of a page, so two runs find where it meets Ethernet's.
    const slope = dearer.seconds - infiniband.seconds;
    const breakEven = slope > 1e-9 ? pageCost + (ethernet.seconds - infiniband.seconds) / slope : undefined;
    return { racers: [racer('InfiniBand SDR', infiniband), racer('Gigabit Ethernet', ethernet)], breakEven, pageCost };
  },

  summary({ racers }) {
    const [winner, loser] = racers.toSorted((a, b) => a.result.seconds - b.result.seconds);
    const { register } = racers[0].spent;
    return (
      `${winner.name} delivers ${formatBytes(winner.result.bytes)} in ${formatTime(winner.result.seconds)}, against ${formatTime(loser.result.seconds)}. ` +
      (register > 0
        ? `Registration takes ${formatTime(register / 1e6)} of InfiniBand's time.`
        : 'The buffers are already registered.')
    );
  },

  predict: {
    kind: 'choice',
    prompt:
      'InfiniBand carries eight times as much as Gigabit Ethernet, but must register both buffers first. Which delivers 64 KiB sooner?',
    options: ['Gigabit Ethernet', 'It is a near thing', 'InfiniBand, by far'],
    answer: ({ racers: [infiniband, ethernet] }) =>
      `InfiniBand takes ${formatTime(infiniband.result.seconds)} and Gigabit Ethernet ${formatTime(ethernet.result.seconds)}.`,
  },

  table: ({ racers }) => ({
    columns: ['Time spent on', ...racers.map(({ name }) => `${name}, µs`)],
    rows: (Object.keys(USE_LOOKS) as Use[]).map((use) => [
      USE_LOOKS[use].label,
      ...racers.map(({ spent }) => spent[use]),
    ]),
  }),

  numbers: ({ racers: [infiniband], breakEven = NaN, pageCost }) => ({
    infiniband: formatTime(infiniband.result.seconds),
    registration: formatTime(infiniband.spent.register / 1e6),
    ...(breakEven > 0 && {
      breakEven: `${formatNumber(breakEven, 2)} µs`,
      times: formatNumber(breakEven / pageCost, 2),
    }),
  }),

  challenge: {
    goal: 'Make Gigabit Ethernet win at 64 KiB, by no more than a tenth.',
    hint: 'Keep the buffers fresh and raise the cost of a page. Both ends pay it, 16 times each.',
    solution: { size: 64 * KiB, buffers: 'fresh', 'mpi.registrationCache': true, 'registration.pageCost': 18 },
    check({ racers: [infiniband, ethernet] }, { size }) {
      const [own, rival] = [infiniband.result.seconds, ethernet.result.seconds];
      return judge(`InfiniBand takes ${formatTime(own)}, and Ethernet ${formatTime(rival)}.`, [
        [size === 64 * KiB, 'The message must be 64 KiB.'],
        [own > rival, 'InfiniBand still wins.'],
        [own <= 1.1 * rival, 'Ethernet wins by more than a tenth.'],
      ]);
    },
  },
});

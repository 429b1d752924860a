import type { Settings } from '../../../sim/index.ts';
import { formatRate } from '../../../units.ts';
import { judge } from '../../challenge.ts';
import { flag } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { assemblyLine, limitOf } from '../assembly-line.ts';
import { streamOn } from '../stream.ts';

const GOAL = 680e6;

const cured = (changes: Partial<Settings>, doubleMtu = false) =>
  streamOn('sdr', {
    'cpu.cores': 8,
    'tcp.receiveQueues': 4,
    ...(doubleMtu && { 'ip.mtu': 4092 }),
    ...(changes['ip.mode'] === 'connected' && { 'ip.mtu': 65520 }),
    ...changes,
  });

export const UNCURED = assemblyLine(cured({}).settings);

export default defineFigure({
  title: 'Shorten the longest bar',
  caption:
    'The work that 64 KiB makes for three cores and the link. All four work at once, so the longest bar sets the pace. Grey work is paid for each packet, and orange for each byte. An outline shows the bar before any cure.',
  credit:
    'Predicted for the host of 2006, given eight cores and four receive queues. The split of the work is assumed.',
  question: 'Which cures shorten the longest bar?',
  machine: 'sdr',
  controls: { doubleMtu: flag('Double the MTU', false, 'Packets of 4,092 bytes in place of 2,044, in datagram mode.') },
  settings: {
    'tcp.checksumOffload': {},
    'tcp.largeSend': {},
    'tcp.coalescing': { stops: [1, 2, 4, 8, 16] },
    'ip.mode': {},
    'ip.streams': { stops: [1, 2, 3, 4] },
  },

  async compute({ doubleMtu, settings: changes }, run) {
    const mix = cured(changes, doubleMtu);
    const { settings } = mix;
    const [result] = await run([mix]);
    const line = assemblyLine(settings);
    return { rate: result.bytesPerSecond, doubleMtu, settings, line, limit: limitOf(line, result) };
  },

  summary: ({ rate, limit, settings }) =>
    `The goodput is ${formatRate(rate)}, held back by ${limit}.` +
    (settings['ip.mode'] === 'connected'
      ? ' Connected mode has its own MTU, and no checksum offload or large send.'
      : '') +
    (settings['ip.streams'] > 1 ? ' Each stream has three cores of its own, and the streams share the 64 KiB.' : ''),

  table: ({ line }) => ({
    columns: ['Who', 'Work', 'Time for 64 KiB, µs'],
    rows: line.flatMap(({ name, perPacket, perByte }) =>
      [...perPacket, ...perByte].map(({ label, value }) => [name, label, value]),
    ),
  }),

  numbers: ({ rate }) => ({ rate: formatRate(rate) }),

  challenge: {
    goal: `Your adapter cannot check bytes. Reach ${formatRate(GOAL)} with only two cures, and without checksum offload.`,
    hint: 'Start with the cure that gains most. Then look again at which bar is the longest.',
    solution: {
      doubleMtu: true,
      'tcp.checksumOffload': false,
      'tcp.largeSend': true,
      'tcp.coalescing': 1,
      'ip.mode': 'datagram',
      'ip.streams': 1,
    },
    check: ({ rate, limit, settings, doubleMtu }) =>
      judge(`The goodput is ${formatRate(rate)}.`, [
        [rate >= GOAL, `To reach ${formatRate(GOAL)}, take more work from ${limit}.`],
        [!settings['tcp.checksumOffload'], 'Turn checksum offload off.'],
        [!(doubleMtu && settings['tcp.largeSend'] && settings['tcp.coalescing'] > 1), 'More than two cures are on.'],
        [settings['ip.mode'] === 'datagram', 'Go back to datagram mode.'],
        [settings['ip.streams'] === 1, 'Go back to one stream.'],
      ]),
  },
});

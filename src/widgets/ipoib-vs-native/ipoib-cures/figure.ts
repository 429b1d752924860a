import { BOTTLENECK_LOOKS } from '../../../charts/layers.ts';
import type { Settings } from '../../../sim/index.ts';
import { LARGE_SEND_BYTES, tcpWork } from '../../../sim/transport/tcp-costs.ts';
import { formatRate } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { streamOn } from '../stream.ts';
import { barsOf } from './work.ts';

const CURES: Record<string, Partial<Settings>> = {
  'No cure': {},
  'Checksum offload': { 'tcp.checksumOffload': true },
  'Large send': { 'tcp.largeSend': true },
  Coalescing: { 'tcp.coalescing': 16 },
  'Connected mode': { 'ip.mode': 'connected' },
  'Two streams': { 'ip.streams': 2 },
};
const GOAL = 700e6;

const cured = (changes: Partial<Settings>) =>
  streamOn('sdr', {
    'cpu.cores': 8,
    'tcp.receiveQueues': 4,
    ...(changes['ip.mode'] === 'connected' && { 'ip.mtu': 65520 }),
    ...changes,
  });

export default defineFigure({
  title: 'Five cures',
  caption:
    'First, the work that 64 KiB of a stream makes for three cores: the longest bar sets the pace, until the link fills. Grey work is paid for each packet, and orange for each byte. Then the goodput with each cure alone.',
  credit:
    'Predicted for the host of 2006, given eight cores and four receive queues. The split of the work is assumed.',
  question: 'Which cures shorten the longest bar?',
  machine: 'sdr',
  controls: {},
  settings: {
    'tcp.checksumOffload': {},
    'tcp.largeSend': {},
    'tcp.coalescing': { stops: [1, 2, 4, 8, 16] },
    'ip.mode': {},
    'ip.streams': { stops: [1, 2, 3, 4] },
  },

  async compute({ settings: changes }, run) {
    const mix = cured(changes);
    const [result, ...alone] = await run([mix, ...Object.values(CURES).map(cured)]);
    const cures = Object.keys(CURES).map((name, index) => ({ name, rate: alone[index].bytesPerSecond }));
    const { settings } = mix;
    return { result, cures, settings, work: barsOf(tcpWork(settings, LARGE_SEND_BYTES)) };
  },

  summary: ({ result, settings }) =>
    `Your mix gives ${formatRate(result.bytesPerSecond)}, held back by ${BOTTLENECK_LOOKS[result.bottleneck].label}.` +
    (settings['ip.mode'] === 'connected' ? ' Connected mode has no checksum offload or large send.' : ''),

  table: ({ result, cures }) => ({
    columns: ['Cure', 'Goodput, MB/s'],
    rows: [...cures.map(({ name, rate }) => [name, rate / 1e6]), ['Your mix', result.bytesPerSecond / 1e6]],
  }),

  numbers: ({ result }) => ({ rate: formatRate(result.bytesPerSecond) }),

  challenge: {
    goal: `Reach ${formatRate(GOAL)} with one stream, in datagram mode.`,
    hint: 'No single cure will do. Two of them shorten the longest bar.',
    solution: { 'tcp.checksumOffload': true, 'tcp.coalescing': 16, 'ip.mode': 'datagram', 'ip.streams': 1 },
    check: ({ result, settings }) => ({
      met: result.bytesPerSecond >= GOAL && settings['ip.streams'] === 1 && settings['ip.mode'] === 'datagram',
      status: `${formatRate(result.bytesPerSecond)}; streams: ${settings['ip.streams']}; mode: ${settings['ip.mode']}.`,
    }),
  },
});

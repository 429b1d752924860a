import type { PartName } from '../../../charts/parts.ts';
import { timeSpent } from '../../../sim/index.ts';
import { doublings, formatBytes, formatPercent, formatTime, MiB } from '../../../units.ts';
import { choice, hidden, size } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { ping, PING_CREDIT } from '../ping.ts';

const ROLES: Record<PartName, string> = {
  core: 'The core runs the program, and asks for the message to be sent.',
  memory: 'Memory holds the message, before and after.',
  bus: 'The bus joins memory to the adapter, through its slot.',
  adapter: 'The adapter is the network card. It fetches the data and sends it as packets.',
  link: 'The link is the cable. Its speed is the one that the network is sold by.',
  switch: 'The switch passes each packet on towards its node.',
};

export default defineFigure({
  title: 'There and back: a ping-pong',
  caption: 'Click a part to ring it and see its job. The message is blue, and a part glows while it works.',
  credit: PING_CREDIT,
  question: 'Which part takes the most time?',
  machine: 'sdr',
  controls: {
    size: size(8, doublings(8, MiB)),
    part: hidden(choice('Part', 'adapter', ROLES, 'The part that is described.')),
  },
  settings: { 'link.latency': { stops: [0.1, 0.3, 0.5, 1, 2, 5, 10] } },

  async compute({ size, part, settings }, run) {
    const [result] = await run([ping(size, settings)]);
    const oneWay = result.seconds * 1e6;
    const { software, copy, register, bus, adapter, wire, waiting } = timeSpent(result.trace!, oneWay);
    const spent = { core: software + copy + register, adapter, bus, link: wire, waiting };
    return { result, oneWay, spent, linkShare: wire / oneWay, role: ROLES[part] };
  },

  summary: ({ result, linkShare }) =>
    `${formatBytes(result.bytes)} takes ${formatTime(result.seconds)} one way. The link is sending for ${formatPercent(linkShare)} of that.`,

  table: ({ spent }) => ({ columns: ['Part', 'Time, µs'], rows: Object.entries(spent) }),

  numbers: ({ result, oneWay, spent, linkShare }) => ({
    time: formatTime(result.seconds),
    link: formatPercent(linkShare),
    onLinks: formatTime(spent.link / 1e6),
    adapter: formatPercent(spent.adapter / oneWay),
  }),
});

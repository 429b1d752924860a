import { measurement, scenario } from '../../../catalog/index.ts';
import { LINKS } from '../../../sim/index.ts';
import { rdmaFraming } from '../../../sim/wire/framing.ts';
import { formatNumber, formatPercent, formatRate } from '../../../units.ts';
import { machineChoice } from '../../controls.ts';
import { isAltered, signedPercent } from '../../evidence.ts';
import { defineFigure } from '../../figure.ts';
import { ratesOf } from '../rate-parts.ts';

/** Published one-way bandwidths. The point for the largest message stands for each. */
const SOURCES = [
  ['infiniband-pcie-2004', 'one-port'],
  ['fdr-edr-2022', 'fdr-bandwidth'],
  ['infiniband-coderefinery', 'puhti'],
  ['hdr-azure', 'bandwidth'],
  ['roce-2019', 'bandwidth'],
].map(([file, id]) => ({
  credit: measurement(file).credit,
  ...measurement(file).series[id],
}));

export default defineFigure({
  title: 'Against reality: how much of the wire arrives',
  caption:
    'Each bar is a whole signalling rate, split by the simulator. The dot is the bandwidth that someone measured with large messages, and the percentage is how far the simulator is from it. The controls and the napkin are for the link marked ▸.',
  credit: `Dots, from the top: ${SOURCES.map(({ credit }) => credit).join('; ')}.`,
  question: 'Knowing only the line code and the headers, how close can you get?',
  controls: {
    machine: machineChoice(
      'sdr',
      SOURCES.map(({ machine }) => machine),
    ),
  },
  settings: { 'link.mtu': { label: 'Packet size', stops: [256, 512, 1024, 2048, 4096] } },

  async compute({ machine: chosen, settings: changes }, run) {
    const tests = SOURCES.map(({ machine, points, settings }) =>
      scenario('bandwidth', machine, points.at(-1)!.bytes, { ...settings, ...(machine === chosen && changes) }),
    );
    const rows = (await run(tests)).map((result, index) => {
      const [{ machine, points, basis }, { settings }] = [SOURCES[index], tests[index]];
      const link = LINKS[settings['link.type']];
      const lanes = settings['link.width'] || link.usualLanes;
      const { packetBytes, wireBytes } = rdmaFraming(settings);
      const measured = points.at(-1)!.value;
      const rates = ratesOf(result);
      return {
        ...link,
        machine,
        lanes,
        ...rates,
        bottleneck: result.bottleneck,
        measured,
        packet: [packetBytes, wireBytes(packetBytes)],
        estimate: formatRate((rates.data * packetBytes) / wireBytes(packetBytes)),
        error: signedPercent(result.bytesPerSecond / measured - 1, 1),
        basis: machine === chosen && isAltered(machine, changes) ? 'altered' : basis,
      };
    });
    return { rows, chosen: rows.find(({ machine }) => machine === chosen)! };
  },

  summary: ({ chosen: { name, measured, signalling, data, goodput, basis } }) =>
    `${name} measured ${formatRate(measured)}: ${formatPercent(measured / signalling)} of its signalling rate, and ${formatPercent(measured / data)} of its data rate. ${basis === 'altered' ? 'With your changes, the' : 'The'} simulator gives ${formatRate(goodput)}.`,

  napkin: ({ chosen: { lanes, laneGbps, code, packet, estimate, goodput, bottleneck } }) => ({
    formula: 'lanes × lane rate × code × payload share ÷ 8',
    filled: `${lanes} × ${formatNumber(laneGbps, 7)} Gb/s × ${code.dataBits}/${code.wireBits} × ${packet.join('/')} ÷ 8`,
    estimate,
    simulated: formatRate(goodput),
    why:
      bottleneck === 'link'
        ? 'The link is the limit, so only the time to start and finish is missing from the napkin.'
        : `The napkin knows only the link, and here the limit is the ${bottleneck}.`,
  }),

  table: ({ rows }) => ({
    columns: ['Link', 'Signalling, MB/s', 'Data, MB/s', 'Simulated, MB/s', 'Measured, MB/s', 'Error, %', 'Basis'],
    rows: rows.map((row) => [
      row.name,
      ...[row.signalling, row.data, row.goodput, row.measured].map((rate) => rate / 1e6),
      100 * (row.goodput / row.measured - 1),
      row.basis,
    ]),
  }),

  numbers: ({ chosen: { goodput, measured, estimate, error } }) => ({
    napkin: estimate,
    simulated: formatRate(goodput),
    measured: formatRate(measured),
    error,
  }),
});

import { measurement, scenario, traced } from '../../../catalog/index.ts';
import type { Point } from '../../../charts/axis.ts';
import { BOTTLENECK_LOOKS } from '../../../charts/layers.ts';
import { tcpFraming } from '../../../sim/wire/framing.ts';
import { stepOf } from '../../../sim/index.ts';
import { formatBytes, formatNumber, formatPercent, formatRate } from '../../../units.ts';
import { choice, size } from '../../controls.ts';
import { signedPercent } from '../../evidence.ts';
import { defineFigure } from '../../figure.ts';
import { MEASURED, receiverLoads, stopsOf, streamOn } from '../stream.ts';

export const MTUS = [576, 1000, 1500, 2044, 3000, 4092, 5000, 6000, 7000, 8000, 9000];
const NETWORKS = { sdr: 'IPoIB', 'myrinet-2000': 'Myrinet-2000', 'myri-10g': 'Myri-10G' };
const PACKETS_TRACED = 100;

function dotOf(machine: string): Point {
  if (machine === 'sdr') return [2044, MEASURED];
  return [9000, measurement('ip-over-myrinet').series[machine].points[0].value];
}

export default defineFigure({
  title: 'Fewer, larger packets',
  caption:
    "Above, each packet's time on the link and in the receiver's kernel: a row with no gaps is the limit. Below, three networks in one host, and two ceilings for the one that you chose. Where it falls short of both, the sender's core is full. Past 4,092 B, IPoIB needs connected mode.",
  credit: "Dots: HB Chen and Myricom. IPoIB's line was fitted, and Myrinet's are predicted.",
  question: "Would Myrinet fall to IPoIB's share of its link, if its packets were as small?",
  controls: {
    machine: choice('Network', 'sdr', NETWORKS, 'The adapter and the link.'),
    mtu: size(2044, MTUS, 'MTU'),
  },
  presets: {
    'Myri-10G at 9000': { machine: 'myri-10g', mtu: 9000 },
    'Myri-10G at 1500': { machine: 'myri-10g', mtu: 1500 },
    'Myrinet-2000 at 1500': { machine: 'myrinet-2000', mtu: 1500 },
  },

  async compute({ machine, mtu, settings: changes }, run) {
    // Only connected mode takes IPoIB past 4092 B. With no offloads to lose, it is the same below that.
    const at = (name: string, bytes: number) => streamOn(name, { 'ip.mode': 'connected', ...changes, 'ip.mtu': bytes });
    const stream = at(machine, mtu);
    const { settings } = stream;
    const { packetBytes } = tcpFraming(settings);
    const [result, burst] = await run([
      stream,
      traced(scenario('one-message', machine, PACKETS_TRACED * packetBytes, { ...settings, exact: true })),
    ]);
    const networks = await Promise.all(
      Object.entries(NETWORKS).map(async ([name, label]) => {
        const results = await run(MTUS.map((bytes) => at(name, bytes)));
        return { label, results, dot: dotOf(name), chosen: name === machine };
      }),
    );
    const { results, label, dot } = networks.find(({ chosen }) => chosen)!;
    const ceilings = {
      link: results.map(({ ledger }) => stepOf(ledger, 'headers')!.remaining),
      kernel: results.map((one) => one.bytesPerSecond / receiverLoads(one, settings['cpu.cores']).at(-1)!),
    };
    return {
      label,
      result,
      networks,
      ceilings,
      mtu,
      stops: stopsOf(burst.trace!),
      share: result.bytesPerSecond / stepOf(result.ledger, 'code')!.remaining,
      packets: formatNumber(Number((result.bytesPerSecond / packetBytes).toPrecision(3))),
      error: results[MTUS.indexOf(dot[0])].bytesPerSecond / dot[1] - 1,
    };
  },

  summary: ({ label, mtu, result, share, packets }) =>
    `At an MTU of ${formatBytes(mtu)}, ${label} carries ${packets} packets a second: ${formatRate(result.bytesPerSecond)}, or ${formatPercent(share)} of its link, held back by ${BOTTLENECK_LOOKS[result.bottleneck].label}.`,

  table: ({ networks }) => ({
    columns: ['MTU, B', ...networks.map(({ label }) => `${label}, MB/s`)],
    rows: MTUS.map((mtu, index) => [mtu, ...networks.map(({ results }) => results[index].bytesPerSecond / 1e6)]),
  }),

  numbers: ({ result, share, packets, error }) => ({
    rate: formatRate(result.bytesPerSecond),
    share: formatPercent(share),
    packets,
    error: signedPercent(error, 1),
  }),
});

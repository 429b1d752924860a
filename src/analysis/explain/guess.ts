// Guesses at the link, for a text that does not describe it.

import { OVERSHOOT } from '../../readers/hardware/paths.ts';
import type { Hardware, Run } from '../../readers/index.ts';
import { linkRates } from '../../sim/index.ts';
import { Case } from './case.ts';
import { type Interconnect, INTERCONNECTS } from './interconnects.ts';
import { directionsOf, fastest, largeFrom, samplesOf } from './samples.ts';

/** The link that a card is built for, by what its own PCIe interface can do. */
const BUILT_FOR: Record<string, string> = {
  '1 8': 'ddr',
  '2 8': 'qdr',
  '3 8': 'fdr',
  '3 16': 'edr',
  '4 8': 'edr',
  '4 16': 'hdr',
  '5 16': 'ndr',
  '6 16': 'xdr',
};

export const interconnectBuiltFor = (hardware: Hardware): Interconnect | undefined =>
  INTERCONNECTS.find(
    ({ type }) => type === BUILT_FOR[`${hardware['pcie.capableGen']} ${hardware['pcie.capableLanes']}`],
  );

/** The links on which this run would be healthy, and the likeliest link to draw it against. */
export function guessInterconnects(run: Run, hardware: Hardware): { fitting: Interconnect[]; nearest: Interconnect } {
  const layer = hardware['link.layer'];
  const possible = INTERCONNECTS.filter((one) => !layer || one.layer === layer);
  const points = samplesOf(run);
  const measured = (fastest(points)?.bytesPerSecond ?? 0) / directionsOf(run);
  const shareOf = ({ type, lanes }: Interconnect): number => measured / (1e6 * linkRates(type, lanes).data);
  const roomy = possible.filter((one) => shareOf(one) <= OVERSHOOT);
  const fitting = roomy.filter((one) => shareOf(one) > 0.6 && new Case(run, {}, one).isFull);
  const isLarge = points.some(({ bytes }) => bytes >= largeFrom(run));
  const isNative = (one: Interconnect): boolean => (one.layer === 'ethernet') === (run.clues.api === 'sockets');
  const [slowest = possible.at(-1)!] = roomy;
  const nearest = roomy.find((one) => one.nominalGbps === slowest.nominalGbps && isNative(one)) ?? slowest;
  const fallback = isLarge ? nearest : possible.find((one) => one.nominalGbps === 100)!;
  return { fitting, nearest: fitting.find(isNative) ?? fitting[0] ?? fallback };
}

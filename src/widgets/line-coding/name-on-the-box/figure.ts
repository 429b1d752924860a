import { greatest, groups, least } from 'd3-array';
import { scenario } from '../../../catalog/index.ts';
import { BOTTLENECK_LOOKS } from '../../../charts/layers.ts';
import { LINKS, type LinkType, type Settings } from '../../../sim/index.ts';
import { PCIE_LANES } from '../../../sim/host/pcie.ts';
import { linkRates } from '../../../sim/wire/links.ts';
import { formatGbps, formatPercent, formatRate, MiB } from '../../../units.ts';
import { choice, flag, oneOf } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';
import { ratesOf } from '../rate-parts.ts';

/** The fastest host that we have, so that the link is the limit wherever it can be. */
const HOST = 'ndr';

const family = (...names: string[]): LinkType[] =>
  (Object.keys(LINKS) as LinkType[]).filter((type) => names.includes(LINKS[type].family));

/** A number stands for a generation of PCIe. */
const GROUPS = {
  tens: ['sdr', 'xaui'],
  rivals: ['sdr', 'xaui', 'ddr', 'myrinet-2000', '1000base-x'],
  infiniband: family('infiniband'),
  ethernet: family('ethernet'),
  others: family('myrinet', 'omnipath'),
  pcie: PCIE_LANES.map((_, index) => index + 1),
} satisfies Record<string, (LinkType | number)[]>;

/** The group `tens` opens the lesson, so it goes by plainer names. */
export const TENS = ['InfiniBand', 'Ethernet'];

function entry(id: LinkType | number, chosenLanes: number, changes: Partial<Settings>) {
  const isSlot = typeof id === 'number';
  const link = isSlot ? { ...PCIE_LANES[id - 1], name: `PCIe gen${id}`, usualLanes: 8, assumed: undefined } : LINKS[id];
  // The widest link has 12 lanes, and the widest slot 16.
  const lanes = chosenLanes > 8 ? (isSlot ? 16 : 12) : chosenLanes || link.usualLanes;
  const own = isSlot ? { 'pcie.gen': id, 'pcie.lanes': lanes } : { 'link.type': id, 'link.width': lanes };
  const test = scenario(isSlot ? 'dma-write' : 'bandwidth', HOST, 4 * MiB, { stack: 'rdma', ...changes, ...own });
  return { ...link, id, isSlot, lanes, test };
}

/** One note for each assumption, with the links that share it. */
function footnotes(ids: (LinkType | number)[]): string {
  const unsure = ids.map((id) => entry(id, 0, {})).filter(({ assumed }) => assumed);
  return groups(unsure, ({ assumed }) => assumed)
    .map(([assumed, links]) => ` *Assumed for ${links.map(({ name }) => name).join(' and ')}: ${assumed}.`)
    .join('');
}

export default defineFigure({
  title: 'The name on the box',
  caption: ({ group }) =>
    group === 'tens'
      ? 'At the top are the bytes that one lane of each link carries in the same time, over the signal that spells each in ten bits. Each bar is all the lanes of a link together.'
      : 'Each bar is a signalling rate in one direction, and × 4 means four lanes side by side. The line code takes its share first, which leaves the data rate. Headers and the host computer take theirs, and goodput is what a program gets.',
  credit: ({ group }) =>
    group === 'tens'
      ? "SDR InfiniBand, and the four-lane kind of Ethernet, XAUI. Rates from rdma-core and Intel's manual."
      : (group === 'pcie'
          ? 'Rates from pcie-model. Goodput is simulated, for a modern adapter writing to memory in packets of 512 bytes.'
          : "Rates from rdma-core, UCX and vendors' manuals. Goodput is simulated on one PCIe gen5 host with 4 KiB packets, whatever the link's age.") +
        footnotes(GROUPS[group]),
  question: 'Two boxes say 10 Gb/s. Do they carry the same?',
  machine: HOST,
  controls: {
    group: choice(
      'Links',
      'rivals',
      {
        tens: 'The two tens',
        rivals: 'The rivals of 2007',
        infiniband: 'InfiniBand',
        ethernet: 'Ethernet',
        others: 'Myrinet and Omni-Path',
        pcie: 'PCIe slots',
      },
      'Which links to compare.',
    ),
    lanes: oneOf('Lanes (0: as sold)', '', 0, [0, 1, 2, 4, 8, 12, 16], 'Above 8, a link has 12 and a slot 16.'),
    shares: flag('Stretch to equal length', false, 'Compare shares, not rates.'),
  },

  async compute({ group, lanes, settings }, run) {
    const entries = GROUPS[group].map((id) => entry(id, lanes, settings));
    const results = await run(entries.map(({ test }) => test));
    const rows = entries.map((one, index) => ({
      ...one,
      ...ratesOf(results[index]),
      bottleneck: results[index].bottleneck,
    }));
    // Fewer lanes should look like less, so the scale never shrinks below that of the links as sold.
    const most = Math.max(...rows.map((row) => row.signalling * Math.max(1, row.usualLanes / row.lanes)));
    return { group, rows, most };
  },

  summary({ group, rows }) {
    if (group === 'tens')
      return rows
        .map(
          (row, index) =>
            `${TENS[index]} signals at ${formatGbps(row.signalling, 4)} and carries ${formatGbps(row.data, 4)} of data.`,
        )
        .join(' ');
    const [{ name, signalling, data, goodput }] = rows;
    const cost = (row: (typeof rows)[0]): string => formatPercent(1 - row.data / row.signalling, 1);
    const [dearest, cheapest] = [least, greatest].map((pick) =>
      pick(rows, ({ code }) => code.dataBits / code.wireBits)!,
    );
    const held = rows.filter(({ isSlot, bottleneck }) => !isSlot && bottleneck !== 'link');
    return (
      `${name} signals at ${formatGbps(signalling, 4)}, has ${formatGbps(data, 4)} for data and delivers ${formatGbps(goodput)}.` +
      (cost(dearest) === cost(cheapest)
        ? ''
        : ` The code takes ${cost(dearest)} of ${dearest.name}, and ${cost(cheapest)} of ${cheapest.name}.`) +
      (held.length
        ? ` On this host, ${BOTTLENECK_LOOKS[held[0].bottleneck].label} holds back ${held.map((row) => row.name).join(', ')}.`
        : '')
    );
  },

  predict: {
    kind: 'choice',
    prompt: 'Both links are sold as 10 Gb/s. With a perfect computer at each end, which moves more data in a second?',
    options: ['InfiniBand, by a quarter', 'They are within a few percent', 'Ethernet, by a quarter'],
    answer: () =>
      `Ethernet has ${formatGbps(linkRates('xaui').data * 1e6)} for data, and InfiniBand ${formatGbps(linkRates('sdr').data * 1e6)}.`,
  },

  table: ({ rows }) => ({
    columns: ['Link', 'Lanes', 'Line code', 'Signalling, Gb/s', 'Data, Gb/s', 'Goodput, Gb/s', 'Assumed'],
    rows: rows.map((row) => [
      row.name,
      row.lanes,
      row.code.name,
      ...[row.signalling, row.data, row.goodput].map((rate) => rate / 125e6),
      row.assumed ?? '',
    ]),
  }),

  numbers: ({ rows }) =>
    Object.fromEntries(
      rows.flatMap(({ id, signalling, data, goodput }) => [
        [`${id}Signalling`, formatGbps(signalling, 6)],
        [`${id}Data`, formatGbps(data, 4)],
        [`${id}Goodput`, formatRate(goodput)],
      ]),
    ),
});

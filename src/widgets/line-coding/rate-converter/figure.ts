import { linkRates } from '../../../sim/wire/links.ts';
import { formatNumber, formatPercent, GiB, MiB } from '../../../units.ts';
import { choice, number } from '../../controls.ts';
import { defineFigure } from '../../figure.ts';

/** Each in bytes per second. Their keys differ by more than case, which a link does not keep. */
export const UNITS = {
  gbit: { name: 'Gb/s', size: 125e6, meaning: '10⁹ bits' },
  mb: { name: 'MB/s', size: 1e6, meaning: '10⁶ bytes' },
  mib: { name: 'MiB/s', size: MiB, meaning: '2²⁰ bytes' },
  gib: { name: 'GiB/s', size: GiB, meaning: '2³⁰ bytes' },
};
const units = Object.entries(UNITS);

export const amountIn = (rate: number, { name, size }: typeof UNITS.mb): string =>
  `${formatNumber(rate / size, 4)} ${name}`;

export default defineFigure({
  title: 'One rate on four rulers',
  caption:
    'The same length is the same rate on every ruler. A small b is a bit and a capital B a byte, and an i makes the prefix a power of two.',
  credit: 'The SI and IEC prefixes.',
  question: 'Is 8 Gb/s the same as 1,024 MB/s?',
  controls: {
    amount: {
      ...number('Rate', '', 8, [0.001, 1e6, 0.001], 'Type any number.'),
      stops: [1, 2, 4, 8, 10, 16, 25, 40, 56, 100, 200, 400, 420, 1000, 1024],
    },
    unit: choice(
      'Unit',
      'gbit',
      Object.fromEntries(units.map(([key, { name }]) => [key, name])) as Record<keyof typeof UNITS, string>,
      'What the rate is in.',
    ),
  },
  presets: {
    '8 Gb/s': {},
    '1,024 MB/s': { amount: 1024, unit: 'mb' },
    '200 Gb/s': { amount: 200 },
  },

  compute: ({ amount, unit }) => ({ rate: amount * UNITS[unit].size }),
  summary: ({ rate }) => `${units.map(([, unit]) => amountIn(rate, unit)).join(' = ')}.`,
  table: ({ rate }) => ({ columns: ['Unit', 'Rate'], rows: units.map(([, { name, size }]) => [name, rate / size]) }),
  numbers: ({ rate }) => ({
    ...Object.fromEntries(units.map(([key, unit]) => [key, amountIn(rate, unit)])),
    ofSdr: formatPercent(rate / (linkRates('sdr').data * 1e6), 1),
  }),
});

import type { Colour } from '../../charts/palette.ts';
import { type Result, stepOf } from '../../sim/index.ts';

/** A run's ledger as four falling rates, in bytes per second. */
export function ratesOf({ ledger, bytesPerSecond }: Result) {
  return {
    signalling: stepOf(ledger, 'signalling')!.remaining,
    data: stepOf(ledger, 'code')!.remaining,
    payload: stepOf(ledger, 'headers')!.remaining,
    goodput: bytesPerSecond,
  };
}

export const RATE_KEYS: { label: string; colour: Colour }[] = [
  { label: 'goodput', colour: 'payload' },
  { label: 'host', colour: 'waiting' },
  { label: 'headers', colour: 'headers' },
  { label: 'line code', colour: 'code' },
];

/** The parts of a bar, each as a share of `whole`. */
export const rateParts = ({ signalling, data, payload, goodput }: ReturnType<typeof ratesOf>, whole: number) =>
  [goodput, payload - goodput, data - payload, signalling - data].map((rate, index) => ({
    ...RATE_KEYS[index],
    value: rate / whole,
  }));

import { scenario, traced } from '../../catalog/index.ts';
import type { Axis } from '../../charts/axis.ts';
import { pcieRates } from '../../sim/host/pcie.ts';
import { type Result, type Scenario, type Span, type Stage, stepOf } from '../../sim/index.ts';
import { formatNumber } from '../../units.ts';
import type { Simulate } from '../figure.ts';

// What this lesson's figures share. They all speak in Gb/s, as the 2007 post did.

/** In bytes per second. */
export const GBPS = 125e6;

export const gbpsAxis = (from: number, to: number): Axis => ({
  label: 'Goodput, Gb/s',
  domain: [from, to],
  format: (rate) => formatNumber(rate),
});

export const gbpsOf = (result: Result): number => result.bytesPerSecond / GBPS;

/** What one stage of a run's ledger would allow by itself. */
export const ceilingOf = ({ ledger }: Result, stage: Stage): number => stepOf(ledger, stage)!.ceiling!;

/** A single transfer on an idle bus, with its trace. */
export const closeUp = (...[benchmark, machine, bytes, settings]: Parameters<typeof scenario>): Scenario =>
  traced(scenario(benchmark, machine, bytes, { ...settings, 'benchmark.warmUp': false, 'benchmark.iterations': 1 }));

export const dataPackets = ({ trace }: Result): Span[] => trace!.spans.filter((span) => span.bytes > 0);

/** Each read request in a trace, with the completions that answer it. Those were all queued at one moment. */
export function readsIn(result: Result): { request: Span; completions: Span[] }[] {
  const packets = dataPackets(result);
  const moments = [...new Set(packets.map((span) => span.queued))];
  return result
    .trace!.spans.filter((span) => span.bytes === 0)
    .map((request, index) => ({ request, completions: packets.filter((span) => span.queued === moments[index]) }));
}

/** A bandwidth test, with its slot's name and data rate in bytes per second. */
export interface SlotTest {
  result: Result;
  slot: string;
  slotRate: number;
}

export async function slotTests(scenarios: Scenario[], run: Simulate): Promise<SlotTest[]> {
  return (await run(scenarios)).map((result, index) => {
    const { 'pcie.gen': gen, 'pcie.lanes': lanes } = scenarios[index].settings;
    return { result, slot: `gen${gen} x${lanes}`, slotRate: pcieRates(gen, lanes).data * 1e6 };
  });
}

export const limitOf = ({ bottleneck }: Result): string =>
  bottleneck === 'bus' ? 'slot' : bottleneck === 'cpu' ? 'CPU' : bottleneck;

import type { Colour } from '../../charts/palette.ts';

/** The other colours stand for layers, so the scenarios use two colours, each solid and dashed. */
export const SCENARIO_LOOKS: readonly { colour: Colour; dashed: boolean }[] = [
  { colour: 'payload', dashed: false },
  { colour: 'ink', dashed: false },
  { colour: 'payload', dashed: true },
  { colour: 'ink', dashed: true },
];

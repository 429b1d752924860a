import { sweep } from '../../src/catalog/index.ts';
import { OSU_SIZES, simulate } from '../../src/sim/index.ts';

/** The rows that osu_bw would print on a simulated machine. */
export const simulatedRows = (machine, changes) =>
  sweep('bandwidth', machine, OSU_SIZES, changes)
    .map(simulate)
    .map(({ bytes, bytesPerSecond }) => [bytes, (bytesPerSecond / 1e6).toFixed(2)]);

import type { Rates } from '../engine/resource.ts';
import { LINE_CODES } from '../wire/line-codes.ts';
import { laneRates, type Lanes } from '../wire/links.ts';

/** A 12-byte header inside 8 bytes of framing, sequence number and CRC. */
export const COMPLETION_OVERHEAD = 20;
/** A write or a read request has a 16-byte header, for its 64-bit address. */
export const REQUEST_OVERHEAD = 24;
/** Link-layer packets answer TLPs in the opposite direction: one per read request, two per four data TLPs. */
export const DLLP_BYTES = 8;
export const DLLP_BYTES_PER_DATA_TLP = 4;
/** Clock compensation takes 4 symbols in every 1538. */
export const SKIP_SHARE = 4 / 1538;

/** Generations 1 to 6. */
export const PCIE_LANES: readonly Lanes[] = [
  { laneGbps: 2.5, code: LINE_CODES['8b10b'] },
  { laneGbps: 5, code: LINE_CODES['8b10b'] },
  { laneGbps: 8, code: LINE_CODES['128b130b'] },
  { laneGbps: 16, code: LINE_CODES['128b130b'] },
  { laneGbps: 32, code: LINE_CODES['128b130b'] },
  { laneGbps: 64, code: LINE_CODES.pcieFlits },
];

export const pcieRates = (generation: number, lanes: number): Rates => laneRates(PCIE_LANES[generation - 1], lanes);

/** How many pieces a range makes when it is cut at every multiple of `boundary`. */
export const countPieces = (address: number, bytes: number, boundary: number): number =>
  bytes === 0 ? 0 : Math.ceil((address + bytes) / boundary) - Math.floor(address / boundary);

/** The length of the first of those pieces. */
export const firstPiece = (address: number, bytes: number, boundary: number): number =>
  Math.min(bytes, boundary - (address % boundary));

/** A TLP carries whole 4-byte words. */
export const wordBytes = (address: number, bytes: number): number => 4 * countPieces(address, bytes, 4);

export interface LineCode {
  name: string;
  /** Of every `wireBits` sent, `dataBits` are data. */
  dataBits: number;
  wireBits: number;
}

export const LINE_CODES = {
  none: { name: 'no block code', dataBits: 1, wireBits: 1 },
  '8b10b': { name: '8b/10b', dataBits: 8, wireBits: 10 },
  '64b66b': { name: '64b/66b', dataBits: 64, wireBits: 66 },
  '128b130b': { name: '128b/130b', dataBits: 128, wireBits: 130 },
  // 256/257 of the 514 symbols in every 528 or 544 that are not Reed-Solomon parity.
  rs528: { name: '256b/257b with RS(528,514)', dataBits: 64, wireBits: 66 },
  rs544: { name: '256b/257b with RS(544,514)', dataBits: 16, wireBits: 17 },
  // Of the other 20 bytes, 6 are the link layer's and 14 find and correct errors.
  pcieFlits: { name: '256-byte flits', dataBits: 236, wireBits: 256 },
  flits: { name: '65-bit flits', dataBits: 1024, wireBits: 1056 },
} satisfies Record<string, LineCode>;

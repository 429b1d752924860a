import type { Found, Paste } from '../paste.ts';
import { readTables } from '../table/index.ts';
import { imb } from './imb.ts';
import { iperf } from './iperf.ts';
import { iperfJson } from './iperf-json.ts';
import { netperf } from './netperf.ts';
import { netpipe } from './netpipe.ts';
import { osu } from './osu.ts';
import { perftest } from './perftest.ts';
import { qperf } from './qperf.ts';
import { ucxPerftest } from './ucx-perftest.ts';

const HEADED = [osu, perftest, imb, netperf, ucxPerftest, iperfJson];

/** Tools whose every line is unmistakable go first, and a plain table gets what is left. */
export const findRuns = (paste: Paste): Found[] => [
  ...[netpipe, iperf, qperf].flatMap((read) => read(paste)),
  ...paste.readSections(HEADED),
  ...readTables(paste.lines),
];

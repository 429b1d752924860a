import { pagePool } from '../../worker/page-pool.ts';
import type { Jobs } from './jobs.ts';

/** Runs one of `jobs.ts` in a worker. A diagnosis reports no progress, so the watchdog gives it a minute. */
export const runJob = pagePool.jobsOf<Jobs>({ script: 'explain.worker', isCooperative: false, timeoutMs: 60_000 });

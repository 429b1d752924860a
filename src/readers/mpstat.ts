import { max } from 'd3-array';
import { mark } from './lines.ts';
import type { Paste } from './paste.ts';

/** A core's number and its shares of time, of which the idle one is last. */
const ROW = /^(?:Average: |[\d:]{8}(?: [AP]M)? )?(all|\d{1,4})(?: \d{1,3}[.,]\d\d){7,10} (\d{1,3})[.,]\d\d$/gm;

/** The highest load, in percent, of any one core in the output of `mpstat -P ALL`. */
export function busiestCore(paste: Paste): number | undefined {
  if (!paste.text.includes('%idle')) return undefined;
  const rows = paste.find(ROW);
  for (const { from } of rows) mark(from);
  return max(rows, ({ groups: [, core, idle] }) => (core === 'all' ? undefined : Math.max(0, 100 - Number(idle))));
}

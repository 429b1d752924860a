import type { Machine } from '../../catalog/index.ts';
import type { Hardware, Run } from '../../readers/index.ts';
import { fit, fitStart } from './index.ts';

/** Fits a machine to the run at this index of a paste. */
export function fitPaste(
  { runs, hardware }: { runs: Run[]; hardware: Hardware },
  index: number,
  chosen?: Machine,
  onProgress?: (share: number) => void,
) {
  const { on, fixed } = fitStart(runs[index], hardware, chosen);
  return { machine: on.name, ...fit(runs[index], on, fixed, onProgress) };
}

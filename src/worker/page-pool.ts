import { Pool } from './pool.ts';

const addresses = new Map<string, string>();

/** A worker's own file cannot be loaded from another origin or from a disk, so it starts from the scripts' text. */
function spawn(script: string): Worker {
  if (!addresses.has(script)) {
    addresses.set(script, URL.createObjectURL(new Blob([loader.pack([script])], { type: 'text/javascript' })));
  }
  return new Worker(addresses.get(script)!);
}

export const pagePool = new Pool(spawn, navigator.hardwareConcurrency);

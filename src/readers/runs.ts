// Each run's figures, joined with what the text around them says.

import { netpipeApi } from './benchmarks/netpipe.ts';
import { cluesIn } from './clues.ts';
import { type Start, startsOf } from './starts.ts';
import { endsOf, targetOf } from './ends.ts';
import { routes } from './hardware/interfaces.ts';
import { known } from './hardware/parts.ts';
import type { Hosts } from './hosts.ts';
import type { Line } from './lines.ts';
import type { Found, Paste } from './paste.ts';
import type { Clues, Run } from './reading.ts';

const MOST_ENDS = 16;
const LOCAL_ADDRESS = /\blocal\s((?:\d{1,3}\.){3})\d/;

/** The lines between each run and the one before. */
function gapsAbove(found: Found[], lines: Line[], placeOf: (line: Line) => number): Line[][] {
  let next = 0;
  return found.map(({ from }) => {
    const gap = lines.slice(next, placeOf(from[0]) + 1);
    next = Math.max(next, placeOf(from.at(-1)!) + 1);
    return gap;
  });
}

/** The interface that a socket's traffic left by, if the text lists its network. */
function routeOf({ text, command }: Start, interfaces: Map<string, string>): Clues {
  const network = LOCAL_ADDRESS.exec(text)?.[1] ?? /^(?:\d+\.){3}/.exec(targetOf(command) ?? '')?.[0];
  const device = interfaces.get(network ?? '');
  return device ? { device, layer: device.startsWith('ib') ? 'infiniband' : 'ethernet' } : {};
}

export function runsOf(found: Found[], paste: Paste, hosts: Hosts, busiestCore?: number): Run[] {
  const places = new Map(paste.lines.map(({ number }, place) => [number, place]));
  const placeOf = (line: Line): number => places.get(line.number)!;
  const ordered = found.toSorted((a, b) => placeOf(a.from[0]) - placeOf(b.from[0]));
  const starts = startsOf(ordered, gapsAbove(ordered, paste.lines, placeOf));
  const interfaces = routes(paste.text);
  return ordered.map(({ from, ...run }, index) => {
    const start = starts[index];
    const api = run.clues.api ?? (run.tool === 'netpipe' ? netpipeApi(start.text) : undefined);
    const { names, sameNode } = endsOf(start);
    const clues = known({
      api,
      sameNode: sameNode || undefined,
      ends: names.length > 0 ? names.slice(0, MOST_ENDS).map((name) => hosts.numberOf(name)) : undefined,
      // Only for sockets: a library that waits by polling keeps a core full even when all is well.
      ...(api === 'sockets' && { busiestCore, ...routeOf(start, interfaces) }),
      ...cluesIn(start, api),
      ...run.clues,
      // Where the ranks say that they ran counts for more than the transports that they were given.
      ...(names.length > 1 && { sameNode: sameNode || undefined }),
    });
    return { ...run, clues, lines: [from[0].number, from.at(-1)!.number] };
  });
}

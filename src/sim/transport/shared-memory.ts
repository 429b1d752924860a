import { CAUSE } from '../engine/critical-path.ts';
import type { Train } from '../engine/train.ts';
import type { World } from '../engine/world.ts';
import type { Core } from '../host/core.ts';
import type { Pipe } from './stream.ts';

function copy(core: Core, train: Train, address: number, bytes: number): void {
  const cost = core.copyTime(address, bytes);
  core.process(train, bytes, 0, 'copy', 'copy', cost);
  train.reassign(core, cost, CAUSE.memory);
}

/** Within a node, one core copies fragments into a shared ring while the other copies them out. */
export function sharedMemoryPipe(world: World): Pipe {
  const { settings, clock } = world;
  const latency = settings['memory.latency'];
  const pieceBytes = settings['mpi.fragmentSize'];
  return {
    pieceBytes,
    windowBytes: pieceBytes * settings['mpi.eagerBuffers'],
    fillBytes: 2 * latency * settings['cpu.copyRate'] + 2 * pieceBytes,

    produce({ write, offset, bytes }, train) {
      const { core } = write.from;
      core.carry(bytes, bytes);
      copy(core, train, write.source + offset, bytes);
    },

    carry({ write: { from, to, label }, bytes }, train, arrived) {
      const activity = bytes > 0 ? 'data' : 'control';
      train.delay(latency);
      world.recorder?.flight({ from: from.id, to: to.id, label, activity, bytes, start: clock.now, end: train.tail });
      train.atHead(() => arrived(train));
    },

    consume({ write, offset, bytes }, train) {
      copy(write.to.core, train, write.target() + offset, bytes);
    },

    acknowledge: (_batch, train, freed) => train.atTail(freed, latency),
  };
}

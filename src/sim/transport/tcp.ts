import type { Train } from '../engine/train.ts';
import type { World } from '../engine/world.ts';
import type { Core } from '../host/core.ts';
import type { Endpoint } from '../host/node.ts';
import type { Settings } from '../settings/index.ts';
import { tcpFraming } from '../wire/framing.ts';
import { linkRates } from '../wire/links.ts';
import type { Fabric } from './fabric.ts';
import { Parcel } from './parcel.ts';
import { pathDelay } from './port.ts';
import type { Batch, Pipe } from './stream.ts';
import { LARGE_SEND_BYTES, tcpCosts } from './tcp-costs.ts';

/** A receiver acknowledges every second segment. */
const SEGMENTS_PER_ACK = 2;

/** Interrupts go to the last core, or with several receive queues to the last few. */
function interruptCore(settings: Settings, { node, local }: Endpoint): Core {
  const cores = settings['cpu.cores'];
  return node.core(cores - 1 - ((local % settings['tcp.receiveQueues']) % cores));
}

/**
 * TCP with no loss and no congestion control. Each side copies. The receiver's kernel handles every packet on
 * the core that takes the interrupts, and then wakes the reader on its own core.
 */
export function tcpPipe(world: World, fabric: Fabric): Pipe {
  const { settings } = world;
  const framing = tcpFraming(settings);
  const { largeSend, checksumPerByte, interruptPerPacket, held } = tcpCosts(settings);
  const perArrival = settings['tcp.receiveCost'] + interruptPerPacket;
  const wake = settings['tcp.wakeLatency'];
  const roundTrip = 2 * (pathDelay(settings) + held + perArrival) + wake + settings['tcp.sendCost'];

  /** Trips through the sender's stack. With large send, one serves 64 KiB and its cost is spread over them. */
  function handovers({ write, bytes }: Batch, train: Train): number {
    if (!largeSend || bytes === 0) return train.count;
    return (Math.ceil(write.bytes / LARGE_SEND_BYTES) * bytes) / write.bytes;
  }

  /** Packets cross the network, and the kernel at the far end takes them in. */
  function deliver(parcel: Parcel, train: Train, then: (train: Train) => void): void {
    train.delay(held);
    train.atHead(() => {
      const cost = train.count * perArrival + parcel.bytes * checksumPerByte;
      interruptCore(settings, parcel.to).process(train, parcel.bytes, cost, 'interrupt', parcel.label);
      then(train);
    });
  }

  function send(parcel: Parcel, train: Train, sendRequests: number): void {
    parcel.batch = train;
    parcel.sendRequests = sendRequests;
    parcel.receiveRequests = train.count;
    fabric.send(parcel);
  }

  return {
    pieceBytes: framing.packetBytes,
    windowBytes: settings['tcp.window'],
    fillBytes: roundTrip * linkRates(settings['link.type'], settings['link.width']).data + 8 * framing.packetBytes,

    produce(batch, train) {
      const { write, offset, bytes, isFirst } = batch;
      const { core } = write.from;
      const call = isFirst ? settings['tcp.callCost'] : 0;
      const kernel = call + handovers(batch, train) * settings['tcp.sendCost'] + bytes * checksumPerByte;
      core.process(train, bytes, kernel, 'kernel', 'send', core.copyTime(write.source + offset, bytes));
    },

    carry(batch, train, arrived) {
      const { from, to, rail, label } = batch.write;
      const parcel: Parcel = new Parcel(from, to, rail, label, batch.bytes, framing, (landed) =>
        deliver(parcel, landed, () => {
          landed.delay(wake);
          landed.atHead(() => arrived(landed));
        }),
      );
      send(parcel, train, handovers(batch, train));
    },

    consume({ write, offset, bytes, isFirst }, train) {
      const { core } = write.to;
      const kernel = (isFirst ? settings['tcp.callCost'] : 0) + train.count * settings['tcp.readCost'];
      core.process(train, bytes, kernel, 'kernel', 'read', core.copyTime(write.target() + offset, bytes));
    },

    acknowledge({ write, offset, bytes }, train, freed) {
      const acksBefore = (position: number): number => Math.floor(position / framing.packetBytes / SEGMENTS_PER_ACK);
      const count = acksBefore(offset + bytes) - acksBefore(offset);
      // An odd segment's acknowledgement rides on a later packet: it takes as long, but costs nothing.
      if (count === 0) return train.atTail(freed, pathDelay(settings) + held + perArrival);
      const acks = train.answers(count);
      const parcel: Parcel = new Parcel(write.to, write.from, write.rail, 'ack', 0, framing, (landed) =>
        deliver(parcel, landed, () => landed.atTail(freed)),
      );
      acks.atHead(() => send(parcel, acks, count));
    },
  };
}

import type { Action } from '../engine/clock.ts';
import type { World } from '../engine/world.ts';
import type { Endpoint } from '../host/node.ts';
import { Fabric } from '../transport/fabric.ts';
import { fragmentPipe } from '../transport/fragments.ts';
import { Rdma } from '../transport/rdma.ts';
import { sharedMemoryPipe } from '../transport/shared-memory.ts';
import { Streams } from '../transport/streams.ts';
import { tcpPipe } from '../transport/tcp.ts';
import { copyRendezvous, eagerCopy } from './copying.ts';
import type { Message } from './message.ts';
import { Rails } from './rails.ts';
import { Registration } from './registration.ts';
import { eagerSend, plainWrite, rget, rput } from './direct.ts';

/** The communication library: it picks each message's protocol, and holds what the protocols share. */
export class Library {
  readonly rdma: Rdma;
  readonly rails: Rails;
  readonly registration: Registration;
  /** µs of the library's own work. The plain stacks have none. */
  readonly costs: { send: number; receive: number; control: number };
  completedMessages = 0;
  private readonly network: Streams;
  private readonly sharedMemory: Streams;
  private readonly isMpi: boolean;
  private readonly overTcp: boolean;
  private readonly adapterFetches: boolean;
  private readonly eagerLimit: number;

  constructor(readonly world: World) {
    const { settings } = world;
    const fabric = new Fabric(world);
    this.isMpi = settings.stack.startsWith('mpi');
    this.overTcp = settings.stack.endsWith('tcp');
    this.adapterFetches = !this.overTcp && settings['adapter.send'] === 'dma';
    this.eagerLimit = this.isMpi ? settings['mpi.eagerLimit'] : Infinity;
    this.rdma = new Rdma(world, fabric);
    this.rails = new Rails(settings, fabric.rails);
    this.registration = new Registration(world);
    this.network = new Streams(world, (this.overTcp ? tcpPipe : fragmentPipe)(world, fabric));
    this.sharedMemory = new Streams(world, sharedMemoryPipe(world));
    this.costs = this.isMpi
      ? { send: settings['mpi.sendCost'], receive: settings['mpi.receiveCost'], control: settings['mpi.controlCost'] }
      : { send: 0, receive: 0, control: 0 };
  }

  start(message: Message): void {
    const { from, to, bytes } = message;
    const { settings } = this.world;
    const remote = from.node !== to.node;
    const socketCost =
      remote && this.isMpi && this.overTcp
        ? settings['mpi.tcpMessageCost'] + (bytes * settings['mpi.tcpByteCost']) / 1000
        : 0;
    const direct = remote && this.adapterFetches;
    if (direct) from.core.work(this.costs.send, 'library', 'send');
    else message.setUp = this.costs.send + socketCost;

    if (direct && !this.isMpi) plainWrite(this, message);
    else if (bytes <= this.eagerLimit) (direct ? eagerSend : eagerCopy)(this, message);
    else if (!direct || settings['mpi.rendezvous'] === 'copy') copyRendezvous(this, message);
    else (settings['mpi.rendezvous'] === 'rput' ? rput : rget)(this, message);
  }

  streams(from: Endpoint, to: Endpoint): Streams {
    return from.node === to.node ? this.sharedMemory : this.network;
  }

  /** Sends one step of a handshake. */
  signal(
    from: Endpoint,
    to: Endpoint,
    label: string,
    arrived: Action,
    rail = this.rails.home(from, to),
    setUp = 0,
  ): void {
    if (from.node !== to.node && this.adapterFetches) {
      this.rdma.send(from, to, rail, label, 0, arrived);
    } else {
      const empty = { bytes: 0, source: 0, target: () => 0, sent: () => {} };
      this.streams(from, to).write({ ...empty, from, to, rail, label, setUp, received: arrived });
    }
  }

  /** The library notices an arrival only when the rank's core is free. */
  handle(rank: Endpoint, label: string, then: Action): void {
    rank.core.work(this.costs.control, 'library', label);
    rank.core.whenFree(then);
  }

  /** Once START has come and the receive is posted, the receiver's library acts on it. */
  announce(message: Message, matched: Action): void {
    const { from, to, posted } = message;
    const arrived = (): void => posted.whenComplete(() => this.handle(to, 'START', matched));
    this.signal(from, to, 'START', arrived, this.rails.home(from, to), message.setUp);
  }

  /** The send returns once the sender's core has done what it has booked. */
  finishSend(message: Message): void {
    message.from.core.whenFree(() => this.completeSend(message));
  }

  completeSend(message: Message): void {
    this.world.recorder?.mark({ rank: message.from.id, label: 'send done', time: this.world.clock.now });
    message.sent.complete();
  }

  finishReceive(message: Message): void {
    const { clock } = this.world;
    const { core } = message.to;
    core.work(this.costs.receive, 'library', 'receive');
    core.whenFree(() => {
      this.completedMessages++;
      this.world.recorder?.mark({ rank: message.to.id, label: 'receive done', time: clock.now });
      message.received.complete();
    });
  }
}

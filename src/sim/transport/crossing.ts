import type { Action } from '../engine/clock.ts';
import { CAUSE } from '../engine/critical-path.ts';
import type { Resource } from '../engine/resource.ts';
import type { Part, Span } from '../engine/trace.ts';
import { Train } from '../engine/train.ts';
import type { World } from '../engine/world.ts';
import type { Bus, BusLoad } from '../host/bus.ts';
import { COLD } from '../host/cache.ts';
import type { Settings } from '../settings/index.ts';
import type { Parcel } from './parcel.ts';
import type { Port } from './port.ts';

/** All buses are alike and most packets are of one size, so a packet's load is worked out when the size changes. */
function forLastSize(loadOf: (bus: Bus, bytes: number) => BusLoad): typeof loadOf {
  const last = { bytes: NaN, load: { forward: 0, backward: 0 } };
  return (bus, bytes) => {
    if (bytes !== last.bytes) [last.bytes, last.load] = [bytes, loadOf(bus, bytes)];
    return last.load;
  };
}

/** The settings that every train reads, looked up once. Times are in µs. */
export function pathCosts(settings: Settings) {
  return {
    busLatency: settings['bus.latency'],
    linkLatency: settings['link.latency'],
    send: settings['adapter.sendCost'],
    receive: settings['adapter.receiveCost'],
    descriptor: settings['adapter.descriptorCost'],
    dmaRate: settings['adapter.dmaRate'],
    inlineBytes: settings['adapter.inlineSize'],
    tags: settings['pcie.tags'],
    credits: settings['pcie.credits'],
    read: forLastSize((bus, bytes) => bus.read(0, bytes)),
    write: forLastSize((bus, bytes) => bus.write(0, bytes)),
  };
}

const advance = (address: number, bytes: number): number => (address === COLD ? COLD : address + bytes);

/** One train on its way from one node's memory to another's. Each stage is a method, and one event. */
export class Crossing extends Train {
  private readonly offset: number;
  private readonly isFirst: boolean;
  private readonly isLast: boolean;
  /** Bytes that one packet takes on the bus, and that the whole train takes on the link. */
  private readonly hostBytes: number;
  private readonly wireBytes: number;
  private stage = 0;

  private readonly proceed: Action = () => {
    switch (this.stage++) {
      case 0:
        return this.fetch();
      case 1:
        return this.transmit();
      case 2:
        return this.forward();
      case 3:
        return this.accept();
      case 4:
        return this.store();
      default:
        return this.arrive();
    }
  };

  constructor(
    private readonly world: World,
    private readonly costs: ReturnType<typeof pathCosts>,
    private readonly from: Port,
    private readonly to: Port,
    private readonly parcel: Parcel,
    private readonly bytes: number,
    private readonly left: Action,
  ) {
    const { framing, batch, sentBytes } = parcel;
    super(world.clock, batch?.count ?? Math.max(1, Math.ceil(bytes / framing.packetBytes)), batch);
    this.offset = sentBytes;
    this.isFirst = sentBytes === 0;
    this.isLast = sentBytes + bytes === parcel.bytes;
    const packetBytes = bytes / this.count;
    const header = this.isFirst ? parcel.headerBytes : 0;
    this.hostBytes = packetBytes + framing.hostHeaderBytes + header;
    this.wireBytes = this.count * framing.wireBytes(packetBytes) + header;
    this.start();
  }

  /** The doorbell crosses the bus, and the adapter's engine takes the request up. */
  private start(): void {
    const { costs, parcel } = this;
    const requests = this.isFirst ? parcel.sendRequests : 0;
    if (this.isFirst) parcel.startedAt = this.head;
    if (requests > 0) this.delay(costs.busLatency / 2);
    this.occupy(this.from.adapter.sendEngine, 'adapter-out', requests * costs.send + this.bytes / costs.dmaRate);
    this.atHead(this.proceed);
  }

  private fetch(): void {
    const { costs, parcel, count } = this;
    const { adapter } = this.from;
    const { bus } = adapter;
    const descriptors = this.isFirst ? parcel.sendRequests * costs.descriptor : 0;
    if (parcel.pushed || parcel.bytes <= costs.inlineBytes) {
      this.occupy(bus.outward, 'bus-out', (count * bus.writes(0, this.hostBytes)) / bus.rate + descriptors);
    } else {
      const { forward, backward } = costs.read(bus, this.hostBytes);
      const moving = forward / bus.rate;
      const paced = this.windowed(moving, bus.requestBytes, costs.tags);
      const stalled = adapter.translationTime(advance(parcel.source, this.offset), this.bytes);
      bus.inward.reserve((count * backward) / bus.rate);
      this.delay(costs.busLatency);
      this.occupy(bus.outward, 'bus-out', count * paced + stalled + descriptors, stalled, count * (paced - moving));
    }
    this.atHead(this.proceed);
  }

  private transmit(): void {
    const { link } = this.from;
    const cost = this.wireBytes / link.rates.data;
    link.carry(this.bytes, this.wireBytes);
    this.occupy(link, 'link', cost);
    // The switch cuts through: it forwards a packet's first bit without waiting for its last.
    this.delay(this.costs.linkLatency - cost / this.count);
    this.atHead(this.proceed);
  }

  private forward(): void {
    const { switchPort } = this.to;
    this.occupy(switchPort, 'switch', this.wireBytes / switchPort.rates.data);
    this.atHead(this.proceed);
  }

  private accept(): void {
    const { costs } = this;
    const requests = this.isLast ? this.parcel.receiveRequests : 0;
    this.occupy(this.to.adapter.receiveEngine, 'adapter-in', requests * costs.receive + this.bytes / costs.dmaRate);
    this.atHead(this.proceed);
  }

  private store(): void {
    const { costs, parcel, count } = this;
    const { adapter } = this.to;
    const { bus } = adapter;
    const { forward, backward } = costs.write(bus, this.hostBytes);
    const moving = forward / bus.rate;
    const paced = this.windowed(moving, bus.writeBytes, costs.credits);
    const stalled = adapter.translationTime(advance(parcel.target, this.offset), this.bytes);
    const descriptors = this.isLast ? parcel.receiveRequests * costs.descriptor : 0;
    bus.outward.reserve((count * backward) / bus.rate);
    this.occupy(bus.inward, 'bus-in', count * paced + stalled + descriptors, stalled, count * (paced - moving));
    this.delay(costs.busLatency / 2);
    if (parcel.batch) this.atHead(this.proceed);
    else this.atTail(this.proceed);
  }

  private arrive(): void {
    const { from, to, rail, label, bytes, startedAt: start } = this.parcel;
    this.left();
    if (!this.isLast) return;
    const activity = bytes > 0 ? 'data' : 'control';
    this.world.recorder?.flight({ from: from.id, to: to.id, rail, label, activity, bytes, start, end: this.tail });
    this.parcel.arrived(this);
  }

  /** Bus time for one packet, when only `slots` requests of `requestBytes` can wait out a round trip at once. */
  private windowed(moving: number, requestBytes: number, slots: number): number {
    const requests = Math.ceil(this.hostBytes / requestBytes);
    return Math.max(moving, (requests * this.costs.busLatency + moving) / slots);
  }

  /** Of the `cost`, a bus may be `stalled` while the adapter looks pages up, or `blocked` for want of a tag or credit. */
  private occupy(resource: Resource, part: Part, cost: number, stalled = 0, blocked = 0): void {
    const queued = this.head;
    const start = this.cross(resource, cost, part === 'link');
    if (stalled + blocked > 0) {
      resource.stalledTime += stalled;
      resource.blockedTime += blocked;
      this.reassign(resource, stalled, CAUSE.adapter);
      this.reassign(resource, blocked);
    }
    const { recorder } = this.world;
    if (!recorder) return;
    const span: Span = {
      ...resource.place,
      part,
      activity: this.parcel.bytes > 0 ? 'data' : 'control',
      label: this.parcel.label,
      queued,
      start,
      end: this.tail,
      work: cost - stalled - blocked,
      bytes: this.bytes,
      wireBytes: part === 'link' || part === 'switch' ? this.wireBytes : this.count * this.hostBytes,
      count: this.count,
    };
    recorder.span(span);
    if (stalled === 0) return;
    const lookUps = { label: 'translation misses', start: start + span.work, work: stalled, bytes: 0, wireBytes: 0 };
    recorder.span({ ...span, ...lookUps, part: part === 'bus-out' ? 'adapter-out' : 'adapter-in' });
  }
}

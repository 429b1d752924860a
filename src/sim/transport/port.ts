import { Resource } from '../engine/resource.ts';
import { nextTrainBytes } from '../engine/train.ts';
import type { World } from '../engine/world.ts';
import type { Adapter } from '../host/adapter.ts';
import type { Node } from '../host/node.ts';
import { MAX_RANKS } from '../settings/max-ranks.ts';
import type { Settings } from '../settings/index.ts';
import { linkRates } from '../wire/links.ts';
import type { Parcel } from './parcel.ts';

/** Long trains in flight from one port. Enough to keep every stage busy. */
const TRAINS_IN_FLIGHT = 3;
/** The stages that each hold a packet while it crosses the path. */
const STAGES = 6;

/** µs that a packet spends between two nodes' memories, apart from the time to move its bytes. */
export const pathDelay = (settings: Settings): number =>
  2 * settings['bus.latency'] +
  settings['link.latency'] +
  settings['adapter.sendCost'] +
  settings['adapter.receiveCost'] +
  2 * settings['adapter.descriptorCost'];

export const railCount = (settings: Settings): number => settings['rails.adapters'] * settings['rails.portsPerAdapter'];

export const railSpeed = (settings: Settings, rail: number): number =>
  rail === 1 ? settings['rails.secondRailSpeed'] : 1;

/** Sends the next `bytes` of a parcel, and calls `left` when they are off the path. */
export type Launch = (port: Port, parcel: Parcel, bytes: number, left: () => void) => void;

interface Flow {
  key: number;
  parcels: Parcel[];
}

/**
 * One node's end of one rail. It lets only so much data onto the path, so a slow stage holds the sender back,
 * and it takes trains from each pair of ranks in turn, so a long transfer does not shut the others out.
 */
export class Port {
  readonly adapter: Adapter;
  readonly link: Resource;
  /** The switch's port towards this node, where flows from many senders meet. */
  readonly switchPort: Resource;
  private readonly flows = new Map<number, Flow>();
  private readonly turns: Flow[] = [];
  private readonly bandwidthDelayBytes: number;
  private readonly mostPackets: number;
  /** The share of the path's buffers in use. */
  private load = 0;

  constructor(
    world: World,
    node: Node,
    rail: number,
    private readonly launch: Launch,
  ) {
    const { settings } = world;
    const full = linkRates(settings['link.type'], settings['link.width']);
    const speed = railSpeed(settings, rail);
    const rates = { signalling: full.signalling * speed, data: full.data * speed };
    this.adapter = node.adapter(rail % settings['rails.adapters']);
    this.link = new Resource(world, { node: node.id, part: 'link', index: rail }, rates);
    this.switchPort = new Resource(world, { node: node.id, part: 'switch', index: rail }, rates);
    this.bandwidthDelayBytes = Math.min(rates.data, this.adapter.bus.rate) * pathDelay(settings);
    this.mostPackets = settings.exact ? 1 : Infinity;
  }

  send(parcel: Parcel): void {
    // Most messages are one train, and find the path free.
    if (this.turns.length === 0 && this.hasRoom && this.launchTrain(parcel)) return;
    const key = parcel.from.id * MAX_RANKS + parcel.to.id;
    const flow = this.flows.get(key);
    if (flow) {
      flow.parcels.push(parcel);
    } else {
      const opened = { key, parcels: [parcel] };
      this.flows.set(key, opened);
      this.turns.push(opened);
    }
    this.admit();
  }

  private get hasRoom(): boolean {
    return this.load < 0.999;
  }

  private admit(): void {
    while (this.hasRoom && this.turns.length > 0) {
      const flow = this.turns.shift()!;
      if (this.launchTrain(flow.parcels[0])) flow.parcels.shift();
      if (flow.parcels.length > 0) this.turns.push(flow);
      else this.flows.delete(flow.key);
    }
  }

  /** Puts a parcel's next train on the path, and says whether that was its last. */
  private launchTrain(parcel: Parcel): boolean {
    const { packetBytes } = parcel.framing;
    const bytes = parcel.batch
      ? parcel.bytes
      : nextTrainBytes(parcel.bytes, parcel.sentBytes, packetBytes, this.mostPackets);
    const pathBytes = this.bandwidthDelayBytes + STAGES * packetBytes;
    const share = Math.min(1, bytes / pathBytes) / TRAINS_IN_FLIGHT;
    this.load += share;
    this.launch(this, parcel, bytes, () => {
      this.load -= share;
      this.admit();
    });
    parcel.sentBytes += bytes;
    return parcel.sentBytes === parcel.bytes;
  }
}

import type { World } from '../engine/world.ts';
import type { Node } from '../host/node.ts';
import { Crossing, pathCosts } from './crossing.ts';
import type { Parcel } from './parcel.ts';
import { type Launch, Port, railCount } from './port.ts';

/** Every node's port on every rail, each made on first use. The ports of one rail meet at one switch. */
export class Ports {
  readonly rails: number;
  private readonly ports: Port[] = [];
  private readonly launch: Launch;

  constructor(private readonly world: World) {
    this.rails = railCount(world.settings);
    const costs = pathCosts(world.settings);
    this.launch = (port, parcel, bytes, left) =>
      new Crossing(world, costs, port, this.port(parcel.to.node, parcel.rail), parcel, bytes, left);
  }

  send(parcel: Parcel): void {
    this.port(parcel.from.node, parcel.rail).send(parcel);
  }

  private port(node: Node, rail: number): Port {
    return (this.ports[node.id * this.rails + rail] ??= new Port(this.world, node, rail, this.launch));
  }
}

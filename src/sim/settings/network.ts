import { doublings, GiB, KiB } from '../../units.ts';
import { LINK_NAMES } from '../wire/links.ts';
import { choice, flag, number, oneOf } from './fields.ts';
import { MULTIRAIL, NETWORK, STREAM, TCP } from './scopes.ts';
import { setting } from './setting.ts';

const RAIL_POLICIES = {
  binding: 'Binding',
  alternating: 'Alternating by peer',
  'round-robin': 'Round robin',
  even: 'Even striping',
  weighted: 'Weighted striping',
  adaptive: 'Adaptive striping',
};

// prettier-ignore
export const linkSettings = {
  'link.type': setting(choice('Link', 'sdr', LINK_NAMES, 'Sets the lane rate, the line code and the packet headers.'), { appliesTo: NETWORK }),
  'link.width': setting(oneOf('Link lanes', '', 0, [0, 1, 2, 4, 8, 12], 'Lanes in each direction. With 0, the usual number for the link.'), { appliesTo: NETWORK }),
  'link.mtu': setting(oneOf('RDMA packet size', 'B', 2048, doublings(256, 8192), 'Payload bytes in a full RDMA packet.'), { appliesTo: NETWORK }),
  'link.latency': setting(number('Wire and switch latency', 'µs', 0.3, [0, 1e5, 0.05], 'From the first bit leaving one adapter to its reaching the other.'), { appliesTo: NETWORK }),
  'rails.adapters': setting(number('Adapters', '', 1, [1, 8], 'Adapters in a node, each in its own slot.'), { appliesTo: NETWORK }),
  'rails.portsPerAdapter': setting(number('Ports per adapter', '', 1, [1, 2], "Ports of one adapter share its engine and its slot."), { appliesTo: NETWORK }),
  'rails.secondRailSpeed': setting(number('Second rail speed', '×', 1, [0.05, 1, 0.05], "The second rail's speed as a share of the first's."), { appliesTo: MULTIRAIL }),
  'rails.policy': setting(choice('Rail policy', 'even', RAIL_POLICIES, 'How messages are spread over the rails.'), { appliesTo: MULTIRAIL }),
};

// prettier-ignore
export const tcpSettings = {
  'ip.mode': setting(choice('IPoIB mode', 'datagram', { datagram: 'Datagram', connected: 'Connected' }, 'Connected mode allows a large MTU but no offloads.'), { appliesTo: TCP }),
  'ip.mtu': setting(number('IP MTU', 'B', 2044, [576, 65520], 'The largest IP packet, with its IP and TCP headers.'), { appliesTo: TCP }),
  'ip.streams': setting(number('Streams', '', 1, [1, 64], 'Parallel connections in the stream test, one process each.'), { appliesTo: STREAM }),
  'tcp.window': setting(number('Socket buffer', 'B', 256 * KiB, [4 * KiB, GiB], 'The most unacknowledged data on a connection.'), { appliesTo: TCP }),
  'tcp.callCost': setting(number('System call', 'µs', 1, [0, 1000, 0.05], 'Core time for each write or read, whatever its size.'), { appliesTo: TCP }),
  'tcp.sendCost': setting(number('Kernel time per packet sent', 'µs', 1.5, [0, 1000, 0.05], "Protocol work on the sender's core."), { appliesTo: TCP }),
  'tcp.receiveCost': setting(number('Kernel time per packet received', 'µs', 2.6, [0, 1000, 0.05], 'Protocol work on the core that takes the interrupts.'), { appliesTo: TCP }),
  'tcp.readCost': setting(number('Reader time per packet', 'µs', 1.1, [0, 1000, 0.05], "Work on the reader's core to take one packet off the socket."), { appliesTo: TCP }),
  'tcp.interruptCost': setting(number('Interrupt', 'µs', 1.1, [0, 1000, 0.05], 'Core time to enter and leave one interrupt.'), { appliesTo: TCP }),
  'tcp.wakeLatency': setting(number('Wake-up latency', 'µs', 8, [0, 1000, 0.5], 'From data being ready to the reader running.'), { appliesTo: TCP }),
  'tcp.checksumRate': setting(number('Checksum speed', 'MB/s', 2000, [10, 1e6, 10], 'How fast a core checksums data.'), { appliesTo: TCP }),
  'tcp.checksumOffload': setting(flag('Checksum offload', false, 'The adapter computes checksums.'), { appliesTo: TCP }),
  'tcp.largeSend': setting(flag('Large send', false, 'The kernel hands over 64 KiB at a time and the adapter cuts the packets.'), { appliesTo: TCP }),
  'tcp.coalescing': setting(number('Packets per interrupt', '', 1, [1, 256], 'Interrupt coalescing: above 1, the adapter holds interrupts back.'), { appliesTo: TCP }),
  'tcp.coalescingDelay': setting(number('Coalescing delay', 'µs', 20, [0, 1000, 0.5], 'How long a held interrupt waits.'), { appliesTo: TCP }),
  'tcp.receiveQueues': setting(number('Receive queues', '', 1, [1, 256], 'Cores over which the adapter spreads different connections.'), { appliesTo: TCP }),
};

import { greatest, sum } from 'd3-array';
import { BOTTLENECK_LOOKS, type Look } from '../../charts/layers.ts';
import { linkRates, type Result, type Settings } from '../../sim/index.ts';
import { type TcpWork, tcpWork } from '../../sim/transport/tcp-costs.ts';
import { tcpFraming } from '../../sim/wire/framing.ts';
import { KiB } from '../../units.ts';

export const BATCH = 64 * KiB;

/** Some µs of one kind of work. */
type Work = Look & { value: number };

/** One of the four that handle every packet of a stream, with its work for a `BATCH` of data. */
export interface Station {
  name: string;
  /** Completes "held back by". */
  phrase: string;
  perPacket: Work[];
  perByte: Work[];
  micros: number;
}

function station(name: string, perPacket: Work[], perByte: Work[]): Station {
  const micros = sum([...perPacket, ...perByte], ({ value }) => value);
  return { name, phrase: `the ${name.toLowerCase()}`, perPacket, perByte, micros };
}

/** The stations in a packet's order. Several streams share the link, and each has cores of its own. */
export function assemblyLine(settings: Settings): Station[] {
  const { send, receive, read } = tcpWork(settings, BATCH);
  const core = (name: string, work: TcpWork): Station => {
    const part = (label: keyof TcpWork, colour: Look['colour'], pale = false): Work => ({
      label,
      colour,
      pale,
      value: work[label] / settings['ip.streams'],
    });
    return station(
      name,
      [part('protocol', 'muted'), part('interrupts', 'muted', true)],
      [part('checksum', 'cpu', true), part('copy', 'cpu')],
    );
  };
  const { packetBytes, wireBytes } = tcpFraming(settings);
  const data = BATCH / linkRates(settings['link.type'], settings['link.width']).data;
  const headers = data * (wireBytes(packetBytes) / packetBytes - 1);
  return [
    core("Sender's core", send),
    station(
      'Link',
      [{ label: 'headers', colour: 'headers', value: headers }],
      [{ label: 'data', colour: 'payload', value: data }],
    ),
    core("Receiver's kernel", receive),
    core("Receiver's program", read),
  ];
}

export const slowestOf = (line: Station[]): Station => greatest(line, ({ micros }) => micros)!;

/** The slowest station, unless the run fell well short of its pace: then something that is not drawn held it back. */
export function limitOf(line: Station[], { bytesPerSecond, bottleneck }: Result): string {
  const { micros, phrase } = slowestOf(line);
  return bytesPerSecond > (0.9e6 * BATCH) / micros ? phrase : BOTTLENECK_LOOKS[bottleneck].label;
}

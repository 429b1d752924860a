import type { LinkType } from '../../sim/index.ts';
import { blocksOf, known, layerIn, type Part, portName, portsIn } from './parts.ts';

const PORT = /Infiniband\sdevice\s'([^'\n]{1,40})'\sport\s(\d)/gi;
const RATE = /(?<![\d.])(\d{1,4}(?:\.5)?)\sGb\/sec\s\((1|2|4|8|12)X(?:\s([SDQEHNX]DR|FDR(?:10)?))?\)/;

/** `ibstatus`, and the `rate` file in sysfs that it prints. On Ethernet the lanes in brackets are made up to fit the rate. */
export const ibstatus = (text: string): Part[] =>
  blocksOf(text, PORT)
    .flatMap((block) => portsIn(block, portName(block.heading?.[1], block.heading?.[2]), /(?<!phys )\bstate:|\brate:/))
    .flatMap(([name, port]) => {
      const [, rate, width, speed = 'SDR'] = RATE.exec(port) ?? [];
      if (!rate) return [];
      const layer = layerIn(port) ?? (/base\slid:\s0x0*[1-9a-f]/.test(port) ? 'infiniband' : undefined);
      const type = name?.startsWith('hfi1') ? 'omnipath' : (speed.toLowerCase() as LinkType);
      const facts: Part['facts'] = known({
        'link.layer': layer,
        'link.nominalGbps': Number(rate),
        ...(layer !== 'ethernet' && { 'link.width': Number(width), 'link.type': type }),
      });
      return [{ name, usable: !/state:\s[12]:\s(?:DOWN|INIT)/.test(port), facts }];
    });

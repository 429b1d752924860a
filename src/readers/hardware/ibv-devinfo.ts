import type { LinkType } from '../../sim/index.ts';
import { blocksOf, known, layerIn, numberAfter, type Part, portName } from './parts.ts';

/** By the lane's nominal Gb/s. FDR10 also prints 10.0, with the code 8. */
const SPEEDS: Record<number, LinkType> = {
  2.5: 'sdr',
  5: 'ddr',
  10: 'qdr',
  14: 'fdr',
  25: 'edr',
  50: 'hdr',
  100: 'ndr',
  200: 'xdr',
};

/** `ibv_devinfo`, which gives the rate only with -v. Its "transport: InfiniBand" is printed for RoCE too. */
export const ibvDevinfo = (text: string): Part[] =>
  blocksOf(text, /\bhca_id:\s(\S{1,40})/g).flatMap((adapter) => {
    const name = adapter.heading?.[1];
    const card = /sys_image_guid:\s((?!0000:0000:0000:0000)[\da-f:]{19})/.exec(adapter.text)?.[1] ?? name;
    return blocksOf(adapter.text, /\bport:\s(\d)\b/g).flatMap(({ heading, text: port }) => {
      if (!/\bactive_(?:mtu|width):/.test(port)) return [];
      const layer = layerIn(port);
      const width = numberAfter(/active_width:\s(\d{1,2})X/, port);
      const lane = numberAfter(/active_speed:\s([\d.]{1,5})\sGbps/, port);
      const speed = /10\.0\sGbps\s\(8\)/.test(port) ? 'fdr10' : SPEEDS[lane ?? 0];
      const facts: Part['facts'] = known({
        'link.layer': layer,
        'link.mtu': numberAfter(/active_mtu:\s(256|512|1024|2048|4096)/, port),
        'link.nominalGbps': width && lane && width * lane,
        ...(layer !== 'ethernet' && {
          'link.width': width,
          'link.type': name?.startsWith('hfi1') ? 'omnipath' : speed,
        }),
      });
      return [{ name: portName(name, heading?.[1]), card, usable: !/PORT_(?:DOWN|INIT)/.test(port), facts }];
    });
  });

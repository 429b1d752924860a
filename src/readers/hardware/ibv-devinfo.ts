import { blocksOf, known, LANE_SPEEDS, layerIn, numberAfter, type Part, portName } from './parts.ts';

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
      // FDR10 prints QDR's 10.0, with another code.
      const speed = /10\.0\sGbps\s\(8\)/.test(port) ? 'fdr10' : LANE_SPEEDS[lane ?? 0];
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

import { generationOf, known, type Part } from './parts.ts';

/** Since Linux 5.7 a speed reads "8.0 GT/s PCIe"; before, "8 GT/s". */
const LINK = String.raw`(?:([\d.]{1,4})\sGT/s(?:\sPCIe)?|Unknown(?:\sspeed)?)\sx(\d{1,2})\slink`;
const LINE = new RegExp(
  String.raw`(?:(\w{1,20})\s[\da-f]{4,5}:([\da-f]{2}:[\da-f]{2})\.([0-7]):\s(?:\S{1,30}\s){0,3}?)?[\d.]{1,9}\sGb/s\savailable\sPCIe\sbandwidth(?:\s\(${LINK}|,\slimited\sby\s${LINK}(?:\sat\s\S{1,20}\s\(capable\sof\s[\d.]{1,9}\sGb/s\swith\s${LINK})?)`,
  'g',
);

const PLAIN_ETHERNET = /^(?:igb|igc|ixgbe|i40e|ice|e1000e?|tg3|bnx2x?|r8169|atlantic|sfc)$/;

/** The kernel's "available PCIe bandwidth" line, which names the slowest link between the device and the CPU. */
export function kernel(text: string): Part[] {
  if (!/available\sPCIe/.test(text)) return [];
  return Array.from(text.matchAll(LINE), ([, driver = '', card, port, ...links]) => {
    const [fullSpeed, fullLanes, speed = fullSpeed, lanes = fullLanes, bestSpeed = fullSpeed, bestLanes = fullLanes] =
      links;
    return {
      name: card && `${card}.${port}`,
      usable: !/nvme|nvidia|gpu|xhci|pcieport/.test(driver),
      class: /hfi|qib/.test(driver)
        ? 'infiniband'
        : /mlx|cxgb|bnxt/.test(driver)
          ? 'rdma'
          : PLAIN_ETHERNET.test(driver)
            ? 'ethernet'
            : undefined,
      facts: known({
        'pcie.gen': generationOf(speed),
        'pcie.lanes': Number(lanes) || undefined,
        'pcie.capableGen': generationOf(bestSpeed),
        'pcie.capableLanes': Number(bestLanes) || undefined,
      }),
    };
  });
}

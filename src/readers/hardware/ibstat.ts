import { blocksOf, known, layerIn, numberAfter, type Part, portName, portsIn } from './parts.ts';

const RATE = /(?<![a-z] ?)Rate:\s(\d{1,4}(?:\.5)?)(?=\n|$| \(| [A-Z])/;

/** `ibstat`, which gives a port's rate but not its lanes. Two adapters with one system image are one card. */
export const ibstat = (text: string): Part[] =>
  blocksOf(text, /\bCA:?\s'([^'\n]{1,40})'/g).flatMap((block) => {
    const adapter = block.heading?.[1];
    const card = /System\simage\sGUID:\s(0x0{0,15}[1-9a-f][\da-f]{0,15})/.exec(block.text)?.[1] ?? adapter;
    return blocksOf(block.text, /\bPort\s(\d):/g)
      .flatMap((port) => portsIn(port, portName(adapter, port.heading?.[1]), /\b(?:State|Rate):/))
      .flatMap(([name, port]) => {
        const rate = numberAfter(RATE, port.replace(/LinkUp|Active/g, ''));
        if (!rate) return [];
        const facts: Part['facts'] = known({
          // Releases from before RoCE print no layer.
          'link.layer': layerIn(port.slice(0, 400)) ?? (/Base\slid:\s[1-9]/.test(port) ? 'infiniband' : undefined),
          'link.nominalGbps': rate === 2 ? 2.5 : rate,
          'link.type': name?.startsWith('hfi1') ? 'omnipath' : /\(FDR10\)/.test(port) ? 'fdr10' : undefined,
        });
        return [{ name, card, usable: !/State:\s(?:Down|Init)/.test(port), facts }];
      });
  });

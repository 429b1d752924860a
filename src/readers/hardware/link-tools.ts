// The tools that query one port, and print its lanes and their speed.

import type { LinkType } from '../../sim/index.ts';
import { blocksOf, known, LANE_SPEEDS, numberAfter, type Part, portName } from './parts.ts';

function infinibandPort(type: LinkType | undefined, width: number | undefined): Part['facts'] {
  const lane = Object.keys(LANE_SPEEDS).find((gbps) => LANE_SPEEDS[+gbps] === (type === 'fdr10' ? 'qdr' : type));
  if (!lane || !width) return {};
  return { 'link.layer': 'infiniband', 'link.type': type, 'link.width': width, 'link.nominalGbps': width * +lane };
}

/** NVIDIA's `mlxlink`. Only its command names the port. */
export const mlxlink = (text: string): Part[] =>
  blocksOf(text, /\bOperational\sInfo\b/g).flatMap(({ heading, text: block }) => {
    const [, type, gbps, width] = /\bSpeed\s:\s(?:IB-(\w{3,5})|(\d{1,3})G\w{0,2})\sWidth\s:\s(\d)x/.exec(block) ?? [];
    if (!heading || !width) return [];
    const facts: Part['facts'] = gbps
      ? { 'link.layer': 'ethernet', 'link.nominalGbps': Number(gbps) }
      : infinibandPort(type.toLowerCase() as LinkType, Number(width));
    return [
      { name: /\bmlxlink\s-d\s(mlx\d_\w{1,10})/.exec(text)?.[1], usable: /\bState\s:\sActive/.test(block), facts },
    ];
  });

/** Omni-Path's `opainfo`. */
export const opainfo = (text: string): Part[] =>
  blocksOf(text, /\b(hfi1_\d):(\d)\sPortGID/g).flatMap(({ heading, text: port }) => {
    const width = numberAfter(/LinkSpeed\sAct:\s25Gb\s[^]{0,40}?LinkWidth\sAct:\s(\d)/, port);
    if (!heading || !width) return [];
    const facts = { ...infinibandPort('edr', width), 'link.type': 'omnipath' as const };
    return [{ name: portName(heading[1], heading[2]), usable: /PortState:\sActive/.test(port), facts }];
  });

/** `ibportstate`, which also lists the speeds that the port supports. From FDR on, they are in the fields with "Ext". */
export function ibportstate(text: string): Part[] {
  const fastestLane = (field: string): number => {
    const lists = text.matchAll(new RegExp(String.raw`^LinkSpeed(?:Ext2?)?${field}:\.{1,40}([^\n]{1,100})`, 'gm'));
    const speeds = [...lists].flatMap(([, list]) => list.match(/[\d.]+(?= Gbps)/g) ?? []).map(Number);
    // A lane signals a little faster than its nominal rate: 25.78125 Gb/s for 25.
    return Math.max(0, ...Object.keys(LANE_SPEEDS).map((gbps) => (speeds.some((one) => one >= +gbps) ? +gbps : 0)));
  };
  const width = numberAfter(/^LinkWidthActive:\.{1,40}(\d{1,2})X/m, text);
  if (!width) return [];
  const capable = width * fastestLane('Supported') || undefined;
  const facts = known({ ...infinibandPort(LANE_SPEEDS[fastestLane('Active')], width), 'link.capableGbps': capable });
  return [{ usable: !/^LinkState:\.{1,40}(?:Down|Init)/m.test(text), facts }];
}

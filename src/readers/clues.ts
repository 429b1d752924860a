// What a run's command line and banner say about it.

import { KiB } from '../units.ts';
import { LAUNCHER, type Start } from './starts.ts';
import { numberAfter } from './hardware/parts.ts';
import { lastMatch } from './paste.ts';
import type { Clues } from './reading.ts';

const GPU =
  /Buffer\son\s(?:DEVICE|MANAGED)|\bosu_\w{1,10}\s[^\n]{0,80}\b(?:D [DH]|H D)(?:\s|$)|--use_(?:cuda|rocm)|\s-m\s(?:cuda|rocm|ze)|memory:\s(?:cuda|rocm|ze)|cuMemAlloc|allocated\sGPU\sbuffer/;

const NO_REGISTRATION_CACHE =
  /mpi_leave_pinned[\s=](?:0|false)|LAZY_MEM_UNREGISTER=0|VIADEV_USE_DREG_CACHE=0|UCX_(?:IB_)?RCACHE(?:_ENABLE)?=n|UCX_IB_REG_METHODS=direct|FI_MR_CACHE_MAX_(?:COUNT|SIZE)=0|FI_MR_CACHE_MONITOR=disabled|without\sInfiniBand\sregistration\scache/;

const PRELOADED = /LD_PRELOAD=\S{0,200}?(?:rspreload|vma|xlio|sdp|onload|smc)|\b(?:onload|smc_run)\s/;

const TRANSPORT_OPTION =
  /(?:mca[\s_](btl|pml|mtl|osc)[\s=]|\b(UCX_TLS|FI_PROVIDER|I_MPI_OFI_PROVIDER|I_MPI_FABRICS)=|libfabric\s(provider):\s)["']?([\w,:;^]{1,40})/gi;
const WITHIN_A_NODE = /^(?:self|sm|shm|vader|posix|sysv|cma|knem|xpmem|mm|ofi_rxm)$/;
const TCP = /^(?:tcp|sockets)$/;
const RDMA = /^(?:(?:rc|dc|ud)(?:_\w+)?|ib|openib|verbs|mlx|psm2)$/;
/** UCX reaches a network interface, as against an adapter, only through TCP. */
const UCX_INTERFACE = /UCX_NET_DEVICES=["']?(?:eth|en|em|bond|ib\d)[\w.]{0,14}(?![\w.,:])/;
const DEVICE_LIST =
  /(?:UCX_NET_DEVICES=|btl_(?:openib|tcp)_if_include[\s=]|MV2_IBA_HCA=|FI_VERBS_IFACE=)["']?([a-z][\w:,]{1,200})/g;
const PINNING =
  /\b(?:numactl(?: --?[a-zA-Z]{1,12}[ =]?[\d,-]{1,20}){1,3}|taskset(?: -c)? (?:0x)?[\da-f,-]{1,20})|(?<= )(?:--?bind-to [a-z]{4,8}|--cpu-(?:set|list) [\d,-]{1,20}|-A ?[\d,]{1,9})(?= |$)/;

/** The last value of each option that picks a transport. */
const transportOptions = (text: string): Map<string, string> =>
  new Map(
    Array.from(text.matchAll(TRANSPORT_OPTION), ([, mca, variable, said, value]) => [mca ?? variable ?? said, value]),
  );

/** The transports between nodes in each list that the library heeds. */
function allowedLists(options: Map<string, string>): string[][] {
  // Each of Open MPI's layers has its own list, and takes no notice of the others.
  const pml = options.get('pml');
  const isHeeded = (name: string): boolean =>
    name === 'btl' ? pml !== 'ucx' && pml !== 'cm' : !['pml', 'mtl', 'osc'].includes(name) && pml !== 'ob1';
  return [...options]
    .filter(([name]) => isHeeded(name))
    .map(([, list]) => list.split(/[,:;]/).filter((one) => !WITHIN_A_NODE.test(one)))
    .filter((list) => list.length > 0);
}

/** A number with iperf's suffix, which is decimal in a rate and binary in a size. */
function scaled(pattern: RegExp, command: string, base: number): number | undefined {
  const [, digits, prefix] = pattern.exec(command) ?? [];
  return Number(digits) * base ** (prefix ? 'kmg'.indexOf(prefix.toLowerCase()) + 1 : 0) || undefined;
}

function socketClues({ text, command }: Start): Clues {
  const isIperf = /\biperf/.test(command);
  const pace = scaled(/ (?:-b|--bitrate|--bandwidth|--fq-rate)[ =]?([\d.]{1,15})([kmgKMG])?/, command, 1000);
  return {
    preloaded: PRELOADED.test(text),
    ...(isIperf && {
      iperf3: /\biperf3/.test(command),
      streams: numberAfter(/ (?:-P|--parallel)[ =]?(\d{1,4})\b/, command),
      streamPace: pace && pace / 8,
      socketBuffer: scaled(/ (?:-w|--window)[ =]?([\d.]{1,15})([kmgKMG])?/, command, KiB),
      reversed: / (?:-R|--reverse)\b/.test(command),
      otherProtocol: / (?:-u|--udp|--sctp)\b/.test(command),
      device: /(?:--bind-dev[ =]|%)([a-z][\w.]{1,14})/.exec(command)?.[1],
    }),
  };
}

function verbsClues({ text, command }: Start): Clues {
  const layer = /\bLink\stype\s:\s(IB|Ethernet)/.exec(text)?.[1];
  const device = /\bDevice\s:\s(\w{1,40})/.exec(text)?.[1] ?? / (?:-d ?|--ib-dev[ =])(\w{1,40})/.exec(command)?.[1];
  const port = / (?:-i ?|--ib-port[ =])([2-9])\b/.exec(command)?.[1];
  // perftest's limit is in Gb/s unless --rate_units says otherwise.
  const pace = /--rate_units/.test(command) ? undefined : numberAfter(/--rate_limit[ =]([\d.]{1,9})/, command);
  return {
    device: device && (port ? `${device}:${port}` : device),
    layer: layer ? (layer === 'IB' ? 'infiniband' : 'ethernet') : undefined,
    packetBytes: numberAfter(/\bMtu\s:\s(256|512|1024|2048|4096)/, text),
    rails: /Dual-port\s:\sON/.test(text) ? 2 : undefined,
    streamPace: pace && pace * 125e6,
  };
}

function libraryClues({ text, command }: Start): Clues {
  const options = transportOptions(text);
  const given = Array.from(options, ([name, value]) => `${name}=${value}`);
  const allowsOnly = (kind: RegExp): boolean =>
    allowedLists(options).some((list) => list.every((one) => kind.test(one)));
  const devices = lastMatch(text, DEVICE_LIST)?.[1].split(',').filter(Boolean) ?? [];
  const only = devices.length === 1 ? devices[0] : / -d ([a-z]\w{1,30}_\d)/.exec(command)?.[1];
  return {
    overTcp: allowsOnly(TCP) || UCX_INTERFACE.test(text),
    rdmaOnly: allowsOnly(RDMA),
    transport: given.sort().join(' ') || (LAUNCHER.test(command) ? 'default' : undefined),
    noRegistrationCache: NO_REGISTRATION_CACHE.test(text),
    rails: numberAfter(/(?:MV2_NUM_(?:PORTS|HCAS)|UCX_MAX_RNDV_RAILS)=([1-8])/, text) ?? devices.length,
    device: only?.replace(/:1$/, '').slice(0, 40),
  };
}

/** A setting counts only for the kind of program that would heed it. */
export function cluesIn(start: Start, api: Clues['api']): Clues {
  const clues = {
    gpu: GPU.test(start.text),
    hugePages: /--use_hugepages|HUGETLB_MORECORE=[yY\d]/.test(start.text),
    pinning: PINNING.exec(start.command)?.[0],
    ...(api === 'sockets' ? socketClues : api === 'verbs' ? verbsClues : libraryClues)(start),
  };
  return Object.fromEntries(Object.entries(clues).filter(([, value]) => value));
}

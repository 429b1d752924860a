// Whole outputs, as the tools print them. The figures are made up.

const SIZES = Array.from({ length: 23 }, (_, power) => 2 ** power);
const RULE = '-'.repeat(87);
const hex = (number, digits) => number.toString(16).padStart(digits, '0');

/** A rate in MB/s that climbs to `top`, for a host that sends `millions` of small messages a second. */
const climb = (top, millions, bytes) =>
  1 / Math.hypot(1 / top, 1 / (millions * bytes), 0.3 / (top * (bytes / 16384) ** 0.5));

export const at = (host, command) => `[root@${host} ~]# ${command}`;

/** `factors` scale the rate at some sizes. */
export const osuBw = (top, { factors = {}, millions = 4, test = 'Bandwidth' } = {}) =>
  `# OSU MPI ${test} Test v5.9\n# Size      Bandwidth (MB/s)\n${SIZES.map((bytes) => `${bytes}`.padEnd(10) + (climb(top, millions, bytes) * (factors[bytes] ?? 1)).toFixed(2).padStart(18)).join('\n')}`;

export const osuLatency = (micros, top) =>
  `# OSU MPI Latency Test v5.9\n# Size          Latency (us)\n${[0, ...SIZES].map((bytes) => `${bytes}`.padEnd(10) + (micros * (bytes > 8192 ? 2.5 : bytes > 128 ? 1.4 : 1) + bytes / top).toFixed(2).padStart(18)).join('\n')}`;

export function perftest(gbps, options = {}) {
  const {
    device = 'mlx5_0',
    layer = 'IB',
    mtu = 4096,
    test = 'RDMA_Write BW',
    sizes = [65536],
    lids = [6, 5],
  } = options;
  const { qps = 1, type = 'RC', gids = [11, 12] } = options;
  const address = (end, index) =>
    ` ${end} address: LID ${layer === 'IB' ? `0x${hex(lids[index], 2)}` : '0000'} QPN 0x0d0${index} PSN 0xc8533e RKey 0x080585 VAddr 0x007f41cb03a000${layer === 'IB' ? '' : `\n GID: 00:00:00:00:00:00:00:00:00:00:255:255:192:168:10:${gids[index]}`}`;
  const row = (bytes) => {
    const rate = sizes.length > 1 ? climb(125 * gbps, 5, bytes) / 125 : gbps;
    return ` ${bytes}      5000             ${rate.toFixed(2)}              ${rate.toFixed(2)}  \t\t   ${((125 * rate) / bytes).toFixed(6)}`;
  };
  return `${RULE}
                    ${test} Test
 Dual-port       : OFF\t\tDevice         : ${device}
 Number of qps   : ${qps}\t\tTransport type : IB
 Connection type : ${type}\t\tUsing SRQ      : OFF
 TX depth        : ${options.depth ?? 128}
 Mtu             : ${mtu}[B]
 Link type       : ${layer}
 Data ex. method : Ethernet
${RULE}
${['local', 'remote'].map(address).join('\n')}
${RULE}
 #bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]
${sizes.map(row).join('\n')}
${RULE}`;
}
export const ALL_SIZES = SIZES.slice(1);

export function iperf3(gbps, { streams = 1, resent = 0, to = '10.0.0.2', from = '10.0.0.1', seconds, reverse } = {}) {
  const ids = Array.from({ length: streams }, (_, index) => `${5 + 2 * index}`.padStart(3));
  const figures = (rate, time) =>
    `${((rate * time) / 8.59).toFixed(2)} GBytes  ${rate < 1 ? `${+(1000 * rate).toPrecision(3)} M` : `${rate.toPrecision(3)} G`}bits/sec`;
  const totals = (id, rate, again) =>
    `[${id}]   0.00-10.00  sec  ${figures(rate, 10)}  ${Math.round(again)}             sender\n[${id}]   0.00-10.04  sec  ${figures(rate, 10)}                  receiver`;
  return [
    `Connecting to host ${to}, port 5201`,
    ...(reverse ? [`Reverse mode, remote host ${to} is sending`] : []),
    ...ids.map((id) => `[${id}] local ${from} port 407${id.trim()} connected to ${to} port 5201`),
    '[ ID] Interval           Transfer     Bitrate         Retr  Cwnd',
    ...(seconds ?? (streams > 1 ? [] : [gbps, gbps])).map(
      (rate, second) => `[  5]   ${second}.00-${second + 1}.00   sec  ${figures(rate, 1)}    0   1.25 MBytes`,
    ),
    '- - - - - - - - - - - - - - - - - - - - - - - - -',
    '[ ID] Interval           Transfer     Bitrate         Retr',
    ...ids.map((id) => totals(id, gbps / streams, resent / streams)),
    ...(streams > 1 ? [totals('SUM', gbps, resent)] : []),
    '\niperf Done.',
  ].join('\n');
}

export const ibstat = (name, rate, { layer = 'InfiniBand', state = 'Active', card = 1 } = {}) => `CA '${name}'
\tCA type: MT4123
\tNumber of ports: 1
\tSystem image GUID: 0x0c42a103001dd1${hex(card, 2)}
\tPort 1:
\t\tState: ${state}
\t\tPhysical state: ${state === 'Down' ? 'Disabled' : 'LinkUp'}
\t\tRate: ${rate}
\t\tBase lid: ${layer === 'Ethernet' ? 0 : 6}
\t\tLink layer: ${layer}`;

export const ibstatus = (name, rate, layer = 'InfiniBand') => `Infiniband device '${name}' port 1 status:
\tdefault gid:\t fe80:0000:0000:0000:0c42:a103:001d:d12a
\tbase lid:\t ${layer === 'Ethernet' ? '0x0' : '0x6'}
\tstate:\t\t 4: ACTIVE
\tphys state:\t 5: LinkUp
\trate:\t\t ${rate}
\tlink_layer:\t ${layer}`;

export const CARDS = {
  ib: 'Infiniband controller: Mellanox Technologies MT28908 Family [ConnectX-6]',
  roce: 'Ethernet controller: Mellanox Technologies MT27800 Family [ConnectX-5]',
  cx3: 'Network controller: Mellanox Technologies MT27500 Family [ConnectX-3]',
  x520: 'Ethernet controller: Intel Corporation 82599ES 10-Gigabit SFI/SFP+ Network Connection (rev 01)',
  management: 'Ethernet controller: Broadcom Inc. and subsidiaries NetXtreme BCM5720 Gigabit Ethernet PCIe',
};

/** Links are given as `[GT/s, lanes]`. */
export const lspci = (address, card, capable, current = capable) => `${address} ${CARDS[card]}
\t\tDevCtl:\tCorrErr- NonFatalErr+ FatalErr+ UnsupReq+
\t\t\tMaxPayload 256 bytes, MaxReadReq 512 bytes
\t\tLnkCap:\tPort #0, Speed ${capable[0]}GT/s, Width x${capable[1]}, ASPM not supported
\t\tLnkSta:\tSpeed ${current[0]}GT/s (${current[0] < capable[0] ? 'downgraded' : 'ok'}), Width x${current[1]} (${current[1] < capable[1] ? 'downgraded' : 'ok'})`;

export const ethtool = (name, megabits, modes = [megabits], duplex = 'Full') => `Settings for ${name}:
\tSupported ports: [ FIBRE ]
\tSupported link modes:   ${modes.map((mode) => `${mode}baseT/Full`).join('\n\t                        ')}
\tSupported pause frame use: Symmetric
\tSpeed: ${megabits}Mb/s
\tDuplex: ${duplex}
\tLink detected: yes`;

export const bond = (mode, policy, ...speeds) => `Ethernet Channel Bonding Driver: v5.15.0

Bonding Mode: ${mode}
Transmit Hash Policy: ${policy}
MII Status: up
${speeds.map((speed, index) => `\nSlave Interface: ens1f${index}\nMII Status: ${speed ? 'up' : 'down'}\nSpeed: ${speed ? `${speed} Mbps` : 'Unknown'}\nDuplex: full`).join('\n')}`;

export const ipAddr = (name, mtu, address) =>
  `4: ${name}: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu ${mtu} qdisc mq state UP group default qlen 256\n    link/${name.startsWith('ib') ? 'infiniband' : 'ether'} 00:00:10:49:fe:80\n    inet ${address}/24 scope global ${name}`;

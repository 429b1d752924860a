// Pieces of pastes, in the tools' formats.

export const osuBw = (rows) => `# OSU MPI Bandwidth Test v7.2\n${rows.map((row) => row.join(' ')).join('\n')}\n`;
export const plateau = (rate) => osuBw([1, 2, 4].map((mebibytes) => [mebibytes * 2 ** 20, rate.toFixed(2)]));
export const osuLatency = (micros) => `# OSU MPI Latency Test v7.2\n1 ${micros.toFixed(2)}\n`;

export const iperf = (gbps, resent = 0) =>
  `[  5] 0.00-10.00 sec 1 GBytes ${gbps} Gbits/sec ${resent} sender\n[  5] 0.00-10.00 sec 1 GBytes ${gbps} Gbits/sec receiver\n`;

export const ibstat = (rate, { layer = 'InfiniBand', ports = [1], name = 'mlx5_0' } = {}) =>
  `CA '${name}'\n${ports.map((port) => `Port ${port}:\nState: Active\nRate: ${rate}\nLink layer: ${layer}\n`).join('')}`;

export const ibstatus = (rate) => `Infiniband device 'mlx5_0' port 1 status:\nrate: ${rate}\nlink_layer: InfiniBand\n`;

export const lspci = (capable, current = capable, readRequest = 512) =>
  `3b:00.0 Infiniband controller: Adapter\nMaxPayload 256 bytes, MaxReadReq ${readRequest} bytes\nLnkCap: Speed ${capable}\nLnkSta: Speed ${current}\n`;

export const ethtool = (megabits, name = 'eth0', modes = '') =>
  `Settings for ${name}:\n${modes && `Supported link modes: ${modes}\n`}Speed: ${megabits}Mb/s\nLink detected: yes\n`;

export const perftest = (gbps, { device = 'mlx5_0', layer = 'IB' } = {}) =>
  `RDMA_Write BW Test\nDual-port : OFF Device : ${device}\nLink type : ${layer}\n#bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n65536 5000 ${gbps} ${gbps} ${(gbps / 524.288).toFixed(6)}\n`;

export const mpstat = (...idle) =>
  `Average: CPU %usr %nice %sys %iowait %irq %soft %steal %guest %gnice %idle\n${idle.map((share, core) => `Average: ${core} 0.00 0.00 ${(100 - share).toFixed(2)} 0.00 0.00 0.00 0.00 0.00 0.00 ${share.toFixed(2)}\n`).join('')}`;

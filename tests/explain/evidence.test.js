import { describe, expect, test } from 'vitest';
import { linkName } from '../../src/analysis/explain/interconnects.ts';
import { withDevices } from '../../src/analysis/explain/paths.ts';
import { explain, readPaste, reportAsMarkdown } from '../../src/index.ts';
import { ethtool, ibstat, iperf, lspci, mpstat, osuLatency, perftest, plateau } from './pastes.js';

const read = (...parts) => readPaste(parts.join('\n'));
const explainText = (...parts) => explain(read(...parts));
const outcome = ({ verdict, findings }) => [verdict, findings[0]?.cause].filter(Boolean).join(' ');
const [X16, X8, X4] = [16, 8, 4].map((lanes) => `8GT/s, Width x${lanes}`);
const [EDR, GBE100] = [ibstat(100), ethtool(100000)];
const on = (host, text) => `[root@${host} ~]# sudo lspci -vv\n${text}`;
const labelled = (host, text) => text.replace(/^(?=.)/gm, `${host}: `);
const MANAGEMENT =
  '01:00.0 Ethernet controller: Intel Corporation I350\nLnkCap: Speed 5GT/s, Width x4\nLnkSta: Speed 5GT/s, Width x1\n';
const ipoib = (mtu) => `4: ib0: <BROADCAST,UP> mtu ${mtu} state UP\n    link/infiniband 80:00\n`;
const summed = (gbps) => iperf(gbps).replaceAll('[  5]', '[SUM]');
const ROUTE = '10.0.0.2 dev eth0 src 10.0.0.1 uid 0';
const check = (_, parts, expected) => {
  const result = explainText(...parts);
  expect(outcome(result)).toBe(expected);
  expect(JSON.stringify(result)).not.toMatch(/NaN|undefined|null|Infinity/);
};

describe('hardware belongs to a host and a device', () => {
  // prettier-ignore
  test.each([
    ['the narrow slot first', [plateau(6700), EDR, on('a1', lspci(X16, X8)), on('a2', lspci(X16))], 'limited pcie-link'],
    ['the narrow slot last', [plateau(6700), EDR, on('a1', lspci(X16)), on('a2', lspci(X16, X8))], 'limited pcie-link'],
    ['two hosts with no prompts', [plateau(6700), EDR, lspci(X16, X8), lspci(X16)], 'limited pcie-link'],
    ['two hosts under pdsh', [plateau(6700), EDR, labelled('a1', lspci(X16, X8)), labelled('a2', lspci(X16))], 'limited pcie-link'],
    ['prompts under one log\'s prefix', [labelled('ci', ['mpirun -H a1,a2 osu_bw', plateau(6700), EDR, on('a1', lspci(X16)), on('a2', lspci(X16)), on('a3', lspci(X16, X8))].join('\n'))], 'cannot-tell'],
    ['a narrow slot in a host that took no part', ['mpirun -H a1,a2 osu_bw', plateau(6700), EDR, on('a1', lspci(X16)), on('a2', lspci(X16)), on('a3', lspci(X16, X8))], 'cannot-tell'],
    ['a narrow slot that the result rules out', [plateau(12100), EDR, on('a1', lspci(X16)), on('a3', lspci(X16, X4))], 'healthy'],
    ['a management card', [plateau(12100), EDR, MANAGEMENT, lspci(X16), ethtool(1000)], 'healthy'],
    ['a slower port at the other end', [iperf(9.41), `a1$ ethtool eth0\n${ethtool(25000)}`, `a2$ ethtool eth0\n${ethtool(10000)}`], 'limited link-speed'],
    ['the device in a banner', [perftest(97, { device: 'mlx5_1' }), ibstat(200), ibstat(100, { name: 'mlx5_1' })], 'healthy'],
    ['the layer in a banner', [perftest(23.1, { device: 'other', layer: 'Ethernet' }), EDR, ibstat(25, { name: 'mlx5_1', layer: 'Ethernet' })], 'healthy'],
    ['localhost beside another host', ['mpirun -H localhost,a2 osu_bw', plateau(12100), EDR], 'healthy'],
    ['localhost beside its own name', ['a2$ mpirun -H localhost,a2 osu_bw', plateau(12100), EDR], 'cannot-tell not-network'],
    ['both ranks bound on one host', ['[a1:77] MCW rank 0 bound to socket 0\n[a1:77] MCW rank 1 bound to socket 1', plateau(9000), EDR], 'cannot-tell not-network'],
  ])('%s', check);

  test('the report says whose slot it was, by number', () => {
    const reading = read(plateau(6700), EDR, on('alpha', lspci(X16)), on('beta', lspci(X16, X8)));
    const result = explain(reading);
    const report = reportAsMarkdown(result, reading.runs[0], result.hardware);
    expect(report).toContain('slot 3b:00.0 of host 2');
    expect(reading.hosts[1]).toBe('beta');
    expect(report).not.toMatch(/alpha|beta/);
  });

  test('if the device matters and is not known, it is asked for, and the answer decides', () => {
    const reading = read(plateau(12100), ibstat(200), ibstat(100, { name: 'mlx5_1' }));
    const { verdict, choices } = explain(reading);
    expect(verdict).toBe('cannot-tell');
    expect(choices).toMatchObject([
      { devices: ['mlx5_0'], verdict: 'cannot-tell' },
      { devices: ['mlx5_1'], verdict: 'healthy' },
    ]);
    const answered = (name) => explain({ ...reading, runs: [withDevices(reading.runs[0], [name], reading.devices)] });
    expect(answered('MLX5_1:1')).toMatchObject({ verdict: 'healthy', used: 'port mlx5_1' });
    expect(() => answered('mlx5_2')).toThrow(/"mlx5_2". It has mlx5_0, mlx5_1/);
  });
});

describe('"limited" needs evidence of its cause', () => {
  // prettier-ignore
  test.each([
    ['a full core', [iperf(28), EDR, mpstat(99, 2)], 'limited host-cpu'],
    ['idle cores', [iperf(28), EDR, mpstat(70, 80)], 'cannot-tell'],
    ['more than a typical core gives', [iperf(60), EDR], 'cannot-tell host-cpu'],
    ['a paced stream', ['iperf3 -c a2 -b 20G', iperf(20), GBE100], 'limited rate-limit'],
    ['a paced stream on an unknown link', ['iperf3 -c a2 --bitrate 500M', iperf(0.5)], 'limited rate-limit'],
    ['a pace that was not reached', ['iperf3 -c a2 -b 90G', iperf(30), GBE100], 'cannot-tell host-cpu'],
    ['a small socket buffer', ['iperf3 -c a2 -w 16K', iperf(1.4), GBE100], 'cannot-tell rate-limit'],
    ['one stream on a bond', [iperf(23.5), ethtool(50000, 'bond0')], 'limited one-rail'],
    ['one stream on a bond of gigabit ports', [iperf(0.941), ethtool(4000, 'bond0')], 'limited one-rail'],
    ['a full bond', ['iperf3 -c a2 -P 8', summed(18.8), ethtool(20000, 'bond0')], 'healthy'],
    ['rsockets', ['LD_PRELOAD=/lib/librspreload.so iperf3 -c a2', iperf(5.2), ibstat(20)], 'cannot-tell outside-model'],
    ['many lost packets', [iperf(2, 40000), ethtool(10000)], 'limited packet-loss'],
    ['losses on a full link', [iperf(9.41, 20000), ethtool(10000)], 'healthy packet-loss'],
    ['100 Mb/s on a gigabit port', [iperf(0.0941), ethtool(100, 'eth0', '100baseT/Full 1000baseT/Full')], 'limited link-speed'],
    ['100 Mb/s on a port that can do no more', [iperf(0.0941), ethtool(100, 'eth0', '10baseT/Full 100baseT/Full')], 'healthy'],
    ['100 Mb/s further along', [iperf(0.0941), ethtool(1000)], 'limited link-speed'],
    ['a 25 Gb/s port at 10', [iperf(9.41), ethtool(10000, 'eth0', '10000baseCR/Full 25000baseCR/Full')], 'healthy link-speed'],
    ['a route through the management port', ['iperf3 -c 10.0.0.2', iperf(0.941), EDR, ROUTE], 'limited other-interface'],
    ['the same, with that port described', ['iperf3 -c 10.0.0.2', iperf(0.941), EDR, ethtool(1000), ROUTE], 'limited other-interface'],
    ['a slow library that may not use TCP', ['mpirun -x UCX_TLS=rc,self osu_latency', osuLatency(22), EDR], 'cannot-tell'],
  ])('%s', check);

  test('a cure that the text shows in place is not advised', () => {
    const advice = (...more) =>
      explainText('iperf3 -c a2 -P 16', summed(4), ibstat(20), mpstat(1), ...more).findings[0].expected ?? '';
    const single = (...more) => explainText('mpirun -x UCX_TLS=tcp osu_bw', plateau(500), ibstat(20), ...more);
    expect(advice(ipoib(65520))).not.toMatch(/connected|MTU|streams/);
    expect(single(ipoib(65520)).simulated.setup.changes).toMatchObject({ 'ip.mtu': 65520 });
    expect(read(iperf(4), '$ cat /sys/class/net/ib0/mode\nconnected', ipoib(2044)).hardware).toEqual({
      'ip.mode': 'connected',
      'ip.mtu': 2044,
    });
  });

  test('each command belongs to its own run', () => {
    const { runs } = read(
      '$ iperf3 -c a2 -b 5G',
      iperf(5),
      '$ iperf3 -c a2 -P 4',
      summed(40),
      '$ mpirun -x UCX_TLS=tcp osu_bw',
      plateau(900),
      '$ mpirun osu_bw',
      plateau(12100),
    );
    expect(runs.map(({ clues }) => [clues.streamPace, clues.overTcp])).toEqual([
      [625e6, undefined],
      [undefined, undefined],
      [undefined, true],
      [undefined, undefined],
    ]);
    expect(runs[1].clues.streams).toBe(4);
  });
});

describe('a good run beside a bad one', () => {
  const mpi = (options, rate) => `$ mpirun ${options} osu_bw\n${plateau(rate)}`;
  const stream = (command, gbps) => `$ ${command}\n${(command.includes('-P') ? summed : iperf)(gbps)}`;
  // prettier-ignore
  test.each([
    ['one flag apart', [mpi('--mca pml ucx', 3700), mpi('--mca pml cm', 12200), EDR], 'limited transport'],
    ['one flag apart, on an unknown link', [mpi('', 3700), mpi('--mca pml cm', 12200)], 'limited transport'],
    ['a flag and a host apart', [mpi('-H a1,a2 --mca pml ucx', 3700), mpi('-H a1,a3 --mca pml cm', 12200), EDR], 'cannot-tell transport'],
    ['MPI beside verbs', [mpi('', 6700), perftest(97), EDR], 'cannot-tell transport'],
    ['TCP beside verbs', [iperf(16), perftest(97), EDR], 'limited host-cpu'],
    ['TCP beside verbs that fall short too', [iperf(16), perftest(70), EDR], 'cannot-tell host-cpu'],
    ['one stream beside eight', [stream('iperf3 -c a2', 30), stream('iperf3 -c a2 -P 8', 94), GBE100], 'limited host-cpu'],
    ['one stream beside eight to another host', [stream('iperf3 -c a2', 30), stream('iperf3 -c a3 -P 8', 94), GBE100], 'cannot-tell host-cpu'],
    ['two pinnings', [stream('numactl -N 1 iperf3 -c a2', 19), stream('numactl -N 0 iperf3 -c a2', 38), GBE100], 'limited host-cpu'],
    ['two buffers', [stream('iperf3 -c a2 -w 256K', 2), stream('iperf3 -c a2', 9.4), ethtool(10000)], 'limited rate-limit'],
  ])('%s', check);

  test('the report says what differs and what that clears, for a run picked alone too', () => {
    const { contrast } = explain(read(perftest(97), iperf(16), EDR), 1);
    expect(contrast).toMatchObject({ run: 0, clears: true, differences: [{ trait: 'interface' }] });
    expect(contrast.summary).toMatch(/^Run 1 reaches 97 Gb\/s, against 16 Gb\/s here\..*clears the link/);
  });
});

describe('a link named by its owner', () => {
  test.each([
    ['EDR', 'edr'],
    ['4x FDR InfiniBand', 'fdr'],
    ['FDR10', 'fdr10'],
    ['56 Gb/s', 'fdr'],
    ['HDR-100', 'hdr100'],
    ['HDR 200G', 'hdr'],
    ['Omni-Path 100', 'omnipath'],
    ['OPA', 'omnipath'],
    ['100 GigE', '100gbe'],
    ['25G RoCE', '25gbe'],
    ['gigabit Ethernet', '1gbe'],
  ])('%s is %s', (typed, name) => expect(linkName(typed)).toBe(name));

  test('a name that fits several links, or none, is refused with those that would do', () => {
    expect(() => linkName('100G')).toThrow(/more than one.*edr, omnipath, 100gbe, hdr100/);
    expect(() => linkName('token ring')).toThrow(/no link.*sdr/);
  });

  // prettier-ignore
  test.each([
    ['edr', [plateau(12100)], 'healthy'],
    ['hdr', [plateau(12100)], 'cannot-tell pcie-link'],
    ['edr', [plateau(12100), ibstat(200), ibstat(100, { name: 'mlx5_1' })], 'healthy'],
    ['edr', [plateau(6300), ibstat(56)], 'limited link-speed'],
    ['100GbE', [iperf(94), ethtool(1000)], 'healthy'],
    ['1GbE', [iperf(0.0941)], 'limited link-speed'],
  ])('%s, %#', (link, parts, expected) => expect(outcome(explain({ ...read(...parts), link }))).toBe(expected));

  test('a faster port in the text is believed, and the report says so', () => {
    const { verdict, assumptions } = explain({ ...read(plateau(24500), ibstat(200)), link: 'edr' });
    expect([verdict, assumptions[0]]).toEqual(['healthy', expect.stringContaining('You named InfiniBand EDR')]);
  });
});

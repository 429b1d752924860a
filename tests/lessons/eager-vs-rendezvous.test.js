import { describe, expect, test } from 'vitest';
import { machine } from '../../src/catalog/index.ts';
import { formatBytes, KiB, MiB } from '../../src/units.ts';
import { FIGURES } from '../../src/widgets/figures.ts';
import { dataOf } from './figure-data.js';

test('a cheaper start moves the rise left, and large messages fill the bus', async () => {
  const halfway = ({ results }) => results.find(({ bytesPerSecond }) => bytesPerSecond > 200e6).bytes;
  const [usual, cheap] = [await dataOf('sketch-the-curve'), await dataOf('sketch-the-curve', 'adapter.sendCost=1')];
  expect(halfway(cheap)).toBeLessThan(halfway(usual));
  const limitAt = (size) => usual.results.find(({ bytes }) => bytes === size).bottleneck;
  // Past the peak, the adapter's translation misses take over.
  expect([1, 256 * KiB, 4 * MiB].map(limitAt)).toEqual(['adapter', 'bus', 'adapter']);
});

describe('the swap', () => {
  const swap = (state) => dataOf('swap', state);

  test('finishes at the eager limit, and one byte more leaves both ranks in MPI_Send', async () => {
    expect((await swap('size=12288')).seconds).toBeLessThan(1e-3);
    const { calls, flights } = await swap('size=12289');
    expect(flights.map(({ label }) => label)).toEqual(['START', 'START']);
    for (const [send] of calls) expect(send).toEqual({ name: 'MPI_Send', start: 0, end: Infinity });
  });

  test.each([1, 12, 32])('with a limit of %i KiB, only sending first hangs, and only past it', async (limit) => {
    for (const order of ['send-first', 'turns', 'post-first']) {
      for (const { bytes, seconds } of (await swap(`order=${order}&mpi.eagerLimit=${limit}KiB`)).outcomes)
        expect(seconds === Infinity).toBe(order === 'send-first' && bytes > limit * KiB);
    }
  });

  test('taking turns costs two messages, and posting first little more than one', async () => {
    const one = (await dataOf('one-message', 'protocol=rput')).result.seconds;
    expect((await swap('order=turns')).seconds / one).toBeCloseTo(2, 0);
    expect((await swap('order=post-first')).seconds / one).toBeLessThan(1.4);
  });
});

describe('one message', () => {
  const controls = ({ trace }) =>
    trace.flights.filter(({ activity }) => activity === 'control').map(({ label }) => label);

  test('RPUT trades the copies for three control messages', async () => {
    const rput = await dataOf('one-message', 'protocol=rput');
    expect([rput.copying, controls(rput)]).toEqual([0, ['START', 'REPLY', 'FINISH']]);
  });

  test('an RGET receiver is done before FINISH arrives', async () => {
    const { trace, result } = await dataOf('one-message', 'protocol=rget');
    expect(result.seconds * 1e6).toBeLessThan(trace.flights.find(({ label }) => label === 'FINISH').end);
  });

  test('the copy rendezvous overlaps copying with sending', async () => {
    const [copy, eager] = await Promise.all(
      ['copy', 'eager'].map((name) => dataOf('one-message', `size=64KiB&protocol=${name}`)),
    );
    expect(copy.copying).toBeCloseTo(eager.copying, 9);
    expect(copy.result.seconds).toBeLessThan(eager.result.seconds);
  });

  test('a tiny message is mostly handshake', async () => {
    const [eager, rput] = [
      await dataOf('one-message', 'size=64'),
      await dataOf('one-message', 'size=64&protocol=rput'),
    ];
    expect(rput.result.seconds / eager.result.seconds).toBeGreaterThan(2);
  });

  test('pinning a fresh buffer holds up each half of the handshake', async () => {
    const { trace } = await dataOf('one-message', 'protocol=rput&buffers=fresh');
    ['START', 'REPLY'].forEach((name, side) => {
      const pinning = trace.spans.find(({ node, activity }) => node === side && activity === 'register');
      expect(trace.flights.find(({ label }) => label === name).start).toBeGreaterThanOrEqual(pinning.end);
    });
  });

  test('a late receiver holds up only the rendezvous sender', async () => {
    expect((await dataOf('one-message', 'receiver.late=40')).senderFree).toBeCloseTo(
      (await dataOf('one-message')).senderFree,
      12,
    );
    expect((await dataOf('one-message', 'receiver.late=40&protocol=rput')).senderFree).toBeGreaterThan(40e-6);
  });
});

test.each([
  ['1KiB', /eager wins/],
  ['4KiB', /eager wins by 0\.\d+ µs/],
  ['6KiB', /rendezvous wins/],
  ['16KiB', /rendezvous wins/],
])('the two prices at %s', async (size, words) => {
  expect(FIGURES['two-prices'].summary(await dataOf('two-prices', `size=${size}`))).toMatch(words);
});

describe('the crossover', () => {
  const hasStep = ({ chosen }) => chosen.some((result, index) => result.seconds < chosen[index - 1]?.seconds);

  test('starts with a step, which a lower limit removes', async () => {
    expect([hasStep(await dataOf('crossover')), hasStep(await dataOf('crossover', 'mpi.eagerLimit=4KiB'))]).toEqual([
      true,
      false,
    ]);
  });

  test.each(['cpu.copyRate=8000', 'link.latency=5', 'machine=hdr'])(
    '%s moves it up, as the napkin says',
    async (state) => {
      const { crossing, latency, copyRate } = await dataOf('crossover', state);
      expect(crossing).toBeGreaterThan(2 * (await dataOf('crossover')).crossing);
      expect(crossing / (latency * copyRate * 1e6)).toBeCloseTo(1, 0);
    },
  );

  test('the quoted crossing divides its table, at the ends of every control', async () => {
    for (const name of ['ddr', 'edr', 'hdr'])
      for (const rate of [500, 16000])
        for (const latency of [0.1, 10]) {
          const data = await dataOf('crossover', `machine=${name}&cpu.copyRate=${rate}&link.latency=${latency}`);
          const { rows } = FIGURES.crossover.table(data);
          const eagerWins = rows.map(([, eager, rendezvous]) => eager < rendezvous);
          expect(eagerWins).toEqual(rows.map(([bytes]) => (data.crossing ? bytes < data.crossing : eagerWins[0])));
        }
  });

  test('on HDR, lower latency undoes part of what faster copies do', async () => {
    const [then, now] = [await dataOf('crossover'), await dataOf('crossover', 'machine=hdr')];
    expect(now.latency).toBeLessThan(then.latency);
    expect(now.crossing / then.crossing).toBeLessThan(now.copyRate / then.copyRate);
  });
});

test('a high limit fills the node', async () => {
  // 8 ranks × 504 peers × 64 buffers × 64 KiB, of 16 GiB.
  expect(FIGURES['eager-memory'].numbers(await dataOf('eager-memory', 'mpi.eagerLimit=64KiB')).share).toBe('98%');
});

test('the challenge names only what is unmet', async () => {
  const data = await dataOf('eager-memory', 'nodes=128&mpi.eagerBuffers=32&mpi.eagerLimit=2KiB');
  expect(FIGURES['eager-memory'].challenge.check(data).status).toMatch(/memory\. Messages of 4 KiB are over the limit/);
});

describe('the fresh-buffer race', () => {
  const times = async (state) => (await dataOf('fresh-buffer-race', state)).racers.map(({ result }) => result.seconds);

  test('fresh buffers, or no cache, cost InfiniBand time, but it still wins by far', async () => {
    const [[fresh, ethernet], [reused], [uncached]] = await Promise.all(
      ['', 'buffers=reused', 'buffers=reused&mpi.registrationCache=false'].map(times),
    );
    expect(Math.min(fresh, uncached)).toBeGreaterThan(1.3 * reused);
    expect(ethernet).toBeGreaterThan(4 * fresh);
  });

  test('InfiniBand still wins if all of registration is five times dearer', async () => {
    const [infiniband, ethernet] = await times('registration.callCost=80&registration.pageCost=1.25');
    expect(infiniband).toBeLessThan(ethernet / 2);
  });

  test('the two tie at the quoted cost of a page', async () => {
    const { breakEven } = await dataOf('fresh-buffer-race');
    const [infiniband, ethernet] = await times(`registration.pageCost=${breakEven}`);
    expect(infiniband / ethernet).toBeCloseTo(1, 3);
  });
});

test('programmed I/O wins on small messages, and costs its core on large ones', async () => {
  const [pio, dma] = (await dataOf('smaller-pipe', 'size=256')).rivals;
  expect(pio.one.seconds).toBeLessThan(dma.one.seconds);
  const loads = (await dataOf('smaller-pipe', 'size=128KiB')).rivals.map(({ load }) => load);
  expect(loads[0]).toBeGreaterThan(0.7);
  expect(loads[1]).toBeLessThan(0.05);
});

test('DMA takes the lead at the first size past its eager limit', async () => {
  const [pio, dma] = (await dataOf('smaller-pipe')).rivals;
  const limit = machine(dma.machine).settings['mpi.eagerLimit'];
  dma.curve.forEach(({ bytes, seconds }, index) => expect(seconds < pio.curve[index].seconds).toBe(bytes > limit));
});

test.each(['latency', 'bandwidth'])("the smaller pipe's summary agrees with its table, in %s", async (benchmark) => {
  const figure = FIGURES['smaller-pipe'];
  for (const rate of figure.settings['adapter.pioRate'].stops) {
    const data = await dataOf('smaller-pipe', `benchmark=${benchmark}&adapter.pioRate=${rate}`);
    const { rows } = figure.table(data);
    const names = rows.map(([bytes]) => formatBytes(bytes));
    const [claim] = figure.summary(data).split('. ');
    const claimed = [...claim.matchAll(/(?:from (\d+ \w+) to|at) (\d+ \w+)/g)].flatMap(([, from, to]) =>
      names.slice(names.indexOf(from ?? to), names.indexOf(to) + 1),
    );
    expect(claimed, claim).toEqual(names.filter((_, index) => rows[index][1] > rows[index][2]));
  }
});

describe('the 2007 sweeps', () => {
  const at = ({ points }, size) => points.find(({ bytes }) => bytes === size);

  test('are met by one machine', async () => {
    for (const { id, medianError, points } of (await dataOf('three-sweeps')).sweeps) {
      const large = points.filter(({ bytes }) => bytes >= 16 * KiB).map(({ error }) => Math.abs(error));
      expect(medianError).toBeLessThan(0.03);
      expect(points.filter(({ error }) => Math.abs(error) <= 0.1).length).toBeGreaterThanOrEqual(19);
      expect(Math.max(...large)).toBeLessThan(['rget', 'rput'].includes(id) ? 0.05 : 0.06);
    }
  });

  test('RGET and RPUT part only past the limit, and a higher limit leaves the dots', async () => {
    const [rget, rput] = (await dataOf('osu-2007')).sweeps;
    expect(at(rget, 8 * KiB).simulated).toBe(at(rput, 8 * KiB).simulated);
    expect(at(rget, 16 * KiB).simulated).toBeGreaterThan(1.02 * at(rput, 16 * KiB).simulated);
    const [raised] = (await dataOf('osu-2007', 'mpi.eagerLimit=128KiB')).sweeps;
    expect(at(raised, 128 * KiB).error).toBeLessThan(-0.1);
  });

  test.each([
    ['', /measurement.* at 16 KiB, by 6\.0%.*simulator.* at 16 KiB/],
    ['mpi.eagerLimit=2KiB', /simulator.* at 4 KiB/],
    ['mpi.eagerLimit=32KiB', /simulator.* at 64 KiB/],
    ['mpi.eagerLimit=1MiB', /simulator, RGET is never/],
  ])('at "%s" the gap opens at the first size past the limit', async (state, words) => {
    expect(FIGURES['osu-2007'].summary(await dataOf('osu-2007', state))).toMatch(words);
  });

  test('huge pages remove the fall between nodes, and not the one within a node', async () => {
    const fall = (sweep) => at(sweep, 4 * MiB).simulated / at(sweep, 256 * KiB).simulated;
    const [rget, , within] = (await dataOf('three-sweeps', 'memory.pageSize=2MiB')).sweeps;
    expect(fall(rget)).toBeGreaterThan(1);
    expect(fall(within)).toBeLessThan(0.8);
  });
});

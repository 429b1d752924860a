import { machine } from '../../catalog/index.ts';
import { OVERSHOOT } from '../../readers/hardware/paths.ts';
import type { Hardware, Run } from '../../readers/index.ts';
import { pcieRates } from '../../sim/host/pcie.ts';
import { linkRates, type Result, type Settings, SETTINGS, stepOf, type Value } from '../../sim/index.ts';
import { MiB } from '../../units.ts';
import type { Interconnect } from './interconnects.ts';
import { directionsOf, fastest, largeFrom, rateInWords, type Sample, samplesOf } from './samples.ts';
import { resultOn, type Setup, setupOf, trimmed } from './setup.ts';

type Changes = Partial<Settings>;

/**
 * The share of the simulated rate that counts as healthy. No tool shows the size of a host's completions, which moves
 * a bus's ceiling by a tenth, and a ping-pong also pays for the library's handshakes.
 */
const HEALTHY = { link: 0.9, bus: 0.83, latency: 0.8 };

/** One run beside the simulation of its hardware: what every cause is tested against. */
export class Case {
  readonly points: Sample[];
  /** The point that is judged: the best of the large messages, if there are any. */
  readonly best: Sample | undefined;
  readonly isLarge: boolean;
  /** Rails in use, by the command line or by a rate that one link cannot carry. */
  readonly rails: number;
  /** Whether the slot was raised above the usual one, which could not have carried the result. */
  readonly hasFasterSlot: boolean = false;
  setup: Setup;
  private readonly results = new Map<string, Result>();

  constructor(
    readonly run: Run,
    readonly hardware: Hardware,
    readonly interconnect: Interconnect,
    /** If not, the link is a guess, and nothing may be concluded from it. */
    readonly knowsLink = true,
  ) {
    this.points = samplesOf(run);
    const large = this.points.filter(({ bytes }) => bytes >= largeFrom(run));
    this.isLarge = large.length > 0;
    const judged = this.isLarge ? large : this.points;
    const top = fastest(judged);
    this.best = judged.findLast((point) => point.bytesPerSecond * OVERSHOOT >= top!.bytesPerSecond);

    this.setup = setupOf(run, hardware, interconnect);
    this.rails = this.railsInUse();
    if (this.rails > 1) this.adopt(this.railLayout());
    const gen = this.settings['pcie.gen'];
    if (
      !this.knowsSlot &&
      gen < SETTINGS['pcie.gen'].max &&
      this.share > 1.05 &&
      this.at(this.size).bottleneck === 'bus'
    ) {
      this.adopt({ 'pcie.gen': gen + 1 });
      this.hasFasterSlot = true;
    }
  }

  get settings(): Settings {
    return { ...machine(this.setup.machine).settings, ...this.setup.changes };
  }

  /** The machine and its link, as a lesson's figure takes them. */
  get linkState(): Record<string, Value> {
    const link = Object.entries(this.setup.changes).filter(([key]) => key === 'link.type' || key === 'link.width');
    return { machine: this.setup.machine, ...Object.fromEntries(link) };
  }

  get knowsSlot(): boolean {
    return (['pcie.lanes', 'pcie.capableLanes', 'bus.type'] as const).some((key) => this.hardware[key]);
  }

  get usesTcp(): boolean {
    return this.settings.stack.endsWith('tcp');
  }

  get measured(): number {
    return this.best?.bytesPerSecond ?? 0;
  }

  /** The size at which ceilings are compared. */
  get size(): number {
    return this.isLarge ? this.best!.bytes : MiB;
  }

  /** The measured rate, as a share of what the hardware should give. */
  get share(): number {
    return this.measured / this.capacity();
  }

  /** The measured rate, as a share of a port's nominal one. */
  shareOfPort(gbps: number): number {
    return this.measured / (directionsOf(this.run) * gbps * 125e6);
  }

  get isFull(): boolean {
    if (this.run.benchmark === 'latency') return this.share >= HEALTHY.latency;
    return this.share >= (this.at(this.size).bottleneck === 'bus' ? HEALTHY.bus : HEALTHY.link);
  }

  /** Whether another run's rate is all that this link and slot can give. One above that went some other way. */
  isFilledBy(rate: number): boolean {
    const { link, slot } = this.dataRates;
    const ceiling = this.rails * Math.min(link, this.knowsSlot ? slot : link);
    // A run that fills a slot far too narrow for its link does not clear that slot.
    const least = Math.max(HEALTHY.bus * this.capacity(), 0.65 * this.rails * link);
    return this.knowsLink && rate >= least && rate <= OVERSHOOT * ceiling;
  }

  /** Large messages fill the link that the text states. */
  get isCleared(): boolean {
    const gbps = this.hardware['link.nominalGbps'];
    // A port that the simulator lacks, such as 2.5 GigE, is full once only the headers' share is left.
    return (
      this.isLarge &&
      (this.knowsLink ? this.isFull : !!gbps && this.shareOfPort(gbps) > 0.88 && this.shareOfPort(gbps) < OVERSHOOT)
    );
  }

  /** Large messages were tried, and fell short. */
  get fallsShort(): boolean {
    return this.isLarge && !this.isFull;
  }

  /** In bytes per second, over the directions in use. Nothing can pass these. */
  get dataRates(): { link: number; slot: number } {
    const { settings } = this;
    const factor = 1e6 * directionsOf(this.run);
    return {
      link: factor * linkRates(settings['link.type'], settings['link.width']).data,
      slot: factor * pcieRates(settings['pcie.gen'], settings['pcie.lanes']).data,
    };
  }

  at(bytes: number, changes: Changes = {}): Result {
    const key = JSON.stringify([bytes, this.setup.changes, changes]);
    if (!this.results.has(key)) this.results.set(key, resultOn(this.with(changes), this.run.benchmark, bytes));
    return this.results.get(key)!;
  }

  /** What the hardware should give. Over TCP that leaves the CPU out, because no paste says how fast it is. */
  capacity(changes: Changes = {}): number {
    const { ledger, bytesPerSecond } = this.at(this.size, changes);
    return this.usesTcp ? stepOf(ledger, 'adapter')!.remaining : bytesPerSecond;
  }

  rate(bytesPerSecond: number): string {
    return rateInWords(this.run, bytesPerSecond);
  }

  /** The user's machine with some more changes. */
  with(changes: Changes = {}): Setup {
    return trimmed({ ...this.setup, changes: { ...this.setup.changes, ...changes } });
  }

  private adopt(changes: Changes): void {
    this.setup = this.with(changes);
  }

  private railsInUse(): number {
    const [asked, active] = [this.run.clues.rails, this.hardware['link.activePorts']];
    const needed = Math.ceil(this.measured / (OVERSHOOT * this.dataRates.link));
    const rails = asked && active ? Math.min(asked, active) : needed > 1 ? (asked ?? Math.min(needed, active ?? 1)) : 1;
    return Math.min(8, rails);
  }

  /** Where the text does not say whether two ports are on one card, a rate that one slot could carry says that they are. */
  private railLayout(): Changes {
    const shared = { 'rails.portsPerAdapter': 2 };
    const isShared = this.hardware['link.oneAdapter'] ?? this.measured < 1.1 * this.capacity(shared);
    return this.rails === 2 && isShared ? shared : { 'rails.adapters': this.rails };
  }
}

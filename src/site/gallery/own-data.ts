import { readPoints } from '../../readers/points.ts';
import { type BenchmarkName, InputError, isSettingKey, parseSettings } from '../../sim/index.ts';
import { MOST_POINTS, parsePoints, writePoints } from '../../widgets/general/points.ts';
import { collecting } from '../../widgets/state.ts';

const WORDS = ['title', 'caption', 'credit'];
const BOXES = [...WORDS, 'points', 'settings'];

const entryOf = (line: string): [key: string, value: string] => {
  const [key, ...value] = line.split(/[=:]/);
  return [key.trim(), value.join('=').trim()];
};

/** The builder's fields for an embedder's own machine, points and words. A state takes these from here alone. */
export class OwnData {
  /** The settings that the last state took from the form, with their values. */
  private applied: Record<string, string> = {};
  private points = '';

  constructor(private readonly form: HTMLFormElement) {}

  private field(name: string): HTMLInputElement {
    return this.form.elements.namedItem(name) as HTMLInputElement;
  }

  get isEmpty(): boolean {
    return BOXES.every((name) => !this.field(name).value.trim());
  }

  get hasProblem(): boolean {
    return Boolean(this.field('pointsProblem').value || this.field('settingsProblem').value);
  }

  /** Fills the form from a link's state. A link with nothing for it, such as a card's, leaves what was typed. */
  load(state: URLSearchParams): void {
    const settings = [...state].filter(([key]) => isSettingKey(key));
    if (settings.length > 0 || BOXES.some((name) => state.get(name))) {
      for (const key of WORDS) this.field(key).value = state.get(key) ?? '';
      this.field('settings').value = settings.map((entry) => entry.join('=')).join('\n');
      this.showPoints(state.get('points') ?? '', (state.get('benchmark') ?? 'bandwidth') as BenchmarkName);
    }
    this.readPoints();
  }

  private showPoints(text: string, benchmark: BenchmarkName): void {
    // Points that cannot be read are shown as they are, to be mended.
    this.field('points').value = text.replaceAll(':', ' ').replaceAll(';', '\n');
    this.field('measured').value = benchmark;
    collecting([], () => {
      const sets = Object.entries(parsePoints(text, benchmark));
      const rows = sets.flatMap(([name, pairs]) => [sets.length > 1 ? name : [], pairs.map((pair) => pair.join(' '))]);
      this.field('points').value = rows.flat().join('\n');
      if (sets.length === 1) [[this.field('measured').value]] = sets;
    });
  }

  /** Reads the points afresh, and gives the benchmarks that they measure. */
  readPoints(): string[] {
    const problems: string[] = [];
    const measured: ReturnType<typeof readPoints> = [];
    collecting(problems, () => {
      const sets = readPoints(this.field('points').value, this.field('measured').value as BenchmarkName);
      const long = sets.find(({ points }) => points.length > MOST_POINTS);
      if (long) throw new InputError(`There are ${long.points.length} points, past the limit of ${MOST_POINTS}.`);
      measured.push(...sets);
    });
    this.points = writePoints(Object.fromEntries(measured.map(({ benchmark, points }) => [benchmark, points])));
    this.field('pointsProblem').value = problems.join(' ');
    this.field('pointsNote').value = measured.map(({ note }) => note).join(' ');
    if (measured.length === 1) this.field('measured').value = measured[0].benchmark;
    return measured.map(({ benchmark }) => benchmark);
  }

  /** Follows a move of the widget's own controls: a setting that has a line in the form gets its new value there. */
  follow(state: URLSearchParams): void {
    if (!this.field('points').value.trim()) this.field('measured').value = state.get('benchmark')!;
    const box = this.field('settings');
    const lines = box.value.split('\n').map((line) => {
      const [key] = entryOf(line);
      const isMoved = Object.hasOwn(this.applied, key) && state.has(key) && state.get(key) !== this.applied[key];
      return isMoved ? `${key}=${state.get(key)}` : line;
    });
    if (lines.join('\n') !== box.value) box.value = lines.join('\n');
  }

  /** The state with all that the form holds now, and nothing that it held before. */
  over(given: URLSearchParams): URLSearchParams {
    const earlier = Object.entries(Object.fromEntries(given)).filter(([key]) => !Object.hasOwn(this.applied, key));
    this.applied = this.readSettings();
    const words = Object.fromEntries(WORDS.map((key) => [key, this.field(key).value]));
    return new URLSearchParams({ ...Object.fromEntries(earlier), ...this.applied, ...words, points: this.points });
  }

  private readSettings(): Record<string, string> {
    const settings: Record<string, string> = {};
    const problems: string[] = [];
    for (const line of this.field('settings').value.split('\n')) {
      if (!line.trim()) continue;
      const [key, value] = entryOf(line);
      collecting(problems, () => (settings[key] = `${Object.values(parseSettings({ [key]: value }))[0]}`));
    }
    this.field('settingsProblem').value = problems[0] ?? '';
    return settings;
  }
}

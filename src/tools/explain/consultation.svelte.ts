import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import type { Explanation } from '../../analysis/explain/index.ts';
import { checkPasteSize, type Figures, type Reading, withUnit } from '../../readers/index.ts';
import { describeFailure } from '../../worker/computation.svelte.ts';
import type { Jobs } from './jobs.ts';
import { readLink, writeLink } from './link.ts';
import { runJob } from './run-job.ts';

/** Long enough that typing a line does not raise an error at every key. */
const TYPING_PAUSE_MS = 450;

/** The page's state: a text, what was read in it, the user's corrections and the answer. */
export class Consultation {
  text = $state('');
  problem = $state('');
  isBusy = $state(false);
  isFromLink = $state(false);
  /** As read, before any correction. */
  reading: Reading | undefined = $state.raw();
  /** The figures and their explanation change together. */
  report: { figures: Figures; explanation: Explanation } | undefined = $state.raw();
  selected = $state(0);
  curves: ReturnType<Jobs['curves']> | undefined = $state.raw();

  readonly run = $derived(this.report?.figures.runs[this.selected]);
  readonly diagnosis = $derived(
    this.report && (this.report.explanation.runs[this.selected] ?? this.report.explanation),
  );
  readonly link = $derived(this.report ? `${location.href.split('#')[0]}#${writeLink(this.report.figures)}` : '');

  private job = new AbortController();
  private pause: ReturnType<typeof setTimeout> | undefined;
  private latest = 0;

  /** Takes the figures in the address. A jump within the page, such as #main, has none. */
  open(): void {
    const text = location.hash.slice(1);
    if (!text.includes('=')) return;
    this.attempt(async () => {
      this.clear();
      this.reading = { ...readLink(text), notes: [], unused: [], unusedCount: 0 };
      this.isFromLink = true;
      await this.explain(this.reading);
    }, 'This link cannot be read. ');
  }

  edit(text: string, isTyping = false): void {
    this.text = text;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => (text.trim() ? this.read() : this.forget()), isTyping ? TYPING_PAUSE_MS : 0);
  }

  read(): Promise<void> {
    clearTimeout(this.pause);
    return this.attempt(async () => {
      checkPasteSize(this.text.length);
      const reading = await runJob('read', this.text, this.replaceJob());
      await this.explain(reading, reading);
    });
  }

  openFile(file: File): Promise<void> {
    return this.attempt(async () => {
      checkPasteSize(file.size);
      this.edit(legacyHookDecode(await file.arrayBuffer()));
    });
  }

  setUnit(unit: string): void {
    const { runs } = this.report!.figures;
    this.correct({ runs: runs.with(this.selected, withUnit(this.run!, unit)) });
  }

  correct(changes: Partial<Figures>): void {
    this.attempt(() => this.explain({ ...this.report!.figures, ...changes }));
  }

  select(index: number): void {
    this.selected = index;
    this.attempt(() => this.draw());
  }

  /** A new reading, if there is one, shows together with its answer, and on the run that matters most. */
  private async explain(figures: Figures, reading?: Reading): Promise<void> {
    const explanation = await runJob('explain', figures, this.replaceJob());
    if (reading || !this.report) this.selected = explanation.deciding;
    if (reading) [this.reading, this.isFromLink] = [reading, false];
    this.report = { figures, explanation };
    history.replaceState(null, '', this.link);
    await this.draw();
  }

  private async draw(): Promise<void> {
    const [run, simulated] = [this.run, this.diagnosis?.simulated];
    this.curves = undefined;
    const options = this.replaceJob();
    if (run && simulated) this.curves = await runJob('curves', { run, ...simulated }, options);
  }

  /** Cancels the job under way, and gives the options for the next. */
  private replaceJob(): { signal: AbortSignal } {
    this.job.abort();
    this.job = new AbortController();
    return { signal: this.job.signal };
  }

  /** After an error no earlier answer stays on show, but the text stays in its box. */
  private async attempt(work: () => Promise<void>, preface = ''): Promise<void> {
    const turn = ++this.latest;
    [this.problem, this.isBusy] = ['', true];
    try {
      await work();
    } catch (error) {
      if ((error as Error).name !== 'AbortError') {
        if (preface) this.clear();
        else this.forget();
        this.problem = preface + describeFailure(error);
      }
    }
    if (turn === this.latest) this.isBusy = false;
  }

  private clear(): void {
    this.job.abort();
    this.reading = this.report = this.curves = undefined;
    [this.problem, this.isFromLink] = ['', false];
  }

  private forget(): void {
    this.clear();
    history.replaceState(null, '', location.href.split('#')[0]);
  }
}

import { copyButton } from '../copy.ts';
import { all, make, siteRoot, type Widget } from '../dom.ts';
import { readHash, writeHash } from '../hash.ts';
import { showOwnData, withOwnData } from './own-data.ts';
import { HOSTS, readBase } from './snippets.ts';

/** What the builder knows of a widget. The build puts it in the page. */
export interface Listing {
  title: string;
  /** Each control that it shows, with its label. */
  controls: Record<string, string>;
  /** Which of `predict` and `challenge` it has. */
  steps: string[];
  takesOwnData: boolean;
}

/** A frame's height is fixed, so it leaves room for a narrower column and a longer summary. */
const SPARE_HEIGHT = 40;

export class Builder {
  private readonly listings: Record<string, Listing>;
  private readonly preview: Widget;

  constructor(private readonly form: HTMLFormElement) {
    this.listings = JSON.parse(form.dataset.listings!);
    [this.preview] = all<Widget>('goodput-widget', form);
    const snippet = this.field<HTMLTextAreaElement>('snippet');
    snippet.parentElement!.after(copyButton('Copy the snippet', snippet));
    // As the default, so that an address typed while the page loaded is kept.
    if (location.protocol !== 'file:') this.field('base').defaultValue = `${siteRoot()}`;

    form.addEventListener('submit', (event) => event.preventDefault());
    form.addEventListener('input', ({ target }) => this.edit(target as HTMLElement));
    for (const type of ['goodput-load', 'goodput-change']) form.addEventListener(type, () => this.write());
    new ResizeObserver(() => requestAnimationFrame(() => this.write())).observe(this.preview);
    addEventListener('hashchange', () => this.followAddress());
    this.open(this.name, '');
    this.followAddress();
  }

  private field<Found = HTMLInputElement>(name: string): Found {
    return this.form.elements.namedItem(name) as Found;
  }

  private get name(): string {
    return this.preview.getAttribute('name')!;
  }

  private followAddress(): void {
    const [linked] = readHash(location.hash);
    if (!linked) return;
    this.open(...linked);
    this.form.scrollIntoView();
  }

  private open(name: string, state: string): void {
    const listing = Object.hasOwn(this.listings, name) ? this.listings[name] : undefined;
    for (const attribute of ['controls', 'predict', 'challenge']) this.preview.removeAttribute(attribute);
    // The widget itself reports an unknown name, and anything wrong in the state.
    this.preview.setAttribute('name', name);
    this.preview.setAttribute('state', state);
    this.field('widget').value = name;
    const tick = (group: string, value: string, label: string, checked: boolean): HTMLElement =>
      make('label', { className: 'tick' }, make('input', { type: 'checkbox', name: group, value, checked }), label);
    all('[data-ticks]', this.form)[0].replaceChildren(
      ...Object.entries(listing?.controls ?? {}).map(([key, label]) => tick('control', key, label, true)),
      ...(listing?.steps ?? []).map((step) =>
        tick('step', step, step === 'predict' ? 'A prediction first' : 'The challenge', false),
      ),
    );
    this.field('own').hidden = !listing?.takesOwnData;
    showOwnData(this.form, this.preview.state, Object.keys(listing?.controls ?? {}));
    this.write();
  }

  private edit(field: HTMLElement): void {
    if (field === this.preview) return;
    if (field === this.field('widget')) return this.open(this.field('widget').value, '');
    if (this.field<HTMLElement>('own').contains(field)) {
      this.preview.state = withOwnData(this.form, this.preview.state, Object.keys(this.listings[this.name].controls));
    }
    const options = this.options();
    for (const attribute of ['controls', 'theme', 'predict', 'challenge']) {
      if (attribute in options) this.preview.setAttribute(attribute, options[attribute]);
      else this.preview.removeAttribute(attribute);
    }
    this.write();
  }

  private options(): Record<string, string> {
    const data = new FormData(this.form);
    const [controls, theme] = [data.getAll('control'), `${data.get('theme')}`];
    return {
      ...(controls.length < all('[name=control]', this.form).length && { controls: controls.join(',') || 'none' }),
      ...(theme !== 'auto' && { theme }),
      ...Object.fromEntries(data.getAll('step').map((step) => [step, 'true'])),
    };
  }

  private write(): void {
    const { name, preview } = this;
    const host = HOSTS[this.field('host').value];
    const base = readBase(this.field('base').value);
    const state = new URLSearchParams(preview.state);
    // A guess is the builder's own, and an empty field says nothing.
    for (const [key, value] of [...state]) if (key === 'guess' || (value === '' && this.field(key))) state.delete(key);
    const title = state.get('title') ?? this.listings[name]?.title;
    const height = Math.ceil((preview.offsetHeight + SPARE_HEIGHT) / 20) * 20;
    const write = (this.field('method').value === 'script' && host.script) || host.iframe;

    this.field('method').parentElement!.hidden = !host.script;
    this.field('advice').value = host.advice;
    this.field('baseProblem').value = base ? '' : 'Give the address of your copy, starting with https:// or with /.';
    this.field('snippet').value =
      base && preview.state ? write({ base, name, title, height, state: `${state}`, options: this.options() }) : '';
    if (preview.state) all<HTMLAnchorElement>('[data-permalink]', this.form)[0].href = writeHash([[name, `${state}`]]);
  }
}

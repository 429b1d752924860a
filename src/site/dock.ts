import { all, button, make, type Widget } from './dom.ts';

/** Above a phrase, this much stays on screen: the start of its sentence. */
const LINES_BEFORE_PX = 64;
const EDGE_PX = 12;

interface Docked {
  widget: Widget;
  /** Holds the figure's place in the page, so that nothing moves. */
  place: HTMLElement;
  phrase: HTMLElement;
  /** Where the drawing begins and ends, from the top of the figure's place. */
  drawing: [top: number, bottom: number];
}

let docked: Docked | undefined;

const closer = Object.assign(button('✕', undock), {
  className: 'undock',
  slot: 'corner',
  ariaLabel: 'Put the figure back',
  title: 'Put the figure back (Esc)',
});

/** The bar covers the top of the screen on a laptop, and scrolls away on a phone. */
const screenTop = (): number => Math.max(0, all('.bar')[0]?.getBoundingClientRect().bottom ?? 0);

/** The extent of a figure's drawing within it. One that has not drawn yet, or waits for a guess, counts whole. */
function drawingOf(widget: Widget): Docked['drawing'] {
  const whole = widget.getBoundingClientRect();
  const { top, bottom } = widget.shadowRoot?.querySelector('[part~=drawing]')?.getBoundingClientRect() ?? whole;
  return [top - whole.top, bottom - whole.top];
}

function isInSight(place: HTMLElement, [from, to]: Docked['drawing']): boolean {
  const { top } = place.getBoundingClientRect();
  return top + from >= screenTop() && top + to <= innerHeight;
}

const passageOf = (phrase: HTMLElement): DOMRect => phrase.closest('.prose > *')!.getBoundingClientRect();

/** Scrolls the rest of a phrase's paragraph, which says what to notice, above the sheet, as far as there is room. */
function clearSheet(phrase: HTMLElement, widget: Widget): void {
  const { top, bottom } = phrase.getBoundingClientRect();
  const sheetTop = innerHeight - widget.offsetHeight - EDGE_PX;
  const spare = top - screenTop() - LINES_BEFORE_PX;
  const by = Math.max(
    bottom - sheetTop,
    Math.min(phrase.closest('p, li')!.getBoundingClientRect().bottom - sheetTop, spare),
  );
  if (by > 0) scrollBy({ top: by, behavior: matchMedia('(prefers-reduced-motion)').matches ? 'instant' : 'smooth' });
}

/** The figure may come back taller or shorter than it left. Once it has laid itself out, the text is held still. */
function settleBack(widget: Widget, height: number): void {
  Object.assign(widget.style, { height: `${height}px`, overflow: 'clip' });
  const release = (): void => {
    const before = widget.getBoundingClientRect();
    Object.assign(widget.style, { height: '', overflow: '' });
    if (before.top < 0 && docked?.widget !== widget) scrollBy(0, widget.getBoundingClientRect().bottom - before.bottom);
  };
  requestAnimationFrame(() => requestAnimationFrame(release));
}

function undock(): void {
  if (!docked) return;
  const { widget, place, phrase } = docked;
  docked = undefined;
  if (widget.matches(':focus-within') || place.matches(':focus-within')) phrase.focus({ preventScroll: true });
  settleBack(widget, place.getBoundingClientRect().height);
  delete widget.dataset.docked;
  widget.removeAttribute('tabindex');
  place.remove();
  closer.remove();
}

/** A docked figure goes back when the reader reaches its place, or no passage that calls it is left on screen. */
function followScroll(): void {
  if (!docked) return;
  const passages = all(`a.sets[href^="#${docked.widget.id}?"]`).map(passageOf);
  const isCalled = passages.some(({ top, bottom }) => bottom > screenTop() && top < innerHeight);
  if (!isCalled || isInSight(docked.place, docked.drawing)) undock();
}

/**
 * Keeps a figure on screen with the phrase that is about to set it. If its drawing is out of sight, it docks: beside
 * the text where there is room, and else as a sheet at the foot of the screen.
 */
export function showWith(phrase: HTMLElement, widget: Widget): void {
  if (docked?.widget !== widget) {
    undock();
    const drawing = drawingOf(widget);
    if (isInSight(widget, drawing)) return;
    const place = make('div', { className: 'dock-place wide' }, button('Put the figure back here', undock));
    place.style.height = `${widget.getBoundingClientRect().height}px`;
    widget.before(place);
    widget.append(closer);
    docked = { widget, place, phrase, drawing };
  }
  docked.phrase = phrase;
  widget.tabIndex = -1;
  widget.dataset.docked = 'side';
  widget.scrollTop = 0;
  const hasRoom = widget.offsetLeft >= passageOf(phrase).right;
  if (hasRoom) return;
  widget.dataset.docked = 'sheet';
  clearSheet(phrase, widget);
}

export function startDock(): void {
  addEventListener('scroll', followScroll, { passive: true });
  addEventListener('keydown', ({ key }) => key === 'Escape' && undock());
  // A reader who turns to another figure needs its controls, which the docked one may cover.
  addEventListener('click', ({ target }) => {
    const widget = (target as Element).closest('goodput-widget');
    if (widget && widget !== docked?.widget) undock();
  });
  for (const type of ['hashchange', 'beforeprint']) addEventListener(type, undock);
  // A phone's height changes whenever its address bar or keyboard moves, so only a new width counts.
  let width = innerWidth;
  addEventListener('resize', () => {
    if (width !== innerWidth && !document.fullscreenElement) undock();
    width = innerWidth;
  });
}

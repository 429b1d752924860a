import { showWith, startDock } from './dock.ts';
import { all, make, type Widget, widgets } from './dom.ts';
import { readHash, writeHash } from './hash.ts';
import { setState, startKeptWork } from './kept-work.ts';

/** Browsers limit how often a page may rewrite its address. */
const WRITE_DELAY_MS = 150;

/** The figures that have left their starting state, the one last touched first. */
let changed = new Map<string, string>();
let pendingWrite: ReturnType<typeof setTimeout> | undefined;

function noteChange(widget: Widget): void {
  changed.delete(widget.id);
  changed = new Map([[widget.id, widget.state], ...changed]);
  clearTimeout(pendingWrite);
  pendingWrite = setTimeout(() => history.replaceState(null, '', writeHash(changed)), WRITE_DELAY_MS);
}

/** Sets the figures that `hash` names, and returns the first. */
function applyHash(hash: string): Widget | undefined {
  const known = widgets();
  all('.link-problem').forEach((old) => old.remove());
  const applied = readHash(hash).flatMap(([id, state]) => {
    const widget = known.find((one) => one.id === id);
    if (widget) {
      setState(widget, state);
      changed.set(id, widget.state);
      return [widget];
    }
    const message = `The link names an unknown figure "${id.slice(0, 80)}". Choose from: ${known.map((one) => one.id).join(', ')}.`;
    all('main')[0].prepend(make('p', { className: 'link-problem', role: 'alert' }, message));
    return [];
  });
  return applied[0];
}

/** A phrase of the prose sets a figure's controls. The reader's guess stays; if none is entered, the question is skipped. */
function followPhrase(event: MouseEvent): void {
  const phrase = (event.target as Element).closest<HTMLAnchorElement>('a.sets');
  if (!phrase || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [[id, state]] = readHash(phrase.hash);
  const widget = document.getElementById(id) as Widget;
  showWith(phrase, widget);
  // From the keyboard, the next Tab reaches the figure's controls, and Escape comes back.
  if (event.detail === 0 && widget.dataset.docked) widget.focus({ preventScroll: true });
  if (widget.hasAttribute('predict')) widget.reveal();
  const guess = new URLSearchParams(widget.state).get('guess') ?? 'skip';
  widget.state = widget.hasAttribute('predict') ? `${state}&${new URLSearchParams({ guess })}` : state;
  noteChange(widget);
}

/** The page, and never a widget, owns the address. */
export function startFigureLinks(): void {
  if (widgets().length === 0) return;
  startDock();
  const open = (hash: string): void => {
    const first = applyHash(hash);
    (all('.link-problem')[0] ?? first)?.scrollIntoView();
    // A link to a section takes the states out of the address, so its entry in the history holds them for a reload.
    if (!first && changed.size > 0) {
      clearTimeout(pendingWrite);
      history.replaceState({ figures: writeHash(changed) }, '');
    }
  };
  startKeptWork();
  // A page saved as one file carries its state with it.
  applyHash(document.documentElement.dataset.saved ?? '');
  applyHash(history.state?.figures ?? '');
  open(location.hash);
  addEventListener('hashchange', () => open(location.hash));
  document.addEventListener('click', followPhrase);
  for (const widget of widgets()) widget.addEventListener('goodput-change', () => noteChange(widget));
}

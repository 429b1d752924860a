import { make, siteRoot, type Widget, widgets } from '../dom.ts';
import { downloadingButton } from '../downloads.ts';
import { writeHash } from '../hash.ts';

/** A prediction is left for the embedder to tick, since it would hide the figure that they came to set. */
const KEPT_OPTIONS = ['controls', 'challenge'];

function embedLink(widget: Widget, root: URL): HTMLElement {
  const link = make('a', {}, 'Embed');
  const aim = (): void => {
    const state = new URLSearchParams(widget.state);
    for (const { name, value } of widget.attributes) if (KEPT_OPTIONS.includes(name)) state.set(name, value);
    link.href = `${root}widgets/index.html${writeHash([[widget.getAttribute('name')!, `${state}`]])}`;
  };
  // The page sets a figure's state without an event, so the link is brought up to date as it is reached.
  for (const type of ['pointerenter', 'focus', 'click']) link.addEventListener(type, aim);
  aim();
  return link;
}

/** Adds what needs the page's address to each figure's own row of buttons. */
export function startFigureActions(): void {
  const root = siteRoot();
  for (const widget of widgets()) {
    const share = downloadingButton('Link or save', async () => (await import('./dialog.ts')).openShareDialog(widget));
    const actions = root ? [share, embedLink(widget, root)] : [share];
    widget.append(make('span', { slot: 'actions', className: 'figure-actions' }, ...actions));
  }
}

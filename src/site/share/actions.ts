import { make, siteRoot, type Widget, widgets } from '../dom.ts';
import { downloadingButton } from '../downloads.ts';
import { writeHash } from '../hash.ts';

function embedLink(widget: Widget, root: URL): HTMLElement {
  const link = make('a', {}, 'Embed');
  const aim = (): void => {
    link.href = `${root}widgets/index.html${writeHash([[widget.getAttribute('name')!, widget.state]])}`;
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

import { renderSVG } from 'uqr';
import { copyButton } from '../copy.ts';
import { button, make, type Widget } from '../dom.ts';
import { downloadingButton } from '../downloads.ts';
import { writeHash } from '../hash.ts';
import { saveFigure, savePage } from './one-file.ts';

/** The most that a QR code holds is 2,953 bytes, but no phone reads one so dense from a screen. */
const MOST_QR_BYTES = 1200;

function qrCode(link: string): HTMLElement {
  if (link.length > MOST_QR_BYTES) return make('p', {}, 'This link is too long for a QR code.');
  const src = `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 4 }))}`;
  return make('img', { src, alt: 'The link as a QR code' });
}

export function openShareDialog(widget: Widget): void {
  const link = `${new URL(writeHash([[widget.id, widget.state]]), location.href)}`;
  const field = make('textarea', { value: link, readOnly: true, rows: 4, ariaLabel: 'The link' });
  const isLocal = ['', 'localhost', '127.0.0.1'].includes(location.hostname);
  const form = make(
    'div',
    { className: 'form' },
    make('h2', {}, 'Share this figure as it stands'),
    field,
    copyButton('Copy the link', field),
  );
  if (isLocal) form.append(make('small', {}, 'This address works only on this computer. A file works anywhere.'));
  const saves = [downloadingButton('Save the figure', () => saveFigure(widget))];
  if (widget.closest('[data-lesson]')) saves.push(downloadingButton('Save the lesson', savePage));
  form.append(make('p', {}, 'Or keep it as one HTML file, which needs no network.'));
  form.append(make('p', { className: 'buttons' }, ...saves));
  const dialog = make('dialog', { className: 'share', ariaLabel: 'Share' }, form, qrCode(link));
  form.append(
    make(
      'p',
      { className: 'buttons' },
      button('Close', () => dialog.close()),
    ),
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

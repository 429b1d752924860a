// For the parts of a page whose script is downloaded on first use, which may fail.
import { button, make } from './dom.ts';

const failureNote = (error: unknown): HTMLElement =>
  make('p', { className: 'load-problem', role: 'alert' }, `${(error as Error).message} `);

/** A failure is shown after the button, and pressing it again tries again. */
export function downloadingButton(label: string, action: () => Promise<unknown>): HTMLButtonElement {
  let note: HTMLElement | undefined;
  let isWorking = false;
  const element = button(label, async () => {
    if (isWorking) return;
    isWorking = true;
    note?.remove();
    await action().catch((error) => element.after((note = failureNote(error))));
    isWorking = false;
  });
  return element;
}

/** A failure is shown before `place`, with a button that tries again. */
export async function startWithRetry(place: Element, start: () => Promise<unknown>): Promise<void> {
  try {
    await start();
  } catch (error) {
    if ((error as Error).name !== 'LoadError') throw error;
    const note = failureNote(error);
    note.append(
      button('Try again', () => {
        note.remove();
        void startWithRetry(place, start);
      }),
    );
    place.before(note);
  }
}

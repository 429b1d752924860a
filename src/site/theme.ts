import { all, widgets } from './dom.ts';
import { recall, remember } from './storage.ts';

/** The page follows the system until the reader uses the switch. */
export function startThemeSwitch(): void {
  const [button] = all('[data-theme-switch]');
  const { dataset } = document.documentElement;
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const other = (): string =>
    (dataset.theme ?? (systemIsDark.matches ? 'dark' : 'light')) === 'dark' ? 'light' : 'dark';

  function apply(theme: string | null): void {
    if (theme === 'light' || theme === 'dark') {
      dataset.theme = theme;
      for (const widget of widgets()) widget.setAttribute('theme', theme);
    }
    button.textContent = other() === 'dark' ? 'Dark' : 'Light';
    button.ariaLabel = `${button.textContent} theme`;
  }

  apply(recall('theme'));
  // Back may bring the page out of the browser's cache in the theme that it had.
  addEventListener('pageshow', ({ persisted }) => persisted && apply(recall('theme')));
  systemIsDark.addEventListener('change', () => apply(null));
  button.addEventListener('click', () => {
    remember('theme', other());
    apply(other());
  });
}

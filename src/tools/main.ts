import { type Component, mount } from 'svelte';
import { startWithRetry } from '../site/downloads.ts';

const APPS = import.meta.glob<Component>('./*/App.svelte', { import: 'default' });

for (const target of document.querySelectorAll<HTMLElement>('[data-tool]')) {
  void startWithRetry(target, async () => {
    const App = await APPS[`./${target.dataset.tool}/App.svelte`]();
    // What the page put in the element is for a reader whose browser runs no script.
    target.replaceChildren();
    mount(App, { target });
  });
}

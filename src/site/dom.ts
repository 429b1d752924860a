/** A widget, as any embedder sees it. */
export interface Widget extends HTMLElement {
  state: string;
  reveal(): void;
}

/** The page as it came, before this script added to it. */
export const PRISTINE_PAGE = globalThis.document?.documentElement.outerHTML;

/** The attributes that say how a widget is shown. An address gives them beside the keys of its state. */
export const WIDGET_OPTIONS = ['controls', 'theme', 'predict', 'challenge'];

/** Removes the options from `params`, which leaves the state. */
export function takeOptions(params: URLSearchParams): Record<string, string> {
  const options = Object.fromEntries([...params].filter(([key]) => WIDGET_OPTIONS.includes(key)));
  for (const key of WIDGET_OPTIONS) params.delete(key);
  return options;
}

export const all = <Found extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] => [...within.querySelectorAll<Found>(selector)];

export const widgets = (): Widget[] => all<Widget>('goodput-widget[id]');

/** Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label: string, onclick: () => void): HTMLButtonElement =>
  make('button', { type: 'button', onclick }, label);

/** The address of the site's root. A page saved from disk has none. */
export function siteRoot(): URL | undefined {
  const { root } = document.documentElement.dataset;
  return root === undefined ? undefined : new URL(root || '.', location.href);
}

/** A key press's real target, even inside a widget. */
export const targetOf = (event: Event): Element => event.composedPath()[0] as Element;
export const isTyping = (event: Event): boolean => targetOf(event).matches('input[type=text], textarea, select');

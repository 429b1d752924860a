import { make, type Widget } from '../dom.ts';

/** A frame's height is fixed, so it leaves room for a narrower column and a longer summary. */
const SPARE_HEIGHT = 40;
/** For the verdict on a guess, which a skipped prediction lacks. */
const VERDICT_HEIGHT = 100;

/**
 * The height of an iframe for a widget. One that asks for a prediction grows when it is answered, so an unseen copy
 * with the answer showing is measured too.
 */
export class FrameHeight {
  private readonly answered = make('goodput-widget' as 'div') as HTMLElement as Widget;
  private readonly place: ShadowRoot;

  constructor(
    private readonly widget: Widget,
    gauge: HTMLElement,
    onresize: () => void,
  ) {
    this.place = gauge.attachShadow({ mode: 'closed' });
    const observer = new ResizeObserver(() => requestAnimationFrame(onresize));
    for (const one of [widget, this.answered]) observer.observe(one);
    this.answered.addEventListener('goodput-load', (event) => event.stopPropagation());
  }

  /** Keeps the copy in step with the widget. */
  follow(state: string): void {
    const { widget, answered } = this;
    if (!widget.hasAttribute('predict')) return answered.remove();
    for (const attribute of ['name', 'controls', 'challenge', 'predict']) {
      const value = widget.getAttribute(attribute);
      if (value === null) answered.removeAttribute(attribute);
      else answered.setAttribute(attribute, value);
    }
    answered.setAttribute('state', `${state}&guess=skip`);
    if (!answered.isConnected) this.place.append(answered);
  }

  get pixels(): number {
    const { widget, answered } = this;
    const tallest = Math.max(widget.offsetHeight, answered.isConnected ? answered.offsetHeight + VERDICT_HEIGHT : 0);
    return Math.ceil((tallest + SPARE_HEIGHT) / 20) * 20;
  }
}

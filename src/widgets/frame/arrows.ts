/** Up and down in a value's box move its slider, as they would in a number input. */
export function passArrows(event: KeyboardEvent, slider: HTMLInputElement): void {
  if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
  event.preventDefault();
  slider.stepUp(event.key === 'ArrowUp' ? 1 : -1);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
}

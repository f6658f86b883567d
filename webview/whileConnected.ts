import type { ReactiveElement } from 'lit';

/** Runs `start` each time that the element joins the page, and what that returns each time that it leaves. */
export function whileConnected(element: ReactiveElement, start: () => () => void): void {
  let stop: (() => void) | undefined;
  element.addController({ hostConnected: () => (stop = start()), hostDisconnected: () => stop?.() });
}

export function followSize(element: ReactiveElement, onResize: () => void): void {
  const resizes = new ResizeObserver(onResize);
  whileConnected(element, () => {
    resizes.observe(element);
    return () => resizes.disconnect();
  });
}

import { SignalWatcher } from '@lit-labs/preact-signals';
import { LitElement, type PropertyValues, type ReactiveElement } from 'lit';
import { focusScene } from './controls';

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

/** A part of the page that renders again when a signal that it read changes. */
export abstract class PageElement extends SignalWatcher(LitElement) {
  /** An update that was due when the element left the page would subscribe it for good. */
  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  /** A control that goes, or is greyed, while it has the focus hands it to the scene, where the keys work. */
  protected override update(changed: PropertyValues): void {
    const focused = document.hasFocus() ? document.activeElement : null;
    const hadFocus = this.contains(focused);
    super.update(changed);
    if (hadFocus && (document.activeElement === document.body || focused?.matches(':disabled, [hidden]')))
      focusScene();
  }

  /** No shadow root, so that the one stylesheet and its icon font reach everything. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** An element with no state of its own, so that a template renders again apart from its surroundings. */
export function defineElement(tag: string, template: () => unknown): void {
  customElements.define(
    tag,
    class extends PageElement {
      protected override render = template;
    },
  );
}

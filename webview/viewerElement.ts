import { LitElement, type PropertyValues } from 'lit';
import type { StateKey, ViewerState } from './state/viewerState';
import type { Viewer } from './viewer';

/** A part of the page that renders again when the state it watches changes. */
export abstract class ViewerElement extends LitElement {
  /** Set before the element is attached. */
  viewer!: Viewer;
  protected abstract readonly watches: readonly StateKey[];
  private unwatch?: () => void;

  protected get state(): Readonly<ViewerState> {
    return this.viewer.store.state;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.unwatch = this.viewer.store.watch(['message', 'figures', ...this.watches], () =>
      this.requestUpdate(),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unwatch?.();
  }

  /** A control that goes, or is greyed, while it has the focus hands it to the scene, where the keys work. */
  protected override update(changed: PropertyValues): void {
    const focused = document.hasFocus() ? document.activeElement : null;
    const hadFocus = this.contains(focused);
    super.update(changed);
    if (hadFocus && (document.activeElement === document.body || focused?.matches(':disabled, [hidden]')))
      document.querySelector<HTMLElement>('canvas.scene')?.focus();
  }

  /** No shadow root, so that the one stylesheet and its icon font reach everything. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

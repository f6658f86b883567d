import { LitElement, type PropertyValues } from 'lit';
import { focusScene } from './focusScene';
import type { StateKey, ViewerState } from './state/viewerState';
import type { Viewer } from './viewer';
import { whileConnected } from './whileConnected';

/** A part of the page that renders again when the state it watches changes. */
export abstract class ViewerElement extends LitElement {
  /** Set before the element is attached. */
  viewer!: Viewer;
  protected abstract readonly watches: readonly StateKey[];

  constructor() {
    super();
    whileConnected(this, () =>
      this.viewer.store.watch(['message', 'figures', ...this.watches], () => this.requestUpdate()),
    );
  }

  protected get state(): Readonly<ViewerState> {
    return this.viewer.store.state;
  }

  /** Watches more state while the element is in the page, without rendering. For a constructor to call. */
  protected follow(keys: readonly StateKey[], notify: () => void): void {
    whileConnected(this, () => this.viewer.store.watch(keys, notify));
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

import type { StateKey } from './state/viewerState';
import { ViewerElement } from './viewerElement';
import { whileConnected } from './whileConnected';

/** Follows a playing clip through `place`, as rendering a template allocates. */
export abstract class PlayedElement extends ViewerElement {
  /** The state that changes with played frames. While paused, a change in it renders. */
  protected abstract readonly follows: readonly StateKey[];

  constructor() {
    super();
    whileConnected(this, () =>
      this.viewer.store.watch(this.follows, () => (this.state.playing ? this.place() : this.requestUpdate())),
    );
  }

  /** Changes what is already rendered, in place. */
  protected abstract place(): void;
}

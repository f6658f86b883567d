import type { WireClip } from '../../src/protocol';
import type { Store } from '../state/store';
import type { ViewerState } from '../state/viewerState';

/** A file that is short for a moment pushes the playhead back. It returns as the frames do, unless moved meanwhile. */
export function keepPlace(store: Store<ViewerState>): void {
  const { state } = store;
  let known: WireClip | undefined;
  // A restored viewer has its place before it has a clip, whose first frames may end before that place.
  let { source, frameIndex, rest } = state;
  let isReturning = false;
  store.watch(['figures', 'frameIndex', 'seekVersion', 'rest'], () => {
    const clip = state.figures.at(0)?.clip;
    if (!clip || isReturning) return;
    const isNewVersion = clip !== known && clip.source === source;
    // A crop, or its undoing, moves the first frame. The place keeps its frame number.
    if (isNewVersion && known && known.frameCount !== clip.frameCount)
      frameIndex += known.firstFrame - clip.firstFrame;
    known = clip;
    if (!isNewVersion) {
      ({ source, frameIndex, rest } = state);
    } else if (clip.frameCount > 0) {
      isReturning = true;
      store.set({
        frameIndex: Math.max(0, Math.min(frameIndex, clip.frameCount - 1)),
        rest: rest && clip.figure.kind === 'skeleton',
      });
      isReturning = false;
    }
  });
}

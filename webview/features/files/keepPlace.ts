import { clamp } from '../../../src/core/model/arithmetic';
import type { WireClip } from '../../../src/protocol';
import { isOtherTake } from '../../figure/clipFacts';
import { state } from '../../state/viewerState';
import { onChange } from '../../ui/signals';

/** A file that is short for a moment pushes the playhead back. It returns as the frames do, unless moved meanwhile. */
export function keepPlace(): void {
  let known: WireClip | undefined;
  // A restored viewer has its place before it has a clip, whose first frames may end before that place.
  let { source, frameIndex, rest } = state;
  const playhead = (): string => [state.frameIndex, state.rest, state.seekVersion].join();
  /** Where this left the playhead, which is no move of the user's. */
  let returnedTo: string | undefined;
  onChange(
    () => [state.figures.at(0), playhead()],
    () => {
      const clip = state.figures.at(0)?.clip;
      if (!clip || (clip === known && playhead() === returnedTo)) return;
      const isNewVersion = clip !== known && clip.source === source && !isOtherTake(known, clip);
      // A crop, or its undoing, moves the first frame. The place keeps its frame number.
      if (isNewVersion && known && known.frameCount !== clip.frameCount)
        frameIndex += known.firstFrame - clip.firstFrame;
      known = clip;
      if (!isNewVersion) {
        ({ source, frameIndex, rest } = state);
      } else if (clip.frameCount > 0) {
        state.set({
          frameIndex: clamp(frameIndex, 0, clip.frameCount - 1),
          rest: rest && clip.figure.kind === 'skeleton',
        });
      }
      returnedTo = isNewVersion ? playhead() : undefined;
    },
  );
}

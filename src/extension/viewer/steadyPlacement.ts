import type { Clip } from '../../core/model/clip';
import type { Overrides } from '../../core/model/clipBase';
import type { Problem } from '../../core/model/problem';
import type { Placement } from '../../core/model/placement';
import { placementOf } from '../documents/clipPlacements';

/**
 * Places successive versions of a file. On the way from `9` to `90.5` an offset passes through values that would
 * change the guessed unit, up axis or floor, so typing keeps the earlier guesses, unless those rested on less.
 */
export class SteadyPlacement {
  private anchor?: { readonly placement: Placement; readonly inputs: string; readonly errorCount: number };

  next(clip: Clip, overrides: Overrides, problems: readonly Problem[], typed: boolean): Placement {
    // A copy: comparisons and retargeting detect a new revision by the identity of its placement.
    const fresh = { ...placementOf(clip, overrides) };
    const inputs = JSON.stringify([
      clip.unit,
      clip.up,
      overrides.unit,
      overrides.up,
      overrides.rootView,
      clip.frameCount > 0,
    ]);
    const errorCount = problems.filter(({ severity }) => severity === 'error').length;
    const { anchor } = this;
    const isSound = anchor && !anchor.placement.noFigure && errorCount >= anchor.errorCount;
    if (!typed || !isSound || inputs !== anchor.inputs) {
      this.anchor = { placement: fresh, inputs, errorCount };
      return fresh;
    }
    const { unit, up, floor, size, forward, rest } = anchor.placement;
    return { ...fresh, unit, up, floor, size, forward, rest };
  }
}

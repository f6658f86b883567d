import type { Clip, Overrides } from '../../core/model/clip';
import type { Problem } from '../../core/model/problem';
import type { Stage } from '../../core/model/stage';
import { stageOf } from '../documents/clipStages';

/**
 * Stages successive versions of a file. On the way from `9` to `90.5` an offset passes through values that would
 * change the guessed unit, up axis or floor, so typing keeps the earlier guesses, unless those rested on less.
 */
export class SteadyStage {
  private anchor?: { readonly stage: Stage; readonly givens: string; readonly errorCount: number };

  next(clip: Clip, overrides: Overrides, problems: readonly Problem[], typed: boolean): Stage {
    // A copy, as a comparison takes another stage object for the sign of another showing.
    const fresh = { ...stageOf(clip, overrides) };
    const givens = JSON.stringify([
      clip.unit,
      clip.up,
      overrides.unit,
      overrides.up,
      overrides.rootView,
      clip.frameCount > 0,
    ]);
    const errorCount = problems.filter(({ severity }) => severity === 'error').length;
    const { anchor } = this;
    const isSound = anchor && !anchor.stage.noFigure && errorCount >= anchor.errorCount;
    if (!typed || !isSound || givens !== anchor.givens) {
      this.anchor = { stage: fresh, givens, errorCount };
      return fresh;
    }
    const { unit, up, floor, size, forward, rest } = anchor.stage;
    return { ...fresh, unit, up, floor, size, forward, rest };
  }
}

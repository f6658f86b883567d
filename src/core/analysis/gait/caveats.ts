import { t } from '@vscode/l10n';
import type { GaitEvent, GaitMeasures } from './gait';

/** Feet that land within this many seconds of each other land together, as after a jump. */
const TOGETHER_SECONDS = 0.08;
/** A walk may have a strike out of turn where it stops or turns about. */
const MAX_OUT_OF_TURN = 0.15;
/** Steps a minute. A sprinter stays below it. */
const MAX_CADENCE = 340;

/** Why the measures are missing or may mislead, as a sentence. `events` are in order of time. */
export function caveatOf(
  events: readonly GaitEvent[],
  { strideCount, cadence = 0 }: GaitMeasures,
  frameRate: number,
): string | undefined {
  if (events.length === 0)
    return t`No steps were found: neither foot lands or lifts. If one does, check the feet, the unit and the up axis.`;
  if (strideCount === 0) return t`The clip holds no whole stride.`;
  const strikes = events.filter(({ kind }) => kind === 'strike');
  const outOfTurn = strikes
    .slice(1)
    .filter(
      ({ side, frame }, i) =>
        side === strikes[i].side || frame - strikes[i].frame < TOGETHER_SECONDS * frameRate,
    ).length;
  if (outOfTurn > MAX_OUT_OF_TURN * strikes.length)
    return t`The feet do not take turns at ${outOfTurn} of ${strikes.length} strikes, so the measures may mean little: this is no steady walk or run, or contacts were missed.`;
  return cadence > MAX_CADENCE ? t`The steps are quicker than a sprint. Check the frame rate.` : undefined;
}

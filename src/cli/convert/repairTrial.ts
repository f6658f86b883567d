import { placeClip } from '../../core/analysis/placement/placeClip';
import type { MarkerTrial } from '../../core/model/markerTrial';
import { withOverrides } from '../../core/model/overrides';
import { cropFrames } from '../../core/operations/trial/cropFrames';
import { resampleTrial } from '../../core/operations/trial/resampleTrial';
import { scaleTrial } from '../../core/operations/trial/scaleTrial';
import { turnTrial } from '../../core/operations/trial/turnTrial';
import { zeroPlates } from '../../core/operations/trial/zeroPlates';
import { framesWithin } from './frameSpan';
import { assumedUnit, assumedUp } from './guesses';
import type { ConvertFlags } from './output';
import { overridesOf, refuseSkeletonFlags } from './repairFlags';
import { trialFlagsIn } from './trialFlags';

/** A trial of any format after the flags, in the order in which they apply to a skeleton. */
export async function repairTrial(
  file: string,
  read: MarkerTrial,
  flags: ConvertFlags,
): Promise<MarkerTrial> {
  refuseSkeletonFlags(flags);
  const frames = framesWithin(read, flags);
  const overrides = overridesOf(flags);
  const edited =
    trialFlagsIn(flags).length > 0
      ? (await (await import('./editTrial')).editTrial(file, frames, flags)).trial
      : read;
  let trial = withOverrides(edited, overrides);
  // The baseline comes from the whole trial, which a crop is about to lose.
  if (flags.removeBaseline) trial = zeroPlates(trial);
  if (frames) trial = cropFrames(trial, frames.start, frames.end);
  if (frames && flags.table === 'events') {
    const isKept = (frame: number): boolean =>
      frame >= trial.firstFrame && frame < trial.firstFrame + trial.frameCount;
    trial = { ...trial, events: trial.events.filter(({ frame }) => isKept(Math.round(frame))) };
  }
  if (flags.fps) {
    const resampled = resampleTrial(trial, flags.fps);
    for (const note of resampled.notes) flags.note(note);
    trial = resampled.trial;
  }
  if (!flags.units && !flags.scale && !flags.up) return trial;

  const { unit, up } = placeClip(read, overrides);
  if (flags.units) {
    if (unit.source === 'assumed') flags.note(assumedUnit(unit.value));
    trial = scaleTrial(trial, unit.value.metres / flags.units.metres, flags.units);
  }
  if (flags.scale && flags.scale !== 1) trial = scaleTrial(trial, flags.scale);
  if (flags.up) {
    if (up.source === 'assumed') flags.note(assumedUp(up.value));
    trial = turnTrial(trial, up.value, flags.up);
  }
  if (trial.points.some(({ kind }) => kind !== 'marker'))
    flags.note('model outputs, such as angles and moments, keep their units and axes');
  return trial;
}

import { clipJson } from '../../core/formats/json/clipJson';
import { type Clip, frameNumberOf } from '../../core/model/clip';
import { withStillRoots } from '../../core/model/skeleton';
import { framesWithin } from './frameSpan';
import { noteAssumedRate, noteAssumedUp } from './guesses';
import type { Output } from './output';
import { repairClip } from './repairClip';
import { type RepairFlags, requestsOf } from './repairFlags';
import { repairTrial } from './repairTrial';

/** The unit of the positions, unless it would rest on a guess. */
function knownUnit({ unit }: Clip, flags: RepairFlags): Clip['unit'] {
  const from = flags.fromUnits ?? (unit?.source === 'stated' ? unit.value : undefined);
  return from && (flags.scale ?? 1) === 1 ? { value: flags.units ?? from, source: 'stated' } : undefined;
}

/** The up axis of the positions, if a flag gives it. */
function knownUp(flags: RepairFlags): Clip['up'] {
  const value = flags.up ?? flags.fromUp;
  return value && { value, source: 'user' };
}

/** World positions, from any input. */
export const jsonOutput: Output = {
  async render({ file, clip }, flags) {
    noteAssumedRate(clip, flags);
    if (clip.kind === 'markers')
      return clipJson({
        ...(await repairTrial(file, clip, flags)),
        unit: knownUnit(clip, flags),
        up: knownUp(flags),
      });
    const frames = framesWithin(clip, flags);
    noteAssumedUp(clip, flags);
    const requests = requestsOf({ ...flags, zeroRoot: false });
    const repaired = requests.length > 0 ? repairClip(clip, frames, requests, flags).clip : undefined;
    const result = repaired ? { ...repaired, firstFrame: frameNumberOf(clip, frames?.start ?? 0) } : clip;
    // Positions need no channels to hold them, so a root that lacks some is zeroed all the same.
    const skeleton = flags.zeroRoot ? withStillRoots(result.skeleton) : result.skeleton;
    return clipJson(
      { ...result, skeleton, unit: knownUnit(clip, flags), up: knownUp(flags) },
      { frames: repaired ? undefined : frames, frameRate: flags.fps ?? flags.rate },
    );
  },
};

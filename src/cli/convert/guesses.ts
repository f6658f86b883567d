import { stageClip } from '../../core/analysis/staging/stageClip';
import type { Clip } from '../../core/model/clip';
import { upAxisName } from '../../core/model/upAxis';
import type { ConvertFlags } from './output';

/** Resampling has a note of its own on this. */
export function tellAssumedRate({ frameRate, frameCount }: Clip, flags: ConvertFlags): void {
  if ((flags.rate ?? flags.fps) !== undefined || frameRate.source !== 'assumed' || frameCount < 2) return;
  flags.note(`the rate of ${frameRate.value} fps is assumed; --rate states another`);
}

/** For the repairs that move a figure along or above the floor. Turning it has a note of its own. */
export function tellAssumedUp(clip: Clip, flags: ConvertFlags): void {
  if (flags.up || flags.fromUp || !(flags.floor || flags.centre || flags.inPlace)) return;
  const { up } = stageClip(clip, { unit: flags.fromUnits });
  if (up.source === 'assumed')
    flags.note(`the up axis, ${upAxisName(up.value)}, is assumed; --from-up states another`);
}

import { placeClip } from '../../core/analysis/placement/placeClip';
import type { Clip } from '../../core/model/clip';
import type { LengthUnit, UpAxis } from '../../core/model/clipBase';
import { upAxisName } from '../../core/model/upAxis';
import type { ConvertFlags } from './output';

export const assumedRate = (rate: number): string =>
  `the rate of ${rate} fps is assumed; --rate states another`;

export const assumedUnit = ({ name }: LengthUnit): string =>
  `the unit, ${name}, is assumed; --from-units states another`;

export const assumedUp = (up: UpAxis): string =>
  `the up axis, ${upAxisName(up)}, is assumed; --from-up states another`;

/** Resampling has a note of its own on this. */
export function noteAssumedRate({ frameRate, frameCount }: Clip, flags: ConvertFlags): void {
  if ((flags.rate ?? flags.fps) !== undefined || frameRate.source !== 'assumed' || frameCount < 2) return;
  flags.note(assumedRate(frameRate.value));
}

/** For the repairs that move a figure along or above the floor. Turning it has a note of its own. */
export function noteAssumedUp(clip: Clip, flags: ConvertFlags): void {
  if (flags.up || flags.fromUp || !(flags.floor || flags.centre || flags.inPlace)) return;
  const { up } = placeClip(clip, { unit: flags.fromUnits });
  if (up.source === 'assumed') flags.note(assumedUp(up.value));
}

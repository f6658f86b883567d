import { compareClips as comparePlaced } from '../core/analysis/compare/compareClips';
import type { CompareOptions, Comparison, PlacedClip } from '../core/analysis/compare/comparison';
import type { Fact, LengthUnit, UpAxis } from '../core/model/clipBase';
import { type PlateLoads, plateLoads as loadsOf, type PlateRefusal } from '../core/model/plates/loads';
import { findGait as gaitOf } from '../core/analysis/gait/findGait';
import type { Gait, GaitOptions } from '../core/analysis/gait/gait';
import type { MeasureOptions, MotionMeasures } from '../core/analysis/measures/definitions';
import { measureMotion as measuresOf } from '../core/analysis/measures/measureMotion';
import { placeClip } from '../core/analysis/placement/placeClip';
import type { Clip } from '../core/model/clip';
import type { MarkerTrial } from '../core/model/markerTrial';
import { namesOf, readPositions } from '../core/model/positions';

export interface Facts {
  readonly frameRate: Fact<number>;
  readonly unit: Fact<LengthUnit>;
  readonly up: Fact<UpAxis>;
}

function requireIndex(what: string, value: number, greatest: number): void {
  if (Number.isInteger(value) && value >= 0 && value <= greatest) return;
  throw new RangeError(`${what} is ${value}; expected a whole number from 0 to ${greatest}.`);
}

/** Rate, unit and up axis, each with its `source`: `stated` by the file, `assumed`, or given by the `user`. */
export function factsOf(clip: Clip): Facts {
  const { frameRate, unit, up } = placeClip(clip);
  return { frameRate, unit, up };
}

/** World positions as frames × `namesOf(clip)` × 3, in the file's units and axes, with NaN in gaps. */
export function positionsOf(
  clip: Clip,
  firstIndex = 0,
  frameCount = clip.frameCount - firstIndex,
): Float32Array {
  requireIndex('firstIndex', firstIndex, clip.frameCount);
  requireIndex('frameCount', frameCount, clip.frameCount - firstIndex);
  return readPositions(clip, firstIndex, frameCount);
}

/** Force, centre of pressure and free moment of a force plate, counted from 0. */
export function plateLoads(
  trial: MarkerTrial,
  plateIndex: number,
  options: { readonly removeBaseline?: boolean } = {},
): PlateLoads | PlateRefusal {
  return loadsOf(trial, plateIndex, options);
}

/** Contacts, events, phase and measures for each subject, or the reason that there are none. */
export function findGait(clip: Clip, options: GaitOptions = {}): Gait {
  const last = namesOf(clip).length - 1;
  for (const { heel, toe } of options.feet ?? []) {
    requireIndex('A heel', heel, last);
    requireIndex('A toe', toe, last);
  }
  return gaitOf(clip, placeClip(clip), options);
}

/** Skating ratio, jerk, floor penetration and floating, with the guesses that they rest on. */
export function measureMotion(clip: Clip, options: MeasureOptions = {}): MotionMeasures {
  const { floorHeight = 0 } = options;
  if (!Number.isFinite(floorHeight))
    throw new RangeError(`floorHeight is ${floorHeight}; expected a number of metres.`);
  return measuresOf(clip, undefined, options).measures;
}

/** The errors of `b` against `a`, in `a`'s units. Throws `Refusal` if they have nothing in common. */
export function compareClips(a: Clip, b: Clip, options: CompareOptions = {}): Comparison {
  const placed = (clip: Clip): PlacedClip => ({ clip, placement: placeClip(clip) });
  return comparePlaced(placed(a), placed(b), options);
}

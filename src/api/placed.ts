import type { PlacedClip } from '../core/analysis/compare/comparison';
import { placeClip } from '../core/analysis/placement/placeClip';
import type { Clip, Fact, Overrides } from '../core/model/clip';

const ifFromUser = <T>(fact: Fact<T> | undefined): T | undefined =>
  fact?.source === 'user' ? fact.value : undefined;

/** A caller states facts once, when reading, and the clip carries them to each later call. */
export function statedOf({ frameRate, unit, up }: Clip): Overrides {
  return { frameRate: ifFromUser(frameRate), unit: ifFromUser(unit), up: ifFromUser(up) };
}

export function placed(clip: Clip): PlacedClip {
  return { clip, placement: placeClip(clip, statedOf(clip)) };
}

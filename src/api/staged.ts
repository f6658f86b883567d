import type { StagedClip } from '../core/analysis/compare/comparison';
import { stageClip } from '../core/analysis/staging/stageClip';
import type { Clip, Fact, Overrides } from '../core/model/clip';

const ifFromUser = <T>(fact: Fact<T> | undefined): T | undefined =>
  fact?.source === 'user' ? fact.value : undefined;

/** A caller states facts once, when reading, and the clip carries them to each later call. */
export function statedOf({ frameRate, unit, up }: Clip): Overrides {
  return { frameRate: ifFromUser(frameRate), unit: ifFromUser(unit), up: ifFromUser(up) };
}

export function staged(clip: Clip): StagedClip {
  return { clip, stage: stageClip(clip, statedOf(clip)) };
}

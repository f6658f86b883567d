import type { StagedClip } from '../core/analysis/compare/comparison';
import { stageClip } from '../core/analysis/staging/stageClip';
import type { Clip, Fact } from '../core/model/clip';

const ifFromUser = <T>(fact: Fact<T> | undefined): T | undefined =>
  fact?.source === 'user' ? fact.value : undefined;

/** A caller states facts once, when reading, and the clip carries them to each later call. */
export function staged(clip: Clip): StagedClip {
  const { frameRate, unit, up } = clip;
  const stated = { frameRate: ifFromUser(frameRate), unit: ifFromUser(unit), up: ifFromUser(up) };
  return { clip, stage: stageClip(clip, stated) };
}

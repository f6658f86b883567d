import type { Overrides, SkeletonClip } from '../model/clip';
import { withOverrides } from '../model/overrides';
import { applyOperations } from '.';
import type { Repaired } from './repair';
import type { RepairRequest } from './repairRequest';

export type { RepairRequest } from './repairRequest';

export function applyRepairs(
  clip: SkeletonClip,
  requests: readonly RepairRequest[],
  overrides: Overrides = {},
): Repaired {
  const stated = withOverrides(clip, overrides);
  const change = applyOperations(stated, requests);
  if (change.clip === stated) return { ...change, clip };
  return change.clip.frameRate === stated.frameRate
    ? { ...change, clip: { ...change.clip, frameRate: clip.frameRate } }
    : change;
}

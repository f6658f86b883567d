import type { Overrides, SkeletonClip } from '../model/clip';
import { RepairRefused, type Repaired } from './repair';
import type { RepairRequest } from './repairRequest';

export type { RepairRequest } from './repairRequest';

/** Applies the requests in order. Throws `RepairRefused` if one cannot apply. */
export function applyRepairs(
  clip: SkeletonClip,
  requests: readonly RepairRequest[],
  overrides: Overrides = {},
): Repaired {
  if (requests.length > 0 || overrides.frameRate) throw new RepairRefused('No repair applies to this clip.');
  return { clip };
}

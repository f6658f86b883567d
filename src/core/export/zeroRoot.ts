import type { SkeletonClip } from '../model/clip';
import { withStillRoots } from '../model/skeleton';

/** The clip with each root at the origin and unrotated, for export: its values are shared, not rewritten. */
export function zeroRoot(clip: SkeletonClip): SkeletonClip {
  return { ...clip, skeleton: withStillRoots(clip.skeleton) };
}

import type { SkeletonClip } from '../model/clip';
import type { Joint } from '../model/skeleton';

/** The clip with each root at the origin and unrotated. A root without channels ignores its columns. */
export function zeroRoot(clip: SkeletonClip): SkeletonClip {
  const joints = clip.skeleton.joints.map((joint): Joint =>
    joint.parent < 0
      ? { ...joint, offset: [0, 0, 0], before: undefined, after: undefined, channels: [] }
      : joint,
  );
  return { ...clip, skeleton: { ...clip.skeleton, joints } };
}

import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { quantile } from '../model/arithmetic';
import type { Overrides, SkeletonClip } from '../model/clip';
import { createPose, solvePose, tipPosition } from '../model/kinematics';
import { findPlacement, type Placement, shiftClip } from './placement';
import { type Repaired, RepairRefused } from './repair';
import { requireFrames } from './requirements';

/** A frame is a stray if it dips this share of the figure's size below the lowest twentieth of all frames. */
const STRAY_DEPTH = 0.1;
const LOW_SHARE = 0.05;
/** As a share of the figure's size: nearer to the floor than a file's digits can say. */
const ON_FLOOR = 1e-5;

/** Per frame: the height of the body's lowest joint or tip. */
function lowestHeights({ skeleton, values, frameCount }: SkeletonClip, { stage, up }: Placement): number[] {
  const references = new Set(stage.referenceJoints);
  const pose = createPose(skeleton);
  const tip = new Float64Array(3);
  return Array.from({ length: frameCount }, (_, frame) => {
    solvePose(skeleton, values, frame * skeleton.columnCount, pose);
    return skeleton.joints.reduce((lowest, { tips }, joint) => {
      if (references.has(joint)) return lowest;
      let height = vec3.dot(pose.origins[joint], up);
      for (let i = 0; i < tips.length; i++)
        height = Math.min(height, vec3.dot(tipPosition(skeleton, pose, joint, i, tip), up));
      return Math.min(lowest, height);
    }, Infinity);
  });
}

/** Raises or lowers the whole clip until its lowest point is at zero. Strays, such as a T-pose, don't count. */
export function putOnFloor(clip: SkeletonClip, overrides: Overrides = {}): Repaired {
  requireFrames(clip);
  if (clip.hasRootSteps)
    throw new RepairRefused(t`This file stores its root as steps from an unknown start, so it has no floor.`);
  const placement = findPlacement(clip, overrides);
  const { size } = placement.stage;
  const heights = lowestHeights(clip, placement);
  const limit = quantile(heights, LOW_SHARE) - STRAY_DEPTH * size;
  const counted = heights.filter((height) => height >= limit);
  const lowest = counted.reduce((a, b) => Math.min(a, b), Infinity);
  if (Math.abs(lowest) < ON_FLOOR * size) return { clip, notes: [t`The figure is already on the floor.`] };
  const strays = heights.length - counted.length;
  const note =
    strays === 1
      ? t`1 frame is far below the rest, and left under the floor.`
      : t`${strays} frames are far below the rest, and left under the floor.`;
  return {
    clip: shiftClip(clip, placement, vec3.scale([0, 0, 0], placement.up, -lowest)),
    notes: strays > 0 ? [note] : [],
  };
}

import { createPose, solvePose, tipPosition } from '../../../src/core/model/kinematics';

/** One frame in world space: each joint's origin and rotation, and the origins followed by every tip. */
export function worldOf({ skeleton, values }, frameIndex: number) {
  const pose = solvePose(skeleton, values, frameIndex * skeleton.columnCount, createPose(skeleton));
  const origins = pose.origins.map((origin) => [...origin]);
  const tips = skeleton.joints.flatMap((joint, index) =>
    joint.tips.map((_, tip) => tipPosition(skeleton, pose, index, tip, [0, 0, 0])),
  );
  return { origins, rotations: pose.rotations, points: [...origins, ...tips] };
}

export const pointsOf = (clip, frameIndex: number) => worldOf(clip, frameIndex).points;
export const framesOf = ({ frameCount }) => Array.from({ length: frameCount }, (_, index) => index);
export const minus = (a, b) => a.map((value, axis) => value - b[axis]);

/** The largest distance between matching points. */
export function gapBetween(a, b): number {
  if (a.length !== b.length) return Infinity;
  return Math.max(0, ...a.map((point, i) => Math.hypot(...minus(point, b[i]))));
}

/** How far the points of `after` get from those of `before`, each put through `expected`. */
export function worstGap(
  before,
  after,
  expected = (point, _frame) => point,
  frames = framesOf(before),
): number {
  return Math.max(
    0,
    ...frames.map((frame) =>
      gapBetween(
        pointsOf(before, frame).map((point) => expected(point, frame)),
        pointsOf(after, frame),
      ),
    ),
  );
}

import { quat, vec3 } from 'gl-matrix';
import { columnsOf, isTranslation } from '../../../model/channels';
import type { SkeletonClip } from '../../../model/clip';
import { type Pose, solvePose, solveRestPose } from '../../../model/kinematics';
import { type Channel, hasScale, type Joint, RIG_CHANNELS } from '../../../model/skeleton';

const isKept = (channel: Channel): boolean => !isTranslation(channel) && channel.kind !== 'scale';

const unturn = new Float64Array(4);

/** Where a solved joint is, along its parent's unscaled axes. */
function offsetIn({ origins, rotations }: Pose, joint: number, parent: number, out: vec3): vec3 {
  if (parent < 0) return vec3.copy(out, origins[joint]);
  vec3.subtract(out, origins[joint], origins[parent]);
  return vec3.transformQuat(out, out, quat.conjugate(unturn, rotations[parent]));
}

/** The same rotations and joint positions, with position channels in place of scale. Without scale, the clip itself. */
export function withoutScale(clip: SkeletonClip): SkeletonClip {
  const { skeleton, frameCount } = clip;
  if (!hasScale(skeleton)) return clip;
  const pose = solveRestPose(skeleton);
  const position = new Float64Array(3);
  let columnCount = 0;
  const joints = skeleton.joints.map((joint, index): Joint => {
    const [x, y, z] = offsetIn(pose, index, joint.parent, position);
    const channels = [...RIG_CHANNELS.translation, ...joint.channels.filter(isKept)];
    const firstColumn = columnCount;
    columnCount += channels.length;
    return { ...joint, offset: [x, y, z], scale: undefined, channels, firstColumn, translation: 'replace' };
  });
  const keptColumns = skeleton.joints.map((joint) => columnsOf(joint, isKept));
  const values = new Float32Array(frameCount * columnCount);
  for (let frameIndex = 0, at = 0; frameIndex < frameCount; frameIndex++) {
    const start = frameIndex * skeleton.columnCount;
    solvePose(skeleton, clip.values, start, pose);
    joints.forEach(({ parent }, index) => {
      for (const value of offsetIn(pose, index, parent, position)) values[at++] = value;
      for (const column of keptColumns[index]) values[at++] = clip.values[start + column];
    });
  }
  return { ...clip, skeleton: { ...skeleton, joints, columnCount }, values };
}

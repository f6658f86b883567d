import { quat, vec3 } from 'gl-matrix';
import type { MotionValues, SkeletonClip } from '../../model/clip';
import { setChannelRotation } from '../../model/euler';
import { channelRotation } from '../../model/kinematics';
import type { Skeleton } from '../../model/skeleton';
import { LARGEST_VALUE } from '../text/scanNumbers';

const NO_ROTATION = new Float64Array(6);

/** Replaces each frame's root step, taken in the previous root's frame, by the place that it leads to. */
export function accumulateRootSteps(skeleton: Skeleton, values: MotionValues): void {
  const [root] = skeleton.joints;
  const position = new Float64Array(3);
  const rotation = quat.identity(new Float64Array(4));
  const step = new Float64Array(3);
  const turn = new Float64Array(4);
  for (let start = 0; start < values.length; start += skeleton.columnCount) {
    vec3.set(step, values[start], values[start + 1], values[start + 2]);
    vec3.add(position, position, vec3.transformQuat(step, step, rotation));
    quat.multiply(rotation, rotation, channelRotation(skeleton, root, values, start, turn));
    quat.normalize(rotation, rotation);
    // Steps that each fit a float may add up to more than one holds.
    for (let axis = 0; axis < 3; axis++)
      values[start + axis] = Math.max(-LARGEST_VALUE, Math.min(LARGEST_VALUE, position[axis]));
    setChannelRotation(skeleton, root, rotation, values, start, NO_ROTATION, 0);
  }
}

/** The inverse: a copy of the clip's values with steps for the root. The first is from the origin. */
export function toRootSteps({ skeleton, values }: SkeletonClip): MotionValues {
  const [root] = skeleton.joints;
  const written = values.slice();
  const back = new Float64Array(4);
  const step = new Float64Array(3);
  const turn = new Float64Array(4);
  for (let start = skeleton.columnCount; start < values.length; start += skeleton.columnCount) {
    const previous = start - skeleton.columnCount;
    quat.conjugate(back, channelRotation(skeleton, root, values, previous, back));
    for (let axis = 0; axis < 3; axis++) step[axis] = values[start + axis] - values[previous + axis];
    written.set(vec3.transformQuat(step, step, back), start);
    quat.multiply(turn, back, channelRotation(skeleton, root, values, start, turn));
    setChannelRotation(skeleton, root, turn, written, start, NO_ROTATION, 0);
  }
  return written;
}

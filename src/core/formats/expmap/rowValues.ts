// Between the numbers of a row and a clip's values.
import { quat, vec3 } from 'gl-matrix';
import type { MotionValues, SkeletonClip } from '../../model/clip';
import { setChannelRotation } from '../../model/euler';
import { channelRotation } from '../../model/kinematics';
import type { Skeleton } from '../../model/skeleton';
import { LARGEST_VALUE } from '../text/scanNumbers';
import type { ExpmapLayout } from './skeletons';

const NO_ROTATION = new Float64Array(6);

/** Replaces each frame's root step, taken in the previous root's frame, by the place that it leads to. */
function accumulateRootSteps(skeleton: Skeleton, values: MotionValues): void {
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
function toRootSteps({ skeleton, values }: SkeletonClip): MotionValues {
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

/** The files' rotation vectors turn by minus their length. They fill a row after the root's translation. */
function negateRotations({ columnCount }: Skeleton, values: MotionValues): MotionValues {
  for (let start = 0; start < values.length; start += columnCount)
    for (let at = start + 3; at < start + columnCount; at++) values[at] = -values[at];
  return values;
}

/** Turns the numbers of rows into a clip's values, in place. */
export function fromWritten({ skeleton, hasRootSteps }: ExpmapLayout, values: MotionValues): void {
  negateRotations(skeleton, values);
  if (hasRootSteps) accumulateRootSteps(skeleton, values);
}

/** The inverse, as a copy. */
export function toWritten({ hasRootSteps }: ExpmapLayout, clip: SkeletonClip): MotionValues {
  return negateRotations(clip.skeleton, hasRootSteps ? toRootSteps(clip) : clip.values.slice());
}

import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { isTurning } from './channels';
import type { MotionValues, SkeletonClip } from './clip';
import { setChannelRotation } from './euler';
import { channelRotation, localTranslation } from './kinematics';
import type { Joint, Skeleton } from './skeleton';

/** A computed value this near to the one in place is that value, give or take double-precision rounding. */
const ROUNDING = 1e-9;

const wanted = new Float64Array(4);
const inverse = new Float64Array(4);
const position = new Float64Array(3);
const oldValues: number[] = [];

/** A joint's rotation in its parent's frame, fixed rotations included. The frame begins at `start`. */
export function localRotation(
  { skeleton, values }: SkeletonClip,
  joint: Joint,
  start: number,
  out: quat,
): quat {
  channelRotation(skeleton, joint, values, start, out);
  if (joint.before) quat.multiply(out, joint.before, out);
  return joint.after ? quat.multiply(out, out, joint.after) : out;
}

/**
 * The inverse of `localRotation`, with the angles nearest to the previous frame's, so that writing frames in
 * order gives curves without jumps. Returns the radians by which the joint's channels miss.
 */
export function setLocalRotation(
  { skeleton, values }: { readonly skeleton: Skeleton; readonly values: MotionValues },
  joint: Joint,
  start: number,
  rotation: ReadonlyQuat,
): number {
  const { before, after, channels, firstColumn } = joint;
  quat.copy(wanted, rotation);
  if (before) quat.multiply(wanted, quat.conjugate(inverse, before), wanted);
  if (after) quat.multiply(wanted, wanted, quat.conjugate(inverse, after));
  const first = start + firstColumn;
  for (let i = 0; i < channels.length; i++) oldValues[i] = values[first + i];
  const previous = Math.max(0, start - skeleton.columnCount);
  const missed = setChannelRotation(skeleton, joint, wanted, values, start, values, previous);
  for (let i = 0; i < channels.length; i++) {
    if (isTurning(channels[i])) values[first + i] = settled(values[first + i], oldValues[i]);
  }
  return missed;
}

/** The inverse of `localTranslation`. Returns the distance by which the joint's channels miss. */
export function setLocalTranslation(
  values: MotionValues,
  joint: Joint,
  start: number,
  translation: ReadonlyVec3,
): number {
  const { channels, firstColumn, offset, before } = joint;
  if (joint.translation === 'replace') vec3.copy(position, translation);
  else vec3.subtract(position, translation, offset);
  if (joint.translation === 'addAlongAxes' && before)
    vec3.transformQuat(position, position, quat.conjugate(inverse, before));
  for (let i = 0, at = start + firstColumn; i < channels.length; i++, at++) {
    if (channels[i].kind === 'translation') values[at] = settled(position[channels[i].axis], values[at]);
  }
  return vec3.distance(translation, localTranslation(joint, values, start, position));
}

function settled(value: number, old: number): number {
  if (Math.abs(value - old) < ROUNDING) return old;
  return Math.abs(value) < ROUNDING ? 0 : value;
}

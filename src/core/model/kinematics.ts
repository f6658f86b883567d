import { mat3, quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { DEGREE } from './angles';
import { times, turned } from './geometry';
import { hasScale, type Joint, restValues, type Skeleton } from './skeleton';

/** One frame in world space, in the file's units and axes. Reuse it: solving allocates nothing. */
export interface Pose {
  /** Per joint: where it turns. */
  readonly origins: readonly Float64Array[];
  /** Per joint: a quaternion (x, y, z, w). */
  readonly rotations: readonly Float64Array[];
  /** Per joint: how far a `stretch` channel moves its tip and children. */
  readonly stretches: readonly Float64Array[];
  /** Per joint, where the skeleton has scale: its axes as a 3×3 matrix, since scale above a rotation shears. */
  readonly bases?: readonly Float64Array[];
}

export function createPose(skeleton: Skeleton): Pose {
  const { joints } = skeleton;
  const views = (size: number): Float64Array[] => {
    const all = new Float64Array(joints.length * size);
    return joints.map((_, index) => all.subarray(index * size, (index + 1) * size));
  };
  const bases = hasScale(skeleton) ? views(9) : undefined;
  return { origins: views(3), rotations: views(4), stretches: views(3), bases };
}

const turn = new Float64Array(4);
const angles = new Float64Array(4);
const vector = new Float64Array(3);
const fixed = new Float64Array(4);

/**
 * A joint's fixed vector or quaternion as a typed array, until the next call. A gl-matrix function that is given
 * both typed arrays and plain ones, as a message's are, boxes each number that it reads.
 */
function typed(plain: ArrayLike<number>): Float64Array {
  for (let i = 0; i < plain.length; i++) fixed[i] = plain[i];
  return fixed;
}

/** The rotation that a joint's channels describe, without its fixed rotations. The frame begins at `start`. */
export function channelRotation(
  skeleton: Skeleton,
  { channels, firstColumn }: Joint,
  values: ArrayLike<number>,
  start: number,
  out: quat,
): quat {
  const radiansPerUnit = skeleton.angleUnit === 'degrees' ? DEGREE : 1;
  let x = 0;
  let y = 0;
  let z = 0;
  let w = 0;
  let isQuaternion = false;
  angles[0] = angles[1] = angles[2] = 0;
  angles[3] = 1;
  for (let i = 0; i < channels.length; i++) {
    const { kind, axis } = channels[i];
    const value = values[start + firstColumn + i];
    if (kind === 'rotation') {
      const half = value * radiansPerUnit * 0.5;
      turn[0] = turn[1] = turn[2] = 0;
      turn[axis] = Math.sin(half);
      turn[3] = Math.cos(half);
      if (skeleton.eulerConvention === 'intrinsic') times(angles, turn, angles);
      else times(turn, angles, angles);
    } else if (kind === 'quaternion' || kind === 'rotationVector') {
      if (axis === 0) x = value;
      else if (axis === 1) y = value;
      else z = value;
    } else if (kind === 'quaternionW') {
      w = value;
      isQuaternion = true;
    }
  }
  for (let i = 0; i < 4; i++) out[i] = angles[i];
  // Four zeros are no quaternion, and are taken as no turn.
  if (!w && x === 0 && y === 0 && z === 0) return out;
  if (!isQuaternion) {
    const angle = vec3.length(vec3.set(vector, x, y, z));
    return angle > 0 ? quat.setAxisAngle(out, vec3.scale(vector, vector, 1 / angle), angle) : out;
  }
  const squared = x * x + y * y + z * z + w * w;
  const factor = squared > 0 ? 1 / Math.sqrt(squared) : 0;
  out[0] = x * factor;
  out[1] = y * factor;
  out[2] = z * factor;
  out[3] = w * factor;
  return out;
}

/** Where a joint sits in its parent's frame. The frame begins at `start`. */
export function localTranslation(joint: Joint, values: ArrayLike<number>, start: number, out: vec3): vec3 {
  const { channels, firstColumn, offset, translation, before } = joint;
  const replaces = translation === 'replace';
  out[0] = replaces ? offset[0] : 0;
  out[1] = replaces ? offset[1] : 0;
  out[2] = replaces ? offset[2] : 0;
  for (let i = 0; i < channels.length; i++) {
    if (channels[i].kind === 'translation') out[channels[i].axis] = values[start + firstColumn + i];
  }
  if (translation === 'addAlongAxes' && before) vec3.transformQuat(out, out, typed(before));
  return replaces ? out : vec3.add(out, out, typed(offset));
}

/** A joint's axes in its parent's frame, each as long as its scale. */
function localBasis(
  joint: Joint,
  values: ArrayLike<number>,
  start: number,
  rotation: ReadonlyQuat,
  out: mat3,
): mat3 {
  vec3.copy(vector, typed(joint.scale ?? [1, 1, 1]));
  joint.channels.forEach(({ kind, axis }, i) => {
    if (kind === 'scale') vector[axis] = values[start + joint.firstColumn + i];
  });
  mat3.fromQuat(out, rotation);
  for (let i = 0; i < 9; i++) out[i] *= vector[Math.floor(i / 3)];
  return out;
}

/** A vector in a solved joint's frame, in the world's axes. */
function toWorld({ bases, rotations }: Pose, joint: number, local: ReadonlyVec3, out: vec3): vec3 {
  return bases ? vec3.transformMat3(out, local, bases[joint]) : turned(local, rotations[joint], out);
}

/** Forward kinematics for the frame whose first value is `values[start]`. */
export function solvePose(skeleton: Skeleton, values: ArrayLike<number>, start: number, pose: Pose): Pose {
  const { joints } = skeleton;
  const { bases } = pose;
  for (let index = 0; index < joints.length; index++) {
    const joint = joints[index];
    const { parent, before, after, channels, tips } = joint;
    const origin = localTranslation(joint, values, start, pose.origins[index]);
    const rotation = channelRotation(skeleton, joint, values, start, pose.rotations[index]);
    if (before) times(typed(before), rotation, rotation);
    if (after) times(rotation, typed(after), rotation);
    if (bases) localBasis(joint, values, start, rotation, bases[index]);
    if (parent >= 0) {
      toWorld(pose, parent, origin, origin);
      const base = pose.origins[parent];
      const stretch = pose.stretches[parent];
      for (let axis = 0; axis < 3; axis++) origin[axis] = origin[axis] + base[axis] + stretch[axis];
      times(pose.rotations[parent], rotation, rotation);
      if (bases) mat3.multiply(bases[index], bases[parent], bases[index]);
    }
    for (let i = 0; tips.length > 0 && i < channels.length; i++) {
      if (channels[i].kind !== 'stretch') continue;
      const stretch = vec3.normalize(pose.stretches[index], typed(tips[0]));
      vec3.scale(stretch, stretch, values[start + joint.firstColumn + i]);
      toWorld(pose, index, stretch, stretch);
    }
  }
  return pose;
}

/** The world position of one of a joint's tips. */
export function tipPosition(skeleton: Skeleton, pose: Pose, joint: number, tip: number, out: vec3): vec3 {
  toWorld(pose, joint, typed(skeleton.joints[joint].tips[tip]), vector);
  vec3.add(out, vector, pose.stretches[joint]);
  return vec3.add(out, out, pose.origins[joint]);
}

/** The world position that the joint's name stands for: see `Skeleton.namedPoint`. */
export function namedPosition(skeleton: Skeleton, pose: Pose, joint: number, out: vec3): vec3 {
  return skeleton.namedPoint === 'tip' && skeleton.joints[joint].tips.length > 0
    ? tipPosition(skeleton, pose, joint, 0, out)
    : vec3.copy(out, pose.origins[joint]);
}

/** With every joint at its offset, unrotated. */
export function solveRestPose(skeleton: Skeleton): Pose {
  return solvePose(skeleton, restValues(skeleton), 0, createPose(skeleton));
}

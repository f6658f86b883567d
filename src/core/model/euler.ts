import { quat, vec3, type ReadonlyQuat } from 'gl-matrix';
import { DEGREE, nearestAngle } from './angles';
import { channelRotation } from './kinematics';
import type { Axis, Joint, Skeleton } from './skeleton';

type WritableValues = ArrayLike<number> & Record<number, number>;

/** A pair of quaternion terms shorter than this is single-precision noise, and gives no angle. */
const NOISE = 5e-7;

const target = new Float64Array(4);
const written = new Float64Array(4);
const direction = new Float64Array(3);
const nearVector = new Float64Array(3);
/** The joint's Euler channels in the order that they multiply, left to right; angles in radians. */
const slots = new Int32Array(3);
const axes: Axis[] = [0, 0, 0];
const near = new Float64Array(3);
const angles = new Float64Array(3);

/**
 * The inverse of `channelRotation`: writes `rotation` into the joint's rotation channels of the frame that
 * begins at `start`, and leaves its other channels alone.
 *
 * Of the many values that give one rotation, it writes those nearest to the reference frame's, whole turns
 * included. That is the frame as it stands by default; pass the previous frame for curves without jumps.
 *
 * Returns the angle, in radians, between the rotation asked for and the one written. Rounding aside it is
 * zero, unless the joint has too few channels: those get the nearest rotation that they can hold.
 */
export function setChannelRotation(
  skeleton: Skeleton,
  joint: Joint,
  rotation: ReadonlyQuat,
  values: WritableValues,
  start: number,
  reference: ArrayLike<number> = values,
  referenceStart: number = start,
): number {
  quat.normalize(target, rotation);
  const first = start + joint.firstColumn;
  const referenceFirst = referenceStart + joint.firstColumn;
  if (joint.channels.some(({ kind }) => kind === 'rotationVector')) {
    writeRotationVector(joint, values, first, reference, referenceFirst);
  } else if (joint.channels.some(({ kind }) => kind === 'quaternionW')) {
    writeQuaternion(
      joint,
      values,
      first,
      channelRotation(skeleton, joint, reference, referenceStart, written),
    );
  } else {
    writeEulerAngles(skeleton, joint, values, first, reference, referenceFirst);
  }
  return angleBetween(target, channelRotation(skeleton, joint, values, start, written));
}

const difference = new Float64Array(4);

/** Radians from one rotation to another. Unlike an arc cosine, it stays exact near zero. */
export function angleBetween(a: ReadonlyQuat, b: ReadonlyQuat): number {
  quat.multiply(difference, quat.conjugate(difference, a), b);
  return 2 * Math.atan2(Math.hypot(difference[0], difference[1], difference[2]), Math.abs(difference[3]));
}

function writeRotationVector(
  { channels }: Joint,
  values: WritableValues,
  first: number,
  reference: ArrayLike<number>,
  referenceFirst: number,
): void {
  vec3.zero(nearVector);
  channels.forEach(({ kind, axis }, i) => {
    if (kind === 'rotationVector') nearVector[axis] = reference[referenceFirst + i];
  });
  vec3.set(direction, target[0], target[1], target[2]);
  const sine = vec3.length(direction);
  // Whole turns about any axis are no rotation, so there the reference's axis serves.
  const keepsAxis = sine < NOISE && vec3.length(nearVector) > Math.PI;
  vec3.normalize(direction, keepsAxis ? nearVector : direction);
  const length = nearestAngle(2 * Math.atan2(sine, target[3]), vec3.dot(direction, nearVector));
  channels.forEach(({ kind, axis }, i) => {
    if (kind === 'rotationVector') values[first + i] = direction[axis] * length;
  });
}

/** A quaternion and its negative are one rotation, so the one on the side of `nearby` is written. */
function writeQuaternion(
  { channels }: Joint,
  values: WritableValues,
  first: number,
  nearby: ReadonlyQuat,
): void {
  const sign = quat.dot(target, nearby) < 0 ? -1 : 1;
  channels.forEach(({ kind, axis }, i) => {
    if (kind === 'quaternion') values[first + i] = sign * target[axis];
    if (kind === 'quaternionW') values[first + i] = sign * target[3];
  });
}

function writeEulerAngles(
  { angleUnit, eulerConvention }: Skeleton,
  { channels }: Joint,
  values: WritableValues,
  first: number,
  reference: ArrayLike<number>,
  referenceFirst: number,
): void {
  const unitRadians = angleUnit === 'degrees' ? DEGREE : 1;
  let count = 0;
  for (let step = 0; step < channels.length; step++) {
    const i = eulerConvention === 'intrinsic' ? step : channels.length - 1 - step;
    const { kind, axis } = channels[i];
    if (kind !== 'rotation') continue;
    // A fourth channel, or one about the same axis as the last, adds no freedom.
    if (count === 3 || (count > 0 && axes[count - 1] === axis)) {
      values[first + i] = 0;
      continue;
    }
    slots[count] = i;
    axes[count] = axis;
    near[count++] = reference[referenceFirst + i] * unitRadians;
  }
  if (count === 1) angles[0] = 2 * phase(target[axes[0]], target[3], near[0] / 2);
  if (count === 2) solveTwo();
  if (count === 3) solveThree();
  for (let i = 0; i < count; i++) values[first + slots[i]] = nearestAngle(angles[i], near[i]) / unitRadians;
}

/** The angle of a sine and cosine pair, or `free` where the pair vanishes and any angle serves. */
function phase(sine: number, cosine: number, free: number): number {
  return Math.hypot(sine, cosine) < NOISE ? free : Math.atan2(sine, cosine);
}

/** 1 where the cross product of the first two axes points along the remaining one, -1 where against. */
function handedness(): number {
  return (axes[0] + 1) % 3 === axes[1] ? 1 : -1;
}

/** The dot product with the target splits into one term in the angles' sum and one in their difference. */
function solveTwo(): void {
  const [i, j] = axes;
  const cross = handedness() * target[3 - i - j];
  const halfSum = phase(target[i] + target[j], target[3] - cross, (near[0] + near[1]) / 2);
  const halfDifference = phase(target[i] - target[j], target[3] + cross, (near[0] - near[1]) / 2);
  angles[0] = halfSum + halfDifference;
  angles[1] = halfSum - halfDifference;
}

/**
 * Solves for the sum and the difference of the outer angles. At gimbal lock just one of the two is lost, and
 * the reference supplies it.
 */
function solveThree(): void {
  const [i, j, last] = axes;
  const w = target[3];
  const cross = handedness() * target[3 - i - j];
  // An order such as ZXZ comes back to its first axis; in one such as ZXY the lock is a quarter turn away.
  const returns = last === i;
  const sign = returns ? 1 : handedness();
  const lockAngle = returns ? 0 : Math.PI / 2;
  const sumSine = returns ? target[i] : target[i] + cross;
  const sumCosine = returns ? w : w + target[j];
  const differenceSine = returns ? cross : target[i] - cross;
  const differenceCosine = returns ? target[j] : w - target[j];

  const halfSum = phase(sumSine, sumCosine, (near[0] + sign * near[2]) / 2);
  const halfDifference = phase(differenceSine, differenceCosine, (near[0] - sign * near[2]) / 2);
  const fromLock =
    2 * Math.atan2(Math.hypot(differenceSine, differenceCosine), Math.hypot(sumSine, sumCosine));
  const a = halfSum + halfDifference;
  const b = returns ? fromLock : lockAngle - fromLock;
  const c = sign * (halfSum - halfDifference);

  // Half a turn on each outer angle, with the middle one mirrored in the lock, is the same rotation.
  const mirrored = 2 * lockAngle - b;
  if (distanceToNear(a, b, c) <= distanceToNear(a + Math.PI, mirrored, c + Math.PI))
    vec3.set(angles, a, b, c);
  else vec3.set(angles, a + Math.PI, mirrored, c + Math.PI);
}

function distanceToNear(a: number, b: number, c: number): number {
  return Math.hypot(
    nearestAngle(a, near[0]) - near[0],
    nearestAngle(b, near[1]) - near[1],
    nearestAngle(c, near[2]) - near[2],
  );
}

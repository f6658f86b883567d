// SMPL's rotation vectors: to and from quaternions, and from the matrices and 6D rotations that files hold.
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { mean, sum, vectorAt } from '../../model/arithmetic';
import { spreadIndices } from '../../model/frames';
import { about, cross, inverse, noTurn, times, withLength } from '../../model/geometry';

/** How many values a rotation can take. */
export const ROTATION_SIZES = [3, 6, 9];
/** A network's raw output is a little askew. Positions and features score 0.7 and more. */
const MAX_SKEW = 0.25;
const SAMPLED_ROTATIONS = 97;
/** Where a rotation's two axes are among its values: one after the other, or in turns as in SPIN and HMR. */
// prettier-ignore
const ORDERS = [[0, 1, 2, 3, 4, 5], [0, 2, 4, 1, 3, 5]];
/** In SMPL's order, the joint, axis and sign of the one way in which the knees and elbows bend. */
// prettier-ignore
export const HINGES = [[4, 0, 1], [5, 0, 1], [18, 1, -1], [19, 1, 1]];

/** The rotations of some joints in a row, for every row of an array. */
export interface Rotations {
  readonly numbers: Float64Array;
  readonly size: number;
  readonly firstJoint: number;
  readonly jointCount: number;
}

function axesAt(numbers: Float64Array, start: number, order: readonly number[]): vec3[] {
  const values = order.map((at) => numbers[start + at]);
  return [values.slice(0, 3), values.slice(3)];
}

/** The order in which the axes come nearest to unit length and a right angle, and how far they are from that. */
function bestOrder(numbers: Float64Array, size: number): { order: readonly number[]; skew: number } {
  const [one, other] = ORDERS.map((order) => {
    const skews = spreadIndices(numbers.length / size, SAMPLED_ROTATIONS)
      .map((index) => axesAt(numbers, index * size, order))
      // Zeros pad a batch, and NaN is a gap.
      .filter(([a]) => vec3.length(a) > 0)
      .map(([a, b]) => sum([vec3.length(a) - 1, vec3.length(b) - 1, vec3.dot(a, b)].map(Math.abs)));
    return { order, skew: skews.length > 0 ? mean(skews) : Infinity };
  });
  return other.skew < one.skew ? other : one;
}

/** Whether each `size` values are a rotation matrix, or two of its axes. */
export function areMatrices(numbers: Float64Array, size: number): boolean {
  return bestOrder(numbers, size).skew < MAX_SKEW;
}

export function rotationVectorOf(rotation: ReadonlyQuat): vec3 {
  const angle = 2 * Math.atan2(vec3.length(rotation), Math.abs(rotation[3]));
  return withLength(rotation, rotation[3] < 0 ? -angle : angle);
}

export function rotationOf(rotationVector: ReadonlyVec3): quat {
  return about(withLength(rotationVector), vec3.length(rotationVector));
}

/** The matrix with these as its first two rows, once they are made square to each other. */
function matrixOf([a, b]: readonly vec3[]): Float64Array {
  const [x, z] = [withLength(a), withLength(cross(a, b))];
  return Float64Array.of(...x, ...cross(z, x), ...z);
}

/** From a matrix that is stored by rows. One of zeros, which stands for a lost frame, is no rotation. */
function fromMatrix(rows: Float64Array): quat {
  return rows.every((value) => value === 0) ? noTurn() : inverse(quat.fromMat3(noTurn(), rows));
}

function bendsBackwards(poses: Float64Array, jointCount: number): boolean {
  let bend = 0;
  for (let at = 0; at < poses.length; at += jointCount * 3)
    for (const [joint, axis, sign] of HINGES) bend += sign * poses[at + joint * 3 + axis] || 0;
  return bend < 0;
}

/** rows × joints × 3. A joint in none of the parts rests. */
export function rotationVectors(
  parts: readonly Rotations[],
  rows: readonly number[],
  jointCount: number,
): Float64Array {
  const poses = new Float64Array(rows.length * jointCount * 3);
  const fill = ({ numbers, size, firstJoint, jointCount: count }: Rotations, sign: number): void => {
    const order = size === 6 && bestOrder(numbers, size).order;
    rows.forEach((row, frame) => {
      const [from, to] = [row * count * size, (frame * jointCount + firstJoint) * 3];
      if (size === 3) return poses.set(numbers.subarray(from, from + count * 3), to);
      for (let joint = 0, at = from; joint < count; joint++, at += size) {
        const matrix = order ? matrixOf(axesAt(numbers, at, order)) : numbers.subarray(at, at + size);
        const vector = rotationVectorOf(fromMatrix(matrix));
        poses.set(vec3.scale(vector, vector, sign), to + joint * 3);
      }
    });
  };
  for (const part of parts) fill(part, 1);
  // Six values are two rows in PyTorch3D, and two columns elsewhere. The wrong choice inverts every rotation.
  const halves = parts.filter(({ size }) => size === 6);
  if (halves.length > 0 && bendsBackwards(poses, jointCount)) for (const part of halves) fill(part, -1);
  return poses;
}

/** In place: turns each frame's root by a further rotation vector, in the world. */
export function turnRoots(poses: Float64Array, jointCount: number, turns: Float64Array): void {
  for (let frame = 0; frame * 3 < turns.length; frame++) {
    const own = rotationOf(vectorAt(poses, frame * jointCount));
    poses.set(rotationVectorOf(times(rotationOf(vectorAt(turns, frame)), own)), frame * jointCount * 3);
  }
}

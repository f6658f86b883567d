// Vectors and rotations as expressions. Each result is new, unless `out` is given, as code that runs every frame does.
// The busiest are written out, for typed arrays: gl-matrix's slow down once any caller has given them plain arrays too.
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { clamp } from './arithmetic';

// Filled by index, which is several times quicker than `Float64Array.of`.
export const vector = (x = 0, y = 0, z = 0): vec3 => put(new Float64Array(3), x, y, z);

export function noTurn(): quat {
  const turn = new Float64Array(4);
  turn[3] = 1;
  return turn;
}

/** The axes of a figure in the scene. */
export const LEFT: ReadonlyVec3 = vector(1, 0, 0);
export const UP: ReadonlyVec3 = vector(0, 1, 0);
export const FORWARD: ReadonlyVec3 = vector(0, 0, 1);

const [first, second, normal] = [vector(), vector(), vector()];
const back = noTurn();

/** False in a gap. */
export const isSeen = (point: ReadonlyVec3): boolean => Number.isFinite(point[0] + point[1] + point[2]);
export const midpoint = (a: ReadonlyVec3, b: ReadonlyVec3, out = vector()): vec3 => vec3.lerp(out, a, b, 0.5);
export const inverse = (turn: ReadonlyQuat, out = noTurn()): quat => quat.conjugate(out, turn);
export const about = (axis: ReadonlyVec3, radians: number, out = noTurn()): quat =>
  quat.setAxisAngle(out, axis, radians);

function put(out: vec3, x: number, y: number, z: number): vec3 {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export function plus(a: ReadonlyVec3, b: ReadonlyVec3, out = vector()): vec3 {
  return put(out, a[0] + b[0], a[1] + b[1], a[2] + b[2]);
}

export function minus(a: ReadonlyVec3, b: ReadonlyVec3, out = vector()): vec3 {
  return put(out, a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

export function scaled(a: ReadonlyVec3, factor: number, out = vector()): vec3 {
  return put(out, a[0] * factor, a[1] * factor, a[2] * factor);
}

export function plusScaled(a: ReadonlyVec3, b: ReadonlyVec3, factor: number, out = vector()): vec3 {
  return put(out, a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor);
}

export function cross(a: ReadonlyVec3, b: ReadonlyVec3, out = vector()): vec3 {
  return put(out, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

const dot = (a: ReadonlyVec3, b: ReadonlyVec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function times(a: ReadonlyQuat, b: ReadonlyQuat, out = noTurn()): quat {
  const x = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
  const y = a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2];
  const z = a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0];
  out[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** `turn` as it is seen from `frame`. */
export function relativeTo(frame: ReadonlyQuat, turn: ReadonlyQuat, out = noTurn()): quat {
  return times(inverse(frame, back), turn, out);
}

export function withLength(direction: ReadonlyVec3, length = 1, out = vector()): vec3 {
  return scaled(direction, length / (Math.sqrt(dot(direction, direction)) || 1), out);
}

export function turned(point: ReadonlyVec3, turn: ReadonlyQuat, out = vector()): vec3 {
  const x = 2 * (turn[1] * point[2] - turn[2] * point[1]);
  const y = 2 * (turn[2] * point[0] - turn[0] * point[2]);
  const z = 2 * (turn[0] * point[1] - turn[1] * point[0]);
  out[0] = point[0] + turn[3] * x + turn[1] * z - turn[2] * y;
  out[1] = point[1] + turn[3] * y + turn[2] * x - turn[0] * z;
  out[2] = point[2] + turn[3] * z + turn[0] * y - turn[1] * x;
  return out;
}

export function turnedBack(point: ReadonlyVec3, turn: ReadonlyQuat, out = vector()): vec3 {
  return turned(point, inverse(turn, back), out);
}

/** The least turn between two directions. `quat.rotationTo` drops the last 0.08°, half a millimetre on a thigh. */
export function swing(from: ReadonlyVec3, to: ReadonlyVec3, out = noTurn()): quat {
  const w = 1 + dot(withLength(from, 1, first), withLength(to, 1, second));
  if (w < 1e-9) return quat.rotationTo(out, first, second);
  cross(first, second, normal);
  const factor = 1 / Math.sqrt(dot(normal, normal) + w * w);
  for (let axis = 0; axis < 3; axis++) out[axis] = normal[axis] * factor;
  out[3] = w * factor;
  return out;
}

/** Radians about a unit axis, from one vector's side of it to the other's. */
export function angleAbout(axis: ReadonlyVec3, from: ReadonlyVec3, to: ReadonlyVec3): number {
  cross(cross(axis, from, first), cross(axis, to, second), normal);
  return Math.atan2(dot(axis, normal), dot(first, second));
}

/** Eases from 0 at `from` to 1 at `to`. */
export function smoothStep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

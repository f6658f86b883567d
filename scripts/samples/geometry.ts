/** gl-matrix as expressions, in double precision. Angles are in degrees. */
import { quat, vec3 } from 'gl-matrix';
import type { Quat, Vec3 } from '../../src/core/model/skeleton';

export const DEGREE = Math.PI / 180;

/** Where something is, and how it is turned. */
export interface Placement {
  readonly origin: Vec3;
  readonly rotation: Quat;
}

function vector(fill: (out: vec3) => unknown): Vec3 {
  const out: [number, number, number] = [0, 0, 0];
  fill(out);
  return out;
}

function rotation(fill: (out: quat) => unknown): Quat {
  const out: [number, number, number, number] = [0, 0, 0, 1];
  fill(out);
  return out;
}

export const add = (a: Vec3, b: Vec3): Vec3 => vector((out) => vec3.add(out, a, b));
export const subtract = (a: Vec3, b: Vec3): Vec3 => vector((out) => vec3.subtract(out, a, b));
export const scale = (a: Vec3, factor: number): Vec3 => vector((out) => vec3.scale(out, a, factor));
export const cross = (a: Vec3, b: Vec3): Vec3 => vector((out) => vec3.cross(out, a, b));
export const normalize = (a: Vec3): Vec3 => vector((out) => vec3.normalize(out, a));
export const rotate = (q: Quat, a: Vec3): Vec3 => vector((out) => vec3.transformQuat(out, a, q));

export const aboutX = (angle: number): Quat => rotation((out) => quat.rotateX(out, out, angle * DEGREE));
export const aboutY = (angle: number): Quat => rotation((out) => quat.rotateY(out, out, angle * DEGREE));
export const aboutZ = (angle: number): Quat => rotation((out) => quat.rotateZ(out, out, angle * DEGREE));
export const inverse = (q: Quat): Quat => rotation((out) => quat.conjugate(out, q));
export const blend = (a: Quat, b: Quat, part: number): Quat => rotation((out) => quat.slerp(out, a, b, part));

/** The product, left to right: each turn is about axes that the earlier ones have moved. */
export function compose(...turns: Quat[]): Quat {
  return rotation((out) => turns.forEach((turn) => quat.multiply(out, out, turn)));
}

/** The rotation that takes X and Y to two unit vectors at right angles. */
export function fromAxes(x: Vec3, y: Vec3): Quat {
  return rotation((out) => quat.fromMat3(out, [...x, ...y, ...cross(x, y)]));
}

export function toWorld({ origin, rotation }: Placement, point: Vec3): Vec3 {
  return add(origin, rotate(rotation, point));
}

/** The placement, turned as given, that puts its own `point` at `world`. */
export function pinned(point: Vec3, world: Vec3, rotation: Quat): Placement {
  return { origin: subtract(world, rotate(rotation, point)), rotation };
}

/** Smooth, closed shapes, each drawn through a row of cross-sections. Metres. */
import type { Axis, Vec3 } from '../../../src/core/model/skeleton';
import { progress, spline } from '../curves';
import { add, cross, normalize, subtract } from '../geometry';

/** Where it lies along the axis; then its centre and its radii on the other two axes, in the order X, Y, Z. */
export type Section = readonly [at: number, u: number, v: number, radiusU: number, radiusV: number];

/** Each joint takes over from the one before it between two places along the axis. */
export type Handover = readonly [joint: string, from?: number, to?: number];

export interface Loft {
  readonly axis: Axis;
  /** In rising order. The first and the last have no radius. */
  readonly sections: readonly Section[];
  readonly joints: readonly Handover[];
  /** Corners round a section. */
  readonly sides?: number;
  /** Rings from one section to the next. */
  readonly steps?: number;
  /** 2 gives ellipses, and more squares them off. */
  readonly squareness?: number;
}

export interface Shape {
  readonly points: readonly Vec3[];
  readonly normals: readonly Vec3[];
  /** Per point, the joints that move it, heaviest first. */
  readonly weights: readonly (readonly [joint: string, weight: number])[][];
  readonly triangles: readonly (readonly number[])[];
}

function weightsAt(joints: readonly Handover[], at: number): [string, number][] {
  const taken = joints.map(([, from, to]) => {
    const part = from === undefined || to === undefined ? 1 : progress(from, to, at);
    return part * part * (3 - 2 * part);
  });
  return joints
    .map(([joint], i): [string, number] => [joint, taken[i] - (taken[i + 1] ?? 0)])
    .filter(([, weight]) => weight > 0)
    .sort((a, b) => b[1] - a[1]);
}

function smoothNormals(points: readonly Vec3[], triangles: Shape['triangles']): Vec3[] {
  const sums = points.map((): Vec3 => [0, 0, 0]);
  for (const [a, b, c] of triangles) {
    const normal = cross(subtract(points[b], points[a]), subtract(points[c], points[a]));
    for (const corner of [a, b, c]) sums[corner] = add(sums[corner], normal);
  }
  return sums.map(normalize);
}

export function loft({ axis, sections, joints, sides = 16, steps = 2, squareness = 2 }: Loft): Shape {
  const curves = [0, 1, 2, 3, 4].map((i) => sections.map((section, index) => [index, section[i]] as const));
  const lastRing = (sections.length - 1) * steps;
  const squared = (value: number): number => Math.sign(value) * Math.abs(value) ** (2 / squareness);
  const points: Vec3[] = [];
  for (let ring = 0; ring <= lastRing; ring++) {
    const [at, u, v, radiusU, radiusV] = curves.map((curve) => spline(curve, ring / steps));
    for (let side = 0; side < (ring % lastRing === 0 ? 1 : sides); side++) {
      const angle = (2 * Math.PI * (side + 0.5)) / sides;
      const across = [u + radiusU * squared(Math.cos(angle)), v + radiusV * squared(Math.sin(angle))];
      const [x, y, z] = across.toSpliced(axis, 0, at);
      points.push([x, y, z]);
    }
  }
  const corner = (ring: number, side: number): number =>
    Math.max(0, Math.min(points.length - 1, 1 + (ring - 1) * sides + (side % sides)));
  const triangles: number[][] = [];
  for (let ring = 0; ring < lastRing; ring++) {
    for (let side = 0; side < sides; side++) {
      const [a, b, c, d] = [corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side)];
      if (a !== b) triangles.push([a, b, c]);
      if (c !== d) triangles.push([a, c, d]);
    }
  }
  // X, Z, Y is a left-handed order.
  if (axis === 1) triangles.forEach((triangle) => triangle.reverse());
  const weights = points.map((point) => weightsAt(joints, point[axis]));
  return { points, normals: smoothNormals(points, triangles), weights, triangles };
}

export function ellipsoid(joint: string, [x, y, z]: Vec3, [radiusX, radiusY, radiusZ]: Vec3, sides = 10): Shape {
  const sections = Array.from({ length: sides / 2 + 1 }, (_, i): Section => {
    const angle = (2 * Math.PI * i) / sides;
    return [y - radiusY * Math.cos(angle), x, z, radiusX * Math.sin(angle), radiusZ * Math.sin(angle)];
  });
  return loft({ axis: 1, sections, joints: [[joint]], sides, steps: 1 });
}

/** A shape of the left side, and its like on the right. */
export function pair(left: Shape): Shape[] {
  const mirrored = ([x, y, z]: Vec3): Vec3 => [-x, y, z];
  const right = {
    points: left.points.map(mirrored),
    normals: left.normals.map(mirrored),
    weights: left.weights.map((each) => each.map(([joint, weight]) => [joint.replace('Left', 'Right'), weight] as const)),
    triangles: left.triangles.map((triangle) => triangle.toReversed()),
  };
  return [left, right];
}

import { quat, vec3, type ReadonlyVec3 } from 'gl-matrix';

/** Corners 0 and 1 are the ends, and 2 to 5 go round the waist. Faces are anticlockwise from outside. */
const FACES = [0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 2, 5, 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2];
const WAIST = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export const CORNER_COUNT = 6;

/** A mesh of bones or markers. */
export class Octahedra {
  readonly positions: number[] = [];
  readonly indices: number[] = [];

  /** `waistAt` is a share of the way from one end to the other. */
  addBone(from: ReadonlyVec3, to: ReadonlyVec3, radius: number, waistAt: number): void {
    const first = this.positions.length / 3;
    const along = vec3.subtract([0, 0, 0], to, from);
    const turn = quat.rotationTo([0, 0, 0, 1], [0, 0, 1], vec3.normalize(along, along));
    const middle = vec3.lerp([0, 0, 0], from, to, waistAt);
    const waist = WAIST.map(([x, y]) => {
      const outward = vec3.transformQuat([0, 0, 0], [x, y, 0], turn);
      return vec3.scaleAndAdd(outward, middle, outward, radius);
    });
    for (const corner of [from, to, ...waist]) this.positions.push(corner[0], corner[1], corner[2]);
    for (const corner of FACES) this.indices.push(first + corner);
  }

  addPoint(at: ReadonlyVec3, radius: number): void {
    this.addBone([at[0], at[1], at[2] - radius], [at[0], at[1], at[2] + radius], radius, 0.5);
  }
}

import { mat4, quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { Placement } from '../../../model/placement';
import type { Skin, SkinMaterial } from '../../../model/skin';
import type { RigNode } from './nodes';
import { restWorlds } from './restPose';

/** Corners 0 and 1 are the ends, and 2 to 5 go round the waist. Faces are anticlockwise from outside. */
const FACES = [0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 2, 5, 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2];
const WAIST = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const CORNER_COUNT = 6;

export const PLAIN_MATERIAL: SkinMaterial = {
  name: 'Mocap',
  color: [0.6, 0.6, 0.6, 1],
  metallic: 0,
  roughness: 1,
  alphaMode: 'opaque',
  isDoubleSided: false,
};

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

/**
 * A bone from each node to each of its children, bound wholly to that node. Importers make an armature of the joints
 * that some mesh uses. Its `joints` are nodes.
 */
export function boneSkin(nodes: readonly RigNode[], { size, referenceJoints }: Placement): Skin {
  const references = new Set(referenceJoints);
  const worlds = restWorlds(nodes);
  const origins = worlds.map((world) => mat4.getTranslation([0, 0, 0], world));
  const shapes = new Octahedra();
  const owners: number[] = [];
  nodes.forEach(({ parent }, index) => {
    if (parent < 0 || references.has(nodes[parent].jointIndex)) return;
    const length = vec3.distance(origins[parent], origins[index]);
    if (length < size * 1e-4) return;
    shapes.addBone(origins[parent], origins[index], Math.min(length / 8, size / 50), 0.2);
    owners.push(parent);
  });
  if (owners.length === 0) {
    shapes.addPoint(origins[0], size / 50);
    owners.push(0);
  }
  const inverseBinds = new Float32Array(nodes.length * 16);
  worlds.forEach((world, index) => mat4.invert(inverseBinds.subarray(index * 16), world));
  const length = owners.length * CORNER_COUNT;
  const bones = Uint16Array.from({ length }, (_, corner) => owners[Math.floor(corner / CORNER_COUNT)]);
  const mesh = {
    name: 'Bones',
    positions: Float32Array.from(shapes.positions),
    triangles: Uint32Array.from(shapes.indices),
    material: 0,
    joints: nodes.map((_, index) => index),
    inverseBinds,
    influences: { perVertex: 1, bones, weights: new Float32Array(length).fill(1) },
  };
  return { meshes: [mesh], materials: [PLAIN_MATERIAL], images: [] };
}

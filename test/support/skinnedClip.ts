import { mat4, vec3 } from 'gl-matrix';
import { expect } from 'vitest';
import type { SkeletonClip } from '../../src/core/model/clip';
import { createPose, type Pose, solvePose } from '../../src/core/model/kinematics';
import { inverseBindOf, jointMatrix, type SkinMesh } from '../../src/core/model/skin';

const poseAt = ({ skeleton, values }: SkeletonClip, frame: number) =>
  solvePose(skeleton, values, frame * skeleton.columnCount, createPose(skeleton));

/** The world positions of a mesh's vertices in a solved pose, as vertices × 3. */
export function skinnedPositions(mesh: SkinMesh, pose: Pose): Float32Array {
  const { positions, influences } = mesh;
  const matrices = mesh.joints.map((joint, bone) => {
    const matrix = jointMatrix(pose, joint, new Float64Array(16));
    return mat4.multiply(matrix, matrix, inverseBindOf(mesh, bone));
  });
  const perVertex = influences?.perVertex ?? 1;
  const skinned = new Float32Array(positions.length);
  const point = new Float64Array(3);
  for (let at = 0, slot = 0; at < positions.length; at += 3) {
    for (let i = 0; i < perVertex; i++, slot++) {
      const weight = influences?.weights[slot] ?? 1;
      if (weight === 0) continue;
      vec3.set(point, positions[at], positions[at + 1], positions[at + 2]);
      vec3.transformMat4(point, point, matrices[influences?.bones[slot] ?? 0]);
      for (let axis = 0; axis < 3; axis++) skinned[at + axis] += weight * point[axis];
    }
  }
  return skinned;
}

/** Where each joint is, by its name. */
export function jointsAt(clip: SkeletonClip, frame: number): Record<string, number[]> {
  const { origins } = poseAt(clip, frame);
  return Object.fromEntries(clip.skeleton.joints.map(({ name }, index) => [name, [...origins[index]]]));
}

/** Where every vertex of every mesh is. */
export function verticesAt(clip: SkeletonClip, frame: number): number[][] {
  const pose = poseAt(clip, frame);
  const all = clip.skin.meshes.flatMap((mesh) => [...skinnedPositions(mesh, pose)]);
  return Array.from({ length: all.length / 3 }, (_, vertex) => all.slice(3 * vertex, 3 * vertex + 3));
}

/** For `toEqual`: the same lists and objects, with each number to within `digits` decimals. */
export function near(expected, digits = 4) {
  if (typeof expected === 'number') return expect.closeTo(expected, digits);
  if (Array.isArray(expected)) return expected.map((each) => near(each, digits));
  return Object.fromEntries(Object.entries(expected).map(([key, each]) => [key, near(each, digits)]));
}

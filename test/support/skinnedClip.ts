import { expect } from 'vitest';
import type { SkeletonClip } from '../../src/core/model/clip';
import { createPose, solvePose } from '../../src/core/model/kinematics';
import { skinnedPositions } from '../../src/core/model/skin';

const poseAt = ({ skeleton, values }: SkeletonClip, frame: number) =>
  solvePose(skeleton, values, frame * skeleton.columnCount, createPose(skeleton));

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

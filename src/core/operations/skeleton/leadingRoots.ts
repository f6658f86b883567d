import { vec3 } from 'gl-matrix';
import type { SkeletonClip } from '../../model/clip';
import { groupBy } from '../../model/groupBy';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { createPose, solvePose } from '../../model/kinematics';
import { restValues } from '../../model/skeleton';

/**
 * The root of each figure, with the other roots that go where it goes. A rig may have roots for its feet's targets, its
 * props or half of its body: those follow the nearest root that has legs, or else the one with the most joints.
 */
export function findLeadingRoots(clip: SkeletonClip): Map<number, number[]> {
  const { skeleton, values, frameCount } = clip;
  const rootOf: number[] = [];
  skeleton.joints.forEach(({ parent }, index) => rootOf.push(parent < 0 ? index : rootOf[parent]));
  const trees = groupBy(rootOf, (root) => root);
  const roots = [...trees.keys()];
  if (!skeleton.isRig || roots.length < 2) return new Map(roots.map((root) => [root, []]));

  const withLegs = findHumanoids(clip).flatMap(({ roles }) => {
    const [left, right] = [roles.get('leftUpperLeg'), roles.get('rightUpperLeg')];
    return left && right ? [rootOf[left.index]] : [];
  });
  const [largest] = [...trees.values()].reduce((most, tree) => (tree.length > most.length ? tree : most));
  const leaders = withLegs.length > 0 ? withLegs : [largest];
  const { origins } = solvePose(
    skeleton,
    frameCount > 0 ? values : restValues(skeleton),
    0,
    createPose(skeleton),
  );
  const followers = groupBy(
    roots.filter((root) => !leaders.includes(root)),
    (root) => {
      const distanceTo = (leader: number): number => vec3.distance(origins[root], origins[leader]);
      return leaders.reduce((nearest, each) => (distanceTo(each) < distanceTo(nearest) ? each : nearest));
    },
  );
  return new Map(leaders.map((leader) => [leader, followers.get(leader) ?? []]));
}

import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { atRest, type PosedSkeleton } from '../../model/humanoid/rig';
import type { Role } from '../../model/humanoid/roles';
import type { MarkerTrial } from '../../model/markerTrial';
import { matchSides } from '../../model/sides';
import { childrenOf, type Skeleton } from '../../model/skeleton';

/** Per joint or point: the same one on the other side, by its name or else by its role; -1 if neither tells. */
export function findTwins(clip: PosedSkeleton | MarkerTrial): number[] {
  const named = clip.kind === 'markers' ? clip.points : clip.skeleton.joints;
  const twins = matchSides(named.map(({ name }) => name)).map(({ counterpart }) => counterpart);
  const propose = (a: number, b: number): boolean => {
    const isNew = a !== b && twins[a] === -1 && twins[b] === -1;
    if (isNew) [twins[a], twins[b]] = [b, a];
    return isNew;
  };
  for (const { roles } of findHumanoids(clip)) {
    for (const [role, left] of roles) {
      const right = role.startsWith('left') ? roles.get(role.replace('left', 'right') as Role) : undefined;
      if (right && left.isTip === right.isTip) propose(left.index, right.index);
    }
  }
  if (clip.kind === 'markers') return twins;
  const { joints } = clip.skeleton;
  // The bones that connect two twins to the trunk are twins too, whatever they are called.
  const depths: number[] = [];
  for (const { parent } of joints) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  for (let index = joints.length - 1; index >= 0; index--) {
    const twin = twins[index];
    if (twin >= 0 && depths[index] === depths[twin]) propose(joints[index].parent, joints[twin].parent);
  }
  return twins;
}

/**
 * Per joint: the joint whose motion it takes in a mirror. That is itself on the centre line, and -1 for a joint
 * that one limb has and the other lacks. Below a pair, joints whose names show no side pair by name or in order.
 */
export function findCounterparts(skeleton: Skeleton, clip = atRest(skeleton)): number[] {
  const { joints } = skeleton;
  const twins = findTwins(clip);
  const children = childrenOf(skeleton);
  const counterparts = joints.map(() => -1);
  const pair = (a: number, b: number): void => {
    counterparts[a] = b;
    counterparts[b] = a;
  };
  const isFree = (index: number): boolean => counterparts[index] < 0;
  const pairBySide = (own: readonly number[], otherParent: number): void => {
    for (const index of own) {
      const counterpart = twins[index];
      if (counterpart < 0 || joints[counterpart].parent !== otherParent) continue;
      if (isFree(index) && isFree(counterpart)) pair(index, counterpart);
    }
  };
  const pairOnCentre = (own: readonly number[], parent: number): void => {
    pairBySide(own, parent);
    for (const index of own.filter(isFree)) pair(index, index);
  };

  pairOnCentre(
    joints.flatMap(({ parent }, index) => (parent < 0 ? [index] : [])),
    -1,
  );
  joints.forEach((_, index) => {
    const other = counterparts[index];
    if (other === index) pairOnCentre(children[index], index);
    if (other <= index) return;
    pairBySide(children[index], other);
    const byName = new Map(children[other].filter(isFree).map((child) => [joints[child].name, child]));
    for (const child of children[index].filter(isFree)) {
      const namesake = byName.get(joints[child].name);
      if (namesake !== undefined && isFree(namesake)) pair(child, namesake);
    }
    const [own, others] = [children[index].filter(isFree), children[other].filter(isFree)];
    if (own.length === others.length) own.forEach((child, i) => pair(child, others[i]));
  });
  return counterparts;
}

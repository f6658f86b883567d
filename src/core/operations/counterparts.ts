import { matchSides } from '../model/sides';
import { childrenOf, type Skeleton } from '../model/skeleton';

/**
 * Per joint: the joint whose motion it takes in a mirror. That is itself on the centre line, and -1 for a joint
 * that one limb has and the other lacks. Below a pair, joints whose names show no side pair by name or in order.
 */
export function findCounterparts(skeleton: Skeleton): number[] {
  const { joints } = skeleton;
  const matches = matchSides(joints.map(({ name }) => name));
  const children = childrenOf(skeleton);
  const counterparts = joints.map(() => -1);
  const pair = (a: number, b: number): void => {
    counterparts[a] = b;
    counterparts[b] = a;
  };
  const isFree = (index: number): boolean => counterparts[index] < 0;
  const pairBySide = (own: readonly number[], otherParent: number): void => {
    for (const index of own) {
      const { counterpart } = matches[index];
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

import { vec3 } from 'gl-matrix';
import type { Skeleton } from '../../src/core/model/skeleton';

/** What is drawn between two of a figure's nodes. Nodes are the joints' origins, then their tips. */
export interface Bone {
  /** The joint that turns it, which is also the node where it starts. */
  readonly joint: number;
  readonly endNode: number;
}

/** Ordered so that a bone comes before every bone that hangs from it. */
export function bonesOf({ joints }: Skeleton, referenceJoints: readonly number[]): Bone[] {
  const reference = new Set(referenceJoints);
  const bones: Bone[] = [];
  const firstTipNodes: number[] = [];
  const covered = new Set<number>();
  let tipNode = joints.length;
  joints.forEach(({ parent, offset, channels, tips }, index) => {
    if (parent >= 0 && !reference.has(parent) && !reference.has(index)) {
      bones.push({ joint: parent, endNode: index });
      // An ASF child starts at its parent's tip, so that tip's bone would be this one again.
      const slides = channels.some(({ kind }) => kind === 'translation');
      const tip = slides ? -1 : joints[parent].tips.findIndex((end) => vec3.equals(end, offset));
      if (tip >= 0) covered.add(firstTipNodes[parent] + tip);
    }
    firstTipNodes.push(tipNode);
    for (let tip = 0; tip < tips.length; tip++, tipNode++) {
      if (!reference.has(index)) bones.push({ joint: index, endNode: tipNode });
    }
  });
  return bones.filter(({ endNode }) => !covered.has(endNode));
}

import type { SideMatch } from '../../model/sides';
import type { Skeleton } from '../../model/skeleton';
import type { Side } from '../../model/placement';

/**
 * A finger called `Thumb1` is on the side of its hand. A joint that carries a left and a right limb is
 * central, whatever it is called, and so hands no side down.
 */
export function jointSides({ joints }: Skeleton, matches: readonly SideMatch[]): Side[] {
  // Only names with a counterpart count, so that one misread name cannot grey a whole limb.
  const carries = joints.map(() => ({ left: false, right: false }));
  for (let index = joints.length - 1; index >= 0; index--) {
    const { parent } = joints[index];
    if (parent < 0) continue;
    const { side, counterpart } = matches[index];
    for (const each of ['left', 'right'] as const)
      carries[parent][each] ||= carries[index][each] || (side === each && counterpart >= 0);
  }
  const sides: Side[] = [];
  joints.forEach(({ parent }, index) => {
    const { side } = matches[index];
    if (carries[index].left && carries[index].right) sides.push('centre');
    else sides.push(side === 'centre' && parent >= 0 ? sides[parent] : side);
  });
  return sides;
}

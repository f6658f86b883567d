import { vec3 } from 'gl-matrix';
import { columnsOf, isTranslation } from '../../model/channels';
import type { Skeleton } from '../../model/skeleton';

/**
 * Position channels replace OFFSET, but a few exporters (MakeHuman) write displacements from it. Their first
 * frame gives them away: most bones would shrink to under a tenth. Roots replace either way.
 */
export function holdsDisplacements({ joints }: Skeleton, firstFrame: ArrayLike<number>): boolean {
  let judged = 0;
  let shrunk = 0;
  for (const joint of joints) {
    const { parent, offset } = joint;
    const position = columnsOf(joint, isTranslation).map((column) => firstFrame[column]);
    if (parent < 0 || position.length === 0 || vec3.length(offset) === 0) continue;
    judged++;
    if (Math.hypot(...position) < vec3.length(offset) / 10) shrunk++;
  }
  return shrunk > judged / 2;
}

export function withDisplacements(skeleton: Skeleton): Skeleton {
  const joints = skeleton.joints.map((joint) =>
    joint.parent < 0 ? joint : { ...joint, translation: 'add' as const },
  );
  return { ...skeleton, joints };
}

import { t } from '@vscode/l10n';
import { columnsOf, isTurning, turnsFreely } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { localRotation, setLocalRotation } from '../model/localPose';
import { copyOf } from './rebuild';
import type { Repaired } from './repair';

/**
 * The same poses without jumps in the curves: neither whole turns, nor the half turns on two channels that
 * come of crossing gimbal lock. Values stay as they are until their joint's first jump.
 */
export function unwrap(clip: SkeletonClip): Repaired {
  const { joints, columnCount, angleUnit } = clip.skeleton;
  const fullTurn = angleUnit === 'degrees' ? 360 : 2 * Math.PI;
  const out = copyOf(clip);
  const { values } = out;
  const rotation = new Float64Array(4);
  for (const joint of joints) {
    // The file holds such a root's steps, which are small however far it has turned.
    if (clip.hasRootSteps && joint.parent < 0) continue;
    const angles = columnsOf(joint, ({ kind }) => kind === 'rotation');
    const solved = turnsFreely(joint) ? columnsOf(joint, isTurning) : [];
    for (let start = columnCount; start < values.length; start += columnCount) {
      const stepOf = (column: number): number =>
        values[start + column] - values[start - columnCount + column];
      for (const column of angles) {
        const step = stepOf(column);
        if (Math.abs(step) > fullTurn / 2) values[start + column] -= fullTurn * Math.round(step / fullTurn);
      }
      if (solved.some((column) => Math.abs(stepOf(column)) > fullTurn / 4))
        setLocalRotation(out, joint, start, localRotation(clip, joint, start, rotation));
    }
  }
  const isSame = values.every((value, at) => value === clip.values[at]);
  return isSame ? { clip, notes: [t`No angle jumps by a turn or a half turn.`] } : { clip: out };
}

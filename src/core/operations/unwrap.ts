import { t } from '@vscode/l10n';
import type { Change } from '../model/change';
import { columnsOf, isTurning, turnsFreely } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { localRotation, setLocalRotation } from '../model/localPose';
import { defineOperation } from './operation';
import { NO_PARAMS } from './parameters';
import { copyOf, fullTurnIn } from './skeleton/rebuild';

/**
 * The same poses without jumps in the curves: neither whole turns, nor the half turns on two channels that
 * come of crossing gimbal lock. Values stay as they are until their joint's first jump.
 */
function unwrapAngles(clip: SkeletonClip): Change<SkeletonClip> {
  const { joints, columnCount } = clip.skeleton;
  const fullTurn = fullTurnIn(clip.skeleton);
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

export const unwrap = defineOperation({
  id: 'unwrap',
  command: 'mocap.unwrapAngles',
  title: () => t`Unwrap Angle Jumps`,
  description: () => t`Remove jumps of a whole turn`,
  reference:
    'The same poses, without jumps of a whole turn or the half turns that come of crossing gimbal lock.',
  accepts: ['skeleton'],
  params: NO_PARAMS,
  flags: [{ usage: '--unwrap', help: 'remove whole-turn jumps from angles', showsIn: ['channels'] }],
  apply: unwrapAngles,
});

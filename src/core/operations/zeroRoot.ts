import { t } from '@vscode/l10n';
import type { Change } from '../model/change';
import { columnsOf, isTranslation, isTurning } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { setLocalRotation, setLocalTranslation } from '../model/localPose';
import { AXES, type Joint, restValues } from '../model/skeleton';
import { missedRotationNotes } from './notes';
import { defineOperation } from './operation';
import { NO_PARAMS } from './parameters';
import { copyOf } from './skeleton/rebuild';

/** Along an axis that has no channel, the offset is the root's position. */
function withoutFixedPosition(root: Joint): Joint {
  const slides = root.channels.filter(isTranslation).map(({ axis }) => axis);
  const [x, y, z] = AXES.map((axis) => (slides.includes(axis) ? root.offset[axis] : 0));
  return { ...root, offset: [x, y, z] };
}

/** The poses of `withStillRoots`, written into the roots' channels so that a file can hold them. */
function zeroRoots(clip: SkeletonClip): Change<SkeletonClip> {
  const { skeleton } = clip;
  const joints = skeleton.joints.map((joint) => (joint.parent < 0 ? withoutFixedPosition(joint) : joint));
  const out = { ...copyOf(clip), skeleton: { ...skeleton, joints } };
  const rest = restValues(skeleton);
  const misses = joints
    .filter(({ parent }) => parent < 0)
    .map((root) => {
      let radians = 0;
      for (const column of columnsOf(root, isTurning)) out.values[column] = rest[column];
      for (let start = 0; start < out.values.length; start += skeleton.columnCount) {
        setLocalTranslation(out.values, root, start, [0, 0, 0]);
        // A rig's root has axes of its own, in which it stands upright.
        radians = setLocalRotation(out, root, start, (skeleton.isRig && root.before) || [0, 0, 0, 1]);
      }
      return { name: root.name, radians };
    });
  return { clip: out, notes: missedRotationNotes(misses) };
}

export const zeroRoot = defineOperation({
  id: 'zeroRoot',
  command: 'mocap.zeroRoot',
  title: () => t`Zero the Root`,
  description: () => t`Set the root's position and rotation to zero`,
  reference: "Sets the root's position and rotation to zero, as motion-prediction papers do.",
  accepts: ['skeleton'],
  params: NO_PARAMS,
  flags: [
    { usage: '--zero-root', help: "set the root's position and rotation to zero", showsIn: ['positions'] },
  ],
  apply: zeroRoots,
});

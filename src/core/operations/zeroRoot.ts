import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import type { Change } from '../model/change';
import { columnsOf, isTranslation, isTurning } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { localTranslation } from '../model/kinematics';
import { localRotation, setLocalRotation, setLocalTranslation } from '../model/localPose';
import { AXES, type Joint, NO_TURN, restValues } from '../model/skeleton';
import { missedRotationNotes } from './notes';
import { defineOperation } from './operation';
import { NO_PARAMS } from './parameters';
import { findLeadingRoots } from './skeleton/figureRoots';
import { copyOf } from './skeleton/rebuild';

/** Along an axis that has no channel, the offset is the root's position. */
function withoutFixedPosition(root: Joint): Joint {
  const slides = root.channels.filter(isTranslation).map(({ axis }) => axis);
  const [x, y, z] = AXES.map((axis) => (slides.includes(axis) ? root.offset[axis] : 0));
  return { ...root, offset: [x, y, z] };
}

/** The poses of `withStillRoots`, written into the roots' channels so that a file can hold them. */
function zeroRoots(clip: SkeletonClip): Change<SkeletonClip> {
  const { skeleton, values } = clip;
  const leaders = findLeadingRoots(clip);
  const joints = skeleton.joints.map((joint, index) =>
    leaders.has(index) ? withoutFixedPosition(joint) : joint,
  );
  const out = { ...copyOf(clip), skeleton: { ...skeleton, joints } };
  const rest = restValues(skeleton);
  const [origin, position, turn, rotation] = [3, 3, 4, 4].map((length) => new Float64Array(length));
  const misses = [...leaders].map(([index, followers]) => {
    const root = joints[index];
    // A rig's root has axes of its own, in which it stands upright.
    const upright = (skeleton.isRig && root.before) || NO_TURN;
    let radians = 0;
    for (const column of columnsOf(root, isTurning)) out.values[column] = rest[column];
    for (let start = 0; start < values.length; start += skeleton.columnCount) {
      setLocalTranslation(out.values, root, start, [0, 0, 0]);
      radians = setLocalRotation(out, root, start, upright);
      localTranslation(root, values, start, origin);
      quat.multiply(turn, upright, quat.conjugate(turn, localRotation(clip, root, start, turn)));
      for (const follower of followers) {
        const joint = joints[follower];
        vec3.subtract(position, localTranslation(joint, values, start, position), origin);
        setLocalTranslation(out.values, joint, start, vec3.transformQuat(position, position, turn));
        quat.multiply(rotation, turn, localRotation(clip, joint, start, rotation));
        setLocalRotation(out, joint, start, rotation);
      }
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

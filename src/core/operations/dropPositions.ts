import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { placeClip } from '../analysis/placement/placeClip';
import { nameList } from '../formats/text/phrases';
import type { Change } from '../model/change';
import { columnsOf, isTranslation } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { localTranslation } from '../model/kinematics';
import type { Joint, Vec3 } from '../model/skeleton';
import { defineOperation } from './operation';
import { NO_PARAMS } from './parameters';
import { requireFrames } from './requirements';
import { type JointPlan, rebuild } from './skeleton/rebuild';

/** As a share of the figure's size, about 0.02 mm on a person: the jitter in an exporter's last digits. */
const JITTER = 1e-5;

/** Where a joint sits in every frame, if that is one place. Its offset is preferred. */
function fixedPosition(
  { values, skeleton }: SkeletonClip,
  joint: Joint,
  tolerance: number,
): Vec3 | undefined {
  const position = new Float64Array(3);
  const [x, y, z] = localTranslation(joint, values, 0, position);
  return [joint.offset, [x, y, z] as const].find((candidate) => {
    for (let start = 0; start < values.length; start += skeleton.columnCount)
      if (vec3.distance(candidate, localTranslation(joint, values, start, position)) > tolerance)
        return false;
    return true;
  });
}

/** Removes the position channels of each joint below a root that never moves; its offset takes their value. */
function dropFixedPositions(clip: SkeletonClip): Change<SkeletonClip> {
  requireFrames(clip);
  const tolerance = JITTER * placeClip(clip).size;
  const moving: string[] = [];
  let droppedCount = 0;
  const plans = clip.skeleton.joints.map((joint): JointPlan => {
    const kept = { joint, columns: columnsOf(joint) };
    if (joint.parent < 0 || !joint.channels.some(isTranslation)) return kept;
    const offset = fixedPosition(clip, joint, tolerance);
    if (!offset) {
      moving.push(joint.name);
      return kept;
    }
    droppedCount++;
    return {
      joint: { ...joint, offset, channels: joint.channels.filter((channel) => !isTranslation(channel)) },
      columns: columnsOf(joint, (channel) => !isTranslation(channel)),
    };
  });
  const notes = moving.length > 0 ? [t`Position channels stay where they move: ${nameList(moving)}.`] : [];
  if (droppedCount > 0) return { clip: rebuild(clip, plans), notes };
  return { clip, notes: moving.length > 0 ? notes : [t`No joint below the root has position channels.`] };
}

export const dropPositions = defineOperation({
  id: 'dropPositions',
  command: 'mocap.dropPositions',
  title: () => t`Drop Unused Position Channels`,
  description: () => t`Those that never change`,
  reference:
    'Removes the position channels of joints below the root that never move. The offset takes their value.',
  accepts: ['skeleton'],
  params: NO_PARAMS,
  flags: [
    {
      usage: '--drop-positions',
      help: 'drop position channels that never change',
      showsIn: ['channels', 'skeleton'],
    },
  ],
  apply: dropFixedPositions,
});

import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { placeClip } from '../analysis/placement/placeClip';
import {
  columnsOf,
  isSameChannel,
  isTranslation,
  isTurning,
  slidesFreely,
  turnsFreely,
} from '../model/channels';
import type { Overrides, SkeletonClip, UpAxis } from '../model/clip';
import { localTranslation } from '../model/kinematics';
import { Refusal } from '../model/refusal';
import type { Joint } from '../model/skeleton';
import { isSameUp, upAxisName } from '../model/upAxis';
import {
  type AxisMap,
  channelFactor,
  mapJoint,
  mapRotation,
  mapVector,
  matrixOf,
  turnBetween,
} from '../model/axisMap';
import { localRotation, setLocalRotation, setLocalTranslation } from '../model/localPose';
import { copyOf, type JointPlan, rebuild } from './rebuild';
import { type Repaired } from './repair';
import { ownsSkeleton } from './requirements';

/** Turns the motion and leaves the skeleton alone. */
function turnRoots(clip: SkeletonClip, roots: readonly Joint[], map: AxisMap): SkeletonClip {
  const turn = quat.fromMat3(new Float64Array(4), matrixOf(map));
  const out = copyOf(clip);
  const rotation = new Float64Array(4);
  const position = new Float64Array(3);
  for (const root of roots) {
    for (let start = 0; start < out.values.length; start += clip.skeleton.columnCount) {
      localTranslation(root, clip.values, start, position);
      setLocalTranslation(out.values, root, start, mapVector(map, position));
      quat.multiply(rotation, turn, localRotation(clip, root, start, rotation));
      setLocalRotation(out, root, start, rotation);
    }
  }
  return out;
}

/** A full set of channels keeps its order. A partial one moves to the new axes, as a hinge must. */
function planJoint(joint: Joint, map: AxisMap): JointPlan {
  const mapped = mapJoint(map, joint);
  const [slides, turns] = [slidesFreely(joint), turnsFreely(joint)];
  const keeps = joint.channels.map((each) => (isTranslation(each) ? slides : isTurning(each) && turns));
  const sources = joint.channels.map((channel, i) => {
    const source = mapped.channels.findLastIndex((each) => isSameChannel(each, channel));
    return keeps[i] && source >= 0 ? source : i;
  });
  return {
    joint: { ...mapped, channels: keeps.map((kept, i) => (kept ? joint : mapped).channels[i]) },
    columns: sources.map((i) => columnsOf(joint)[i]),
    factors: sources.map((i) => channelFactor(map, joint.channels[i])),
  };
}

/** Turns the rest pose along with the motion. */
function turnEverything(clip: SkeletonClip, map: AxisMap): SkeletonClip {
  const { joints, columnCount } = clip.skeleton;
  const out = rebuild(
    clip,
    joints.map((joint) => planJoint(joint, map)),
  );
  const rotation = new Float64Array(4);
  joints.forEach((joint, index) => {
    if (!turnsFreely(joint)) return;
    for (let start = 0; start < out.values.length; start += columnCount) {
      localRotation(clip, joint, start, rotation);
      setLocalRotation(out, out.skeleton.joints[index], start, mapRotation(map, rotation));
    }
  });
  return out;
}

/**
 * Turns the world so that another axis points up. The roots alone take the turn where the skeleton is not the
 * file's to change, or where its rest pose already stands the new way.
 */
export function changeUpAxis(clip: SkeletonClip, to: UpAxis, overrides: Overrides = {}): Repaired {
  if (clip.hasRootSteps)
    throw new Refusal(
      'operation',
      t`This file stores its root as steps from an unknown start, so it has no up axis.`,
    );
  const { up, rest } = placeClip(clip, overrides);

  const name = upAxisName(up.value);
  const stated = { value: to, source: 'user' } as const;
  if (isSameUp(to, up.value)) return { clip: { ...clip, up: stated }, notes: [t`${name} is already up.`] };

  const map = turnBetween(up.value, to);
  const roots = clip.skeleton.joints.filter(({ parent }) => parent < 0);
  const canMove = (root: Joint): boolean =>
    slidesFreely(root) || (!root.channels.some(isTranslation) && vec3.length(root.offset) === 0);
  const rootsServe = clip.frameCount > 0 && roots.every((root) => turnsFreely(root) && canMove(root));
  const turned =
    rootsServe && (!ownsSkeleton(clip) || isSameUp(to, rest?.up))
      ? turnRoots(clip, roots, map)
      : turnEverything(clip, map);
  return {
    clip: { ...turned, up: stated },
    notes: up.source === 'assumed' ? [t`The file's up axis is assumed to be ${name}.`] : [],
  };
}

import { t } from '@vscode/l10n';
import { mat4, quat, vec3 } from 'gl-matrix';
import * as z from 'zod/mini';
import { placeClip } from '../analysis/placement/placeClip';
import {
  type AxisMap,
  channelFactor,
  mapJoint,
  mapRotation,
  mapVector,
  matrixOf,
  turnBetween,
} from '../model/axisMap';
import {
  columnsOf,
  isSameChannel,
  isTranslation,
  isTurning,
  slidesFreely,
  turnsFreely,
} from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import type { UpAxis } from '../model/clipBase';
import { localTranslation } from '../model/kinematics';
import { localRotation, setLocalRotation, setLocalTranslation } from '../model/localPose';
import type { MarkerTrial } from '../model/markerTrial';
import { Refusal } from '../model/refusal';
import { AXES, type Joint, NO_TURN } from '../model/skeleton';
import { withSceneryMoved } from '../model/skin';
import { directionOf, isSameUp, upAxisName } from '../model/upAxis';
import { modelOutputNotes } from './notes';
import { ANY_CLIP, defineOperation } from './operation';
import { UP_AXES, UP_AXIS, upField } from './parameters';
import { askChange } from './prompts';
import { ownsSkeleton } from './requirements';
import { copyOf, type JointPlan, rebuild } from './skeleton/rebuild';

/** Maps the vectors that start every `stride` values. */
function mapped(
  map: AxisMap,
  values: Float32Array,
  stride: number,
  moves: (index: number) => boolean,
): Float32Array {
  const out = values.slice();
  for (let at = 0; at < values.length; at += stride) {
    if (moves(at / stride)) out.set(mapVector(map, [values[at], values[at + 1], values[at + 2]]), at);
  }
  return out;
}

/** Turns markers, plates and segments. Analog channels are in their devices' own axes, and model outputs in theirs. */
function turnTrial(trial: MarkerTrial, from: UpAxis, to: UpAxis): MarkerTrial {
  const map = turnBetween(from, to);
  const { points, rotations, c3dHead } = trial;
  const axes = c3dHead?.axes ?? AXES.map((axis) => directionOf({ axis, sign: 1 }));
  const isMarker = (index: number): boolean => points[index % points.length].kind === 'marker';
  return {
    ...trial,
    readPositions: (first, count) => mapped(map, trial.readPositions(first, count), 3, isMarker),
    c3dHead: c3dHead && { ...c3dHead, axes: axes.map((axis) => mapVector(map, axis)) },
    forcePlates: trial.forcePlates.map((plate) => ({
      ...plate,
      corners: plate.corners.map((corner) => mapVector(map, corner)),
    })),
    rotations: rotations && {
      ...rotations,
      read: (first, count) => mapped(map, rotations.read(first, count), 4, () => true),
    },
  };
}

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

/** The roots take the turn, at rest too, and every joint keeps its own axes. */
function turnRig(clip: SkeletonClip, map: AxisMap): SkeletonClip {
  const turn = quat.fromMat3(new Float64Array(4), matrixOf(map));
  const plans = clip.skeleton.joints.map((joint): JointPlan => {
    if (joint.parent >= 0) return { joint, columns: columnsOf(joint) };
    const [x, y, z, w] = quat.multiply([], turn, joint.before ?? NO_TURN);
    const slides = columnsOf(joint, isTranslation);
    const from = joint.channels.map((each) => (isTranslation(each) ? map.axes.indexOf(each.axis) : -1));
    return {
      joint: { ...joint, offset: mapVector(map, joint.offset), before: [x, y, z, w] },
      columns: columnsOf(joint).map((column, i) => slides[from[i]] ?? column),
      factors: from.map((axis) => map.signs[axis] ?? 1),
    };
  });
  return { ...rebuild(clip, plans), skin: withSceneryMoved(clip.skin, mat4.fromQuat([], turn)) };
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
function turnSkeleton(clip: SkeletonClip, from: UpAxis, to: UpAxis): SkeletonClip {
  const map = turnBetween(from, to);
  if (clip.skeleton.isRig) return turnRig(clip, map);
  const roots = clip.skeleton.joints.filter(({ parent }) => parent < 0);
  const canMove = (root: Joint): boolean =>
    slidesFreely(root) || (!root.channels.some(isTranslation) && vec3.length(root.offset) === 0);
  const rootsServe = clip.frameCount > 0 && roots.every((root) => turnsFreely(root) && canMove(root));
  return rootsServe && (!ownsSkeleton(clip) || isSameUp(to, placeClip(clip, { up: from }).rest?.up))
    ? turnRoots(clip, roots, map)
    : turnEverything(clip, map);
}

export const upAxis = defineOperation({
  id: 'upAxis',
  command: 'mocap.changeUpAxis',
  title: () => t`Change Up Axis…`,
  description: () => t`Such as Y up to Z up`,
  reference:
    'Turns the clip so that another axis points up; `from` is the one that does now. In an AMC, the root alone takes the turn. ' +
    'Force plates and segments follow the markers; model outputs stay.',
  accepts: ANY_CLIP,
  sets: 'up',
  params: z.object({ to: upField, from: z.optional(upField) }),
  flags: [
    {
      usage: '--up <axis>',
      help: 'turn the clip so that up is one of X, Y, Z, -X, -Y, -Z',
      term: UP_AXIS,
      showsIn: ['positions', 'up'],
      uses: ['up'],
    },
  ],
  fromFlags: ({ up: to }: { up?: UpAxis }) => [to && { to }],
  ask: (prompts) => askChange(prompts, t`up axis`, prompts.facts.up, UP_AXES, upAxisName),
  apply(clip, { to, from: given }, context) {
    if (clip.kind === 'skeleton' && clip.hasRootSteps)
      throw new Refusal(
        'operation',
        t`This file stores its root as steps from an unknown start, so it has no up axis.`,
      );
    const from = given ?? context.up();
    const up = { value: to, source: 'user' } as const;
    if (isSameUp(from, to)) return { clip: { ...clip, up }, notes: [t`${upAxisName(to)} is already up.`] };
    if (clip.kind === 'markers')
      return { clip: { ...turnTrial(clip, from, to), up }, notes: modelOutputNotes(clip) };
    return { clip: { ...turnSkeleton(clip, from, to), up } };
  },
});

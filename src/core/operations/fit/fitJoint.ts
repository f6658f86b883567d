// One joint's rotation in every frame, once its parent's is known.
import { quat, vec3 } from 'gl-matrix';
import {
  about,
  angleAbout,
  cross,
  isSeen,
  minus,
  swing,
  times,
  turnedBack,
  withLength,
} from '../../model/geometry';
import { pairOf, type TreeJoint } from './jointTree';
import { centreAt, type Points } from './points';
import { restOffsets } from './restPose';
import { areInLine, bridgedTurns, longestOf, rigidTurn } from './rotations';
import { twistsOf } from './twist';

/** As a share of a bone's length: how much of its start's error it makes up for. More would throw a finger about. */
const MAX_CORRECTION = 1 / 3;
const MAX_SHORT_GAP_FRAMES = 3;

/** Per frame, in the world: where the joint is, and how its parent is turned. */
export interface Base {
  readonly origins: readonly vec3[];
  readonly turns: readonly quat[];
}

/** What stands in for a root's parent: X across a person's hips and Y up the trunk, or else the world's axes. */
export function bodyTurns(points: Points, { figure }: TreeJoint): quat[] {
  const [hips, knees, shoulders] = (['UpperLeg', 'LowerLeg', 'UpperArm'] as const).map((bone) =>
    pairOf(figure, bone),
  );
  const top = figure?.get('neck') ?? figure?.get('head') ?? figure?.get('spine');
  const trunk = shoulders.length > 0 && !figure?.has('neck') ? shoulders : top && [top];
  const turns = Array.from({ length: points.frameCount }, (_, frame) => {
    if (hips.length === 0) return undefined;
    const [above, below] = trunk ? [trunk, hips] : [hips, knees];
    const x = withLength(minus(points.at(hips[0], frame), points.at(hips[1], frame)));
    const z = withLength(cross(x, minus(centreAt(points, above, frame), centreAt(points, below, frame))));
    return vec3.length(z) > 0 ? quat.fromMat3([0, 0, 0, 1], [...x, ...cross(z, x), ...z]) : undefined;
  });
  return bridgedTurns(turns);
}

/** From where a joint has been fitted towards its child's point, so that errors do not add up along a limb. */
function aimOf(fitted: vec3, point: vec3, child: vec3, length: number): vec3 {
  const limit = MAX_CORRECTION * length;
  if (!isSeen(point)) {
    const aim = minus(child, fitted);
    return Math.abs(vec3.length(aim) - length) <= limit ? aim : [NaN, NaN, NaN];
  }
  const error = minus(fitted, point);
  return minus(minus(child, point), withLength(error, Math.min(limit, vec3.length(error))));
}

/** In a long gap a joint follows its parent. In a short one it keeps its own course, free of the parent's noise. */
function throughGaps(rotations: readonly (quat | undefined)[], parents: readonly quat[]): quat[] {
  const filled = bridgedTurns(rotations);
  let last = -Infinity;
  rotations.forEach((rotation, frame) => {
    if (!rotation) return;
    if (frame - last - 1 <= MAX_SHORT_GAP_FRAMES) {
      for (let at = last + 1; at < frame; at++) {
        const [from, to] = [last, frame].map((end) => times(parents[end], filled[end]));
        const world = quat.slerp(from, from, to, (at - last) / (frame - last));
        filled[at] = times(quat.conjugate(to, parents[at]), world);
      }
    }
    last = frame;
  });
  return filled;
}

/**
 * The children's offsets, and the joint's rotation from its parent in each frame.
 * `children` leaves out those in the joint's own place.
 */
export function fitJoint(
  points: Points,
  joint: TreeJoint,
  children: readonly TreeJoint[],
  lengths: readonly number[],
  base: Base,
): { offsets: vec3[]; rotations: quat[] } {
  const { origins, turns } = base;
  const bonesFrom = (origin: vec3, frame: number): vec3[] => {
    const point = points.at(joint, frame);
    return children.map((child, at) =>
      turnedBack(aimOf(origin, point, points.at(child, frame), lengths[at]), turns[frame]),
    );
  };
  const offsets = restOffsets(points, joint, children, lengths, turns);
  if (!areInLine(offsets)) {
    const rigid = origins.map((origin, frame) => rigidTurn(offsets, bonesFrom(origin, frame)));
    return { offsets, rotations: throughGaps(rigid, turns) };
  }

  const axis = withLength(longestOf(offsets));
  const swings = origins.map((origin, frame) => {
    const aim: vec3 = [0, 0, 0];
    bonesFrom(origin, frame).forEach((bone, at) => {
      if (isSeen(bone)) vec3.scaleAndAdd(aim, aim, bone, vec3.dot(offsets[at], axis));
    });
    return vec3.length(aim) > 0 ? swing(axis, aim) : undefined;
  });
  const twists = twistsOf(points, joint, origins, (rest, world, frame) => {
    const swung = swings[frame];
    return swung ? angleAbout(axis, rest, turnedBack(world, times(turns[frame], swung))) : NaN;
  });
  const twisted = swings.map((swung, frame) =>
    swung && twists ? times(swung, about(axis, twists[frame])) : swung,
  );
  return { offsets, rotations: throughGaps(twisted, turns) };
}

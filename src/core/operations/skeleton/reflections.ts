import { quat, vec3 } from 'gl-matrix';
import { mean, quantile } from '../../model/arithmetic';
import { type AxisMap, mapVector } from '../../model/axisMap';
import { turnsFreely } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import { angleBetween } from '../../model/euler';
import { spreadIndices } from '../../model/frames';
import { solveRestPose } from '../../model/kinematics';
import { localRotation } from '../../model/localPose';
import { AXES, type Axis, childrenOf, type Quat, type Vec3 } from '../../model/skeleton';
import type { FigureRoots } from './figureRoots';

/** A reflection is a half turn, or no turn, followed by negating every coordinate. */
export interface Reflection extends AxisMap {
  readonly turn: Quat;
}

/** Along X, Y and Z, and through the origin, which rigs with "mirrored behaviour" have between their limbs. */
export const REFLECTIONS: readonly Reflection[] = [
  { axes: AXES, signs: [-1, 1, 1], handedness: -1, turn: [1, 0, 0, 0] },
  { axes: AXES, signs: [1, -1, 1], handedness: -1, turn: [0, 1, 0, 0] },
  { axes: AXES, signs: [1, 1, -1], handedness: -1, turn: [0, 0, 1, 0] },
  { axes: AXES, signs: [-1, -1, -1], handedness: -1, turn: [0, 0, 0, 1] },
];

/** The cost of not following the parent. A reversed bone costs 2, and a half turn from the joint's own pose 1. */
const CHANGE_COST = 0.55;
/** Dummy End Sites point the same way on both sides, so a bone alone must not outweigh a pose. */
const BONE_WEIGHT = 0.7;
const SAMPLED_FRAMES = 16;

/** Mirrors a local rotation, given the reflections of the parent's frame and of the joint's own. */
export function reflectRotation(rotation: quat, outer: Reflection, inner: Reflection): quat {
  return quat.multiply(rotation, quat.multiply(rotation, outer.turn, rotation), inner.turn);
}

/** The world axis that a mirror negates: from side to side of the rest pose if that stands, else X. */
export function mirrorAxis(
  { skeleton }: SkeletonClip,
  { placement }: FigureRoots,
  counterparts: readonly number[],
): Axis {
  const level = AXES.filter((axis) => axis !== placement.up.value.axis);
  if (placement.rest?.up.axis !== placement.up.value.axis) return level[0];
  const { origins } = solveRestPose(skeleton);
  const [first, second] = level.map((axis) =>
    mean(counterparts.map((other, i) => (other < 0 ? 0 : Math.abs(origins[i][axis] - origins[other][axis])))),
  );
  return level[second > first ? 1 : 0];
}

/**
 * Per joint: the reflection that takes its counterpart's own frame to its own. Any choice gives the same world
 * positions; the right one also leaves the rig's bones and their twist as they are. In a rig that rests in a
 * T-pose it is the world's throughout, but where each bone runs along its own X it varies from joint to joint.
 */
export function findReflections(
  clip: SkeletonClip,
  { places, placement }: FigureRoots,
  counterparts: readonly number[],
  world: Reflection,
): Reflection[] {
  const { joints, columnCount } = clip.skeleton;
  const children = childrenOf(clip.skeleton);
  const references = new Set(placement.referenceJoints);
  const starts = spreadIndices(clip.frameCount, SAMPLED_FRAMES).map((frame) => frame * columnCount);
  const [own, mirrored] = [new Float64Array(4), new Float64Array(4)];

  /** `sidedOnly` leaves out the bones of the centre line, if there are others. */
  const boneMisfit = (index: number, reflection: Reflection, sidedOnly: boolean): number => {
    const otherTips = joints[counterparts[index]].tips;
    const paired = children[index].filter((child) => counterparts[child] >= 0);
    const sided = paired.filter((child) => counterparts[child] !== child);
    const bones = (sidedOnly ? sided : paired).map((child): Vec3[] => [
      joints[child].offset,
      joints[counterparts[child]].offset,
    ]);
    if (!sidedOnly)
      joints[index].tips.slice(0, otherTips.length).forEach((tip, i) => bones.push([tip, otherTips[i]]));
    const length = mean(bones.map(([a, b]) => vec3.length(a) + vec3.length(b))) / 2;
    return length > 0 ? mean(bones.map(([a, b]) => vec3.distance(a, mapVector(reflection, b)))) / length : 0;
  };
  const poseMisfit = (index: number, outer: Reflection, inner: Reflection): number => {
    const misfits = starts.map((start) => {
      reflectRotation(localRotation(clip, joints[counterparts[index]], start, mirrored), outer, inner);
      return angleBetween(localRotation(clip, joints[index], start, own), mirrored) / Math.PI;
    });
    // A head can look aside for most of a clip, so on the centre line the best frame counts.
    return counterparts[index] === index ? quantile(misfits, 0) : mean(misfits);
  };

  const reflections: Reflection[] = [];
  joints.forEach((joint, index) => {
    const outer = reflections[joint.parent] ?? world;
    const other = counterparts[index];
    if (other >= 0 && other < index) reflections.push(reflections[other]);
    else if (other < 0 || references.has(index) || !turnsFreely(joint) || !turnsFreely(joints[other]))
      reflections.push(outer);
    else {
      // The way that a whole figure faces says nothing about its rig.
      const costs = REFLECTIONS.map((each) =>
        places[index]
          ? boneMisfit(index, each, false) +
            boneMisfit(index, each, true) +
            (each === outer ? 0 : CHANGE_COST / 2)
          : BONE_WEIGHT * boneMisfit(index, each, false) +
            poseMisfit(index, outer, each) +
            (each === outer ? 0 : CHANGE_COST),
      );
      reflections.push(REFLECTIONS[costs.indexOf(Math.min(...costs))] ?? outer);
    }
  });
  return reflections;
}

import { vec3 } from 'gl-matrix';
import type { SkeletonClip } from '../../model/clip';
import { createPose, solvePose, tipPosition } from '../../model/kinematics';
import { ancestorsOf, childrenOf, commonAncestor } from '../../model/skeleton';
import type { Stage } from '../../model/stage';
import { directionOf } from '../../model/upAxis';
import { bodyPartOf } from '../staging/bodyParts';

/** Joint indices, each standing for the joint's origin. Without a `toe` joint, the ankle's tip is the toe. */
export interface Leg {
  readonly hip: number;
  readonly knee: number;
  readonly ankle: number;
  readonly toe?: number;
}

/** A joint this near to its parent, as a share of the figure's size, is a twist or helper joint. */
const LEAST_BONE = 0.02;

/**
 * The left leg and the right. An ankle is the first joint named like one on its side, unless `ankles` names
 * them. Failing that, the legs are the two chains that end lowest, and an ankle is where the long bones end.
 */
export function findLegs(
  clip: SkeletonClip,
  stage: Stage,
  ankles?: readonly number[],
): [Leg, Leg] | undefined {
  const { skeleton, values, frameCount } = clip;
  const { joints, columnCount } = skeleton;
  if (frameCount === 0) return undefined;
  const children = childrenOf(skeleton);
  const pose = solvePose(skeleton, values, stage.openingFrameIndex * columnCount, createPose(skeleton));
  const { origins } = pose;
  const up = directionOf(stage.up.value);
  const endOf = (joint: number): vec3 =>
    joints[joint].tips.length > 0 ? tipPosition(skeleton, pose, joint, 0, vec3.create()) : origins[joint];
  const isApart = (a: number, b: number): boolean =>
    vec3.distance(origins[a], origins[b]) > LEAST_BONE * stage.size;

  function anklesByName(): number[] | undefined {
    const found = (['left', 'right'] as const).map((side) =>
      joints.findIndex(({ name }, joint) => stage.sides[joint] === side && bodyPartOf(name) === 'ankle'),
    );
    return found.includes(-1) ? undefined : found;
  }

  function anklesByShape(): number[] | undefined {
    const ends = joints
      .flatMap((_, joint) => (children[joint].length === 0 ? [joint] : []))
      .sort((a, b) => vec3.dot(endOf(a), up) - vec3.dot(endOf(b), up));
    const [lowest] = ends;
    const forkOf = (end: number): number => commonAncestor(skeleton, lowest, end);
    const other = ends.find(
      (end) => forkOf(end) >= 0 && vec3.distance(origins[forkOf(end)], endOf(end)) > stage.size / 4,
    );
    if (other === undefined) return undefined;
    const chains = [lowest, other].map((end) => {
      const chain = ancestorsOf(skeleton, end);
      return chain.slice(0, chain.indexOf(forkOf(other)));
    });
    const isLong = (joint: number): boolean =>
      vec3.distance(origins[joint], origins[joints[joint].parent]) > stage.size / 7;
    const found = chains.map((chain) => chain.find(isLong) ?? -1);
    if (found.includes(-1)) return undefined;
    const leftward = vec3.cross(vec3.create(), up, stage.forward);
    return found.sort((a, b) => vec3.dot(origins[b], leftward) - vec3.dot(origins[a], leftward));
  }

  function legOf(ankle: number, fork: number): Leg | undefined {
    const chain = ancestorsOf(skeleton, ankle);
    const above = chain.slice(1, chain.indexOf(fork));
    const named = (part: string): number | undefined =>
      above.findLast((joint) => bodyPartOf(joints[joint].name) === part);
    // By name first, as roll joints can lie halfway along a bone.
    const knee = named('shank') ?? named('knee') ?? above.find((joint) => isApart(joint, ankle));
    if (knee === undefined) return undefined;
    const hip = [named('thigh') ?? knee, ...above].find((joint) => joint < knee && isApart(joint, knee));
    if (hip === undefined) return undefined;
    return { hip, knee, ankle, toe: children[ankle].find((joint) => isApart(joint, ankle)) };
  }

  const found = ankles ?? anklesByName() ?? anklesByShape();
  const fork = found ? commonAncestor(skeleton, found[0], found[1]) : -1;
  const [left, right] = fork < 0 || !found ? [] : found.map((ankle) => legOf(ankle, fork));
  return left && right && [left, right];
}

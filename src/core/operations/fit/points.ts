// Where the points put each joint of the tree.
import { t } from '@vscode/l10n';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { centreOf, median } from '../../model/arithmetic';
import { isSeen } from '../../model/geometry';
import type { MarkerTrial } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import { AXES } from '../../model/skeleton';
import type { TreeJoint } from './jointTree';

export interface Points {
  readonly frameCount: number;
  /** NaN in a gap. */
  at(joint: TreeJoint, frame: number): vec3;
}

export function pointsOf(trial: MarkerTrial): Points {
  const positions = trial.readPositions(0, trial.frameCount);
  return {
    frameCount: trial.frameCount,
    at({ points }, frame) {
      const centre: vec3 = [0, 0, 0];
      for (const point of points) {
        const start = (frame * trial.points.length + point) * 3;
        for (const axis of AXES) centre[axis] += positions[start + axis] / points.length;
      }
      return isSeen(centre) ? centre : [NaN, NaN, NaN];
    },
  };
}

/** Puts each joint that no frame has in its parent's place, and a root between the limbs below it. Gives those joints. */
export function placeUnseen(points: Points, tree: readonly TreeJoint[]): TreeJoint[] {
  const frames = Array.from({ length: points.frameCount }, (_, frame) => frame);
  const unseen = new Set(tree.filter((joint) => !frames.some((frame) => isSeen(points.at(joint, frame)))));
  const seen = tree.filter((joint) => !unseen.has(joint));
  if (seen.length === 0)
    throw new Refusal('operation', t`No joint has a position, so no skeleton can be fitted.`);
  for (const joint of unseen) {
    const limbs = seen.filter(({ parent, side }) => parent === joint && side !== 'centre');
    joint.points =
      joint.parent?.points ?? (limbs.length > 0 ? limbs : [seen[0]]).flatMap((each) => each.points);
  }
  return [...unseen];
}

/** The median, over the frames that have both ends. */
export function boneLength(points: Points, joint: TreeJoint): number {
  const { parent = joint } = joint;
  const lengths = Float64Array.from({ length: points.frameCount }, (_, frame) =>
    vec3.distance(points.at(joint, frame), points.at(parent, frame)),
  );
  return median(lengths.filter(Number.isFinite));
}

export function centreAt(points: Points, joints: readonly TreeJoint[], frame: number): ReadonlyVec3 {
  return centreOf(joints.map((joint) => points.at(joint, frame)));
}

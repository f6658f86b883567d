// How a skeleton with SMPL's joints, such as one that was fitted to positions, relates to a body model's rest pose.
import { quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { vectorAt } from '../../model/arithmetic';
import { minus, noTurn, swing, times, turned } from '../../model/geometry';
import { fitRotation } from '../../signal/rigidFit';
import { type ShapeSpace, shaped } from './bodyModel';
import type { BodyJoint } from './joints';

/** For each joint of a family: where it rests, in metres and SMPL's axes. Undefined for one that the skeleton lacks. */
export type RestJoints = readonly (ReadonlyVec3 | undefined)[];

/** In metres: the error in one length that counts as much as a beta of one. It keeps the shape likely. */
const LENGTH_NOISE = 0.003;
const SWEEPS = 200;
/** Past this a limb does not rest in a T. The models' own limbs are up to half as far from the stand-in's. */
const MAX_LIMB_ANGLE = (35 * Math.PI) / 180;

/** The betas that best give the lengths that no pose changes: those of the bones, and those between siblings. */
export function fitBetas(
  joints: readonly BodyJoint[],
  rest: RestJoints,
  space: ShapeSpace,
  count: number,
): number[] {
  const { template, directions, betaCount } = space;
  const betas = new Array<number>(count).fill(0);
  const spans = joints.flatMap(({ parent }, to) =>
    joints.slice(0, to).flatMap((other, from) => {
      const [start, end] = [rest[from], rest[to]];
      if (!start || !end || (from !== parent && other.parent !== parent)) return [];
      const changeBy = (beta: number): vec3 =>
        [0, 1, 2].map(
          (axis) =>
            directions[(to * 3 + axis) * betaCount + beta] - directions[(from * 3 + axis) * betaCount + beta],
        );
      return {
        length: vec3.distance(start, end),
        link: minus(vectorAt(template, to), vectorAt(template, from)),
        changes: betas.slice(0, betaCount).map((_, beta) => changeBy(beta)),
      };
    }),
  );
  // Least squares, one beta at a time. A length is almost linear in the betas.
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let beta = 0; beta < Math.min(count, betaCount); beta++) {
      let [pull, stiffness] = [-betas[beta] * LENGTH_NOISE ** 2, LENGTH_NOISE ** 2];
      for (const { length, link, changes } of spans) {
        const now = vec3.length(link);
        const slope = vec3.dot(link, changes[beta]) / (now || 1);
        pull += slope * (length - now);
        stiffness += slope ** 2;
      }
      betas[beta] += pull / stiffness;
      for (const { link, changes } of spans) vec3.scaleAndAdd(link, link, changes[beta], pull / stiffness);
    }
  }
  return betas;
}

/** From each joint's parent to the joint, and for the root its place. */
export function offsetsOf(joints: readonly BodyJoint[], space: ShapeSpace, betas: readonly number[]): vec3[] {
  const points = shaped(space, betas);
  return joints.map(({ parent }, index) =>
    minus(vectorAt(points, index), parent < 0 ? [0, 0, 0] : vectorAt(points, parent)),
  );
}

/**
 * Each joint's rotation in the pose in which the body is like the skeleton at rest. With a model's `offsets` every bone
 * is laid on the skeleton's. Without them, just the limbs that are far from the stand-in's T are turned.
 */
export function restTurns(
  joints: readonly BodyJoint[],
  rest: RestJoints,
  offsets?: readonly ReadonlyVec3[],
): quat[] {
  const turns: quat[] = [];
  for (const [index, { name, parent }] of joints.entries()) {
    const [above, start] = [turns[parent] ?? noTurn(), rest[index]];
    const bones = joints.flatMap((child, at) => {
      const end = rest[at];
      if (child.parent !== index || !start || !end || vec3.equals(start, end)) return [];
      return {
        body: turned(offsets?.[at] ?? child.offset, above),
        own: minus(end, start),
      };
    });
    const isOff = ({ body, own }: (typeof bones)[number]): boolean =>
      offsets !== undefined ||
      (/hip|knee|shoulder|elbow/.test(name) && vec3.angle(body, own) > MAX_LIMB_ANGLE);
    const [from, to] = [bones.map(({ body }) => body), bones.map(({ own }) => own)];
    turns.push(
      bones.some(isOff)
        ? times(from.length === 1 ? swing(from[0], to[0]) : fitRotation(from, to), above)
        : above,
    );
  }
  return turns;
}

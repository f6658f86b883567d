// The figure of a clip that can take another's motion, or what it lacks for that.
import { vec3 } from 'gl-matrix';
import { mean } from '../arithmetic';
import type { Clip, SkeletonClip } from '../clip';
import { spreadIndices } from '../frames';
import { cross, minus, withLength } from '../geometry';
import { createPose, solvePose } from '../kinematics';
import { restValues } from '../skeleton';
import { findHumanoids } from './findHumanoids';
import { type Landmark, LIMB_BONES, LIMB_ROLES, LIMB_SIDES, type Role } from './roles';

/** A humanoid's roles as plain data. */
export type Roles = Readonly<Partial<Record<Role, Landmark>>>;

const REQUIRED_ROLES: readonly Role[] = ['hips', ...LIMB_ROLES];
const LEG_ROLES = LIMB_SIDES.flatMap((side) => LIMB_BONES.leg.map((bone): Role => `${side}${bone}`));
const SAMPLED_FRAMES = 8;

/** The joint that has the role, or whose tip has; -1 if there is none. */
export const indexOf = (roles: Roles, role: Role): number => roles[role]?.index ?? -1;

/** The joint that turns the role's bone. A tip turns nothing. */
export function jointOf(roles: Roles, role: Role): number | undefined {
  return roles[role]?.isTip ? undefined : roles[role]?.index;
}

export function entriesOf(roles: Roles): [Role, Landmark][] {
  return Object.entries(roles) as [Role, Landmark][];
}

export function missingRoles(roles: Roles): Role[] {
  return REQUIRED_ROLES.filter((role) => !roles[role]);
}

const hasLegs = (roles: Roles): boolean => roles.hips !== undefined && LEG_ROLES.every((role) => roles[role]);

/** In a file with left-handed axes, the limbs that are named left are on the right as it is drawn. */
function isMirrored({ skeleton, values, frameCount }: SkeletonClip, roles: Roles): boolean {
  if (!hasLegs(roles) || LIMB_SIDES.some((side) => !jointOf(roles, `${side}Toes`))) return false;
  const frames = frameCount > 0 ? values : restValues(skeleton);
  const votes = spreadIndices(frameCount || 1, SAMPLED_FRAMES).flatMap((frame) => {
    const { origins } = solvePose(skeleton, frames, frame * skeleton.columnCount, createPose(skeleton));
    const way = (from: Role, to: Role): vec3 =>
      withLength(minus(origins[indexOf(roles, to)], origins[indexOf(roles, from)]));
    const left = way('rightUpperLeg', 'leftUpperLeg');
    return LIMB_SIDES.map((side) =>
      vec3.dot(cross(left, way(`${side}Foot`, `${side}LowerLeg`)), way(`${side}Foot`, `${side}Toes`)),
    );
  });
  return mean(votes) < -0.3;
}

const otherSide = (role: Role): string =>
  role.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left'));

function asDrawn(clip: Clip, roles: Roles): Roles {
  return clip.kind === 'skeleton' && isMirrored(clip, roles)
    ? Object.fromEntries(entriesOf(roles).map(([role, landmark]) => [otherSide(role), landmark]))
    : roles;
}

/** The hips and legs of each figure that walks on two, whatever it lacks above them. */
export function lowerBodies(clip: Clip): Roles[] {
  return findHumanoids(clip)
    .filter(({ isAnimal }) => !isAnimal)
    .map(({ roles }): Roles =>
      Object.fromEntries([...roles].filter(([role]) => /^hips$|Leg$|Foot$|Toes$/.test(role))),
    )
    .filter(hasLegs)
    .map((roles) => asDrawn(clip, roles));
}

/** Of the figure that lacks the fewest, and how many figures lack none. An animal's forelegs and wings are no arms. */
export function humanoidRoles(clip: Clip): { roles: Roles; figureCount: number } {
  const figures = findHumanoids(clip).map(({ roles, isAnimal }): Roles =>
    Object.fromEntries([...roles].filter(([role]) => !isAnimal || !/Arm$|Hand$/.test(role))),
  );
  const [best = {}] = figures.sort((a, b) => missingRoles(a).length - missingRoles(b).length);
  return {
    roles: missingRoles(best).length === 0 ? asDrawn(clip, best) : best,
    figureCount: figures.filter((roles) => missingRoles(roles).length === 0).length,
  };
}

/** The joints after `from` and before `to`, from the top down; none if `to` is not below `from`. */
export function jointsBetween(parents: readonly number[], from: number, to: number): number[] {
  const chain: number[] = [];
  for (let at = parents[to] ?? -1; at >= 0; at = parents[at]) {
    if (at === from) return chain.reverse();
    chain.push(at);
  }
  return [];
}

export function isWithin(parents: readonly number[], joint: number, top: number): boolean {
  for (let at = joint; at >= 0; at = parents[at]) if (at === top) return true;
  return false;
}

/** The joints of the back, above the hips, and those of the neck, below the head. */
export function trunkOf(parents: readonly number[], roles: Roles): { spine: number[]; neck: number[] } {
  const [hips, neck, head] = (['hips', 'neck', 'head'] as const).map((role) => jointOf(roles, role));
  const chest = (roles.upperChest ?? roles.chest ?? roles.spine)?.index;
  const top = neck ?? head;
  const below = top === undefined ? [] : jointsBetween(parents, hips ?? -1, top);
  const isShort = below.length === 0 && chest !== undefined;
  return {
    spine: isShort ? [...jointsBetween(parents, hips ?? -1, chest), chest] : below,
    neck: neck === undefined ? [] : [neck, ...jointsBetween(parents, neck, head ?? -1)],
  };
}

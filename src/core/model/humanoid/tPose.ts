// Puts any humanoid in one T-pose: facing +Z, limbs straight, knees and elbows bending forwards, and palms down.
import { type quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { DEGREE } from '../angles';
import { centreOf } from '../arithmetic';
import {
  about,
  angleAbout,
  cross,
  FORWARD,
  inverse,
  LEFT,
  midpoint,
  minus,
  noTurn,
  plusScaled,
  swing,
  times,
  turned,
  UP,
  vector,
  withLength,
} from '../geometry';
import { ancestorsOf, type Skeleton } from '../skeleton';
import { bindPose, meanPose, type PlacedSkeleton, restPose, type StillPose } from '../stillPose';
import { ReferencePose } from './referencePose';
import { FINGER_BONES, LIMB_BONES, LIMB_SIDES, type LimbKind, type LimbSide, type Role } from './roles';
import { entriesOf, indexOf, isWithin, jointOf, type Roles, trunkOf } from './wholeHumanoid';

/** The most that a standing figure's legs are out of line with its trunk or bent, and that its shoulders are askew. */
const STANDING = { leg: 35 * DEGREE, knee: 50 * DEGREE, shoulders: 15 * DEGREE, lean: 20 * DEGREE };
/** A joint that is bent further shows which way it bends. */
const CLEAR_BEND = { arm: 15 * DEGREE, leg: 25 * DEGREE };
/** Feet that rest on legs spread further are rolled with them, as in CMU's skeleton. */
const SPREAD = 12 * DEGREE;
/** As shares of a leg's length: how far a standing figure's feet differ, and how near an IK target is to its joint. */
const UNEVEN = 0.15;
const COINCIDENT = 0.02;
const DOWN = vector(0, -1, 0);
/** From the ankle to the ball of a usual foot. */
const INSTEP = vector(0, -0.45, 0.9);

export interface TPose {
  readonly pose: ReferencePose;
  readonly roles: Roles;
  /** `mean` where neither the rest pose nor the bind pose stands, so that it comes from the motion. */
  readonly from: 'rest' | 'bind' | 'mean';
}

/** Of a role that the figure has. */
export function placeOf({ pose, roles }: Omit<TPose, 'from'>, role: Role): vec3 {
  return pose.place(roles[role] ?? { index: 0, isTip: false });
}

export function boneOf(figure: Omit<TPose, 'from'>, from: Role, to: Role): vec3 {
  return minus(placeOf(figure, to), placeOf(figure, from));
}

/** The mean of the two, from hip to ankle. */
export function legLengthOf(place: (role: Role) => ReadonlyVec3): number {
  const [left, right] = LIMB_SIDES.map((side) => {
    const [hip, knee, ankle] = LIMB_BONES.leg.map((bone) => place(`${side}${bone}`));
    return vec3.distance(hip, knee) + vec3.distance(knee, ankle);
  });
  return (left + right) / 2;
}

/** Whether the pose is a standing one, and the turn that has it upright and facing +Z. */
function assessPose(
  skeleton: Skeleton,
  base: StillPose,
  roles: Roles,
): { stands: boolean; orientation: quat } {
  const figure = { pose: new ReferencePose(skeleton, base, noTurn()), roles };
  const place = (role: Role): vec3 => placeOf(figure, role);
  const middle = (bone: 'UpperArm' | 'UpperLeg' | 'Foot'): vec3 =>
    midpoint(place(`left${bone}`), place(`right${bone}`));
  const hasArms = roles.leftUpperArm !== undefined;
  const top = middle(hasArms ? 'UpperArm' : 'UpperLeg');
  const trunk = minus(top, middle(hasArms ? 'UpperLeg' : 'Foot'));
  const left = boneOf(figure, 'rightUpperLeg', 'leftUpperLeg');
  const shoulders = hasArms ? boneOf(figure, 'rightUpperArm', 'leftUpperArm') : left;
  const feet = boneOf(figure, 'rightFoot', 'leftFoot');
  const tolerance = UNEVEN * legLengthOf(place);
  const stands =
    vec3.angle(left, shoulders) < STANDING.shoulders &&
    vec3.length(shoulders) > vec3.length(left) / 2 &&
    vec3.length(cross(feet, withLength(left))) < tolerance &&
    LIMB_SIDES.every((side) => {
      const [hip, knee, ankle] = LIMB_BONES.leg.map((bone) => place(`${side}${bone}`));
      return (
        vec3.angle(trunk, minus(hip, ankle)) < STANDING.leg &&
        vec3.angle(minus(knee, hip), minus(ankle, knee)) < STANDING.knee
      );
    });

  // A figure that stands along an axis leans as its maker meant it to. Otherwise the hips are level, however the spine bends sideways.
  const sideways = withLength(left);
  const body = stands ? minus(top, middle('Foot')) : plusScaled(trunk, sideways, -vec3.dot(trunk, sideways));
  const up = stands ? nearestAxis(body, STANDING.lean) : body;
  const upright = swing(up, UP);
  const across = turned(stands ? nearestAxis(left, STANDING.shoulders) : left, upright);
  return { stands, orientation: times(about(UP, angleAbout(UP, across, LEFT)), upright) };
}

function nearestAxis(direction: vec3, within: number): vec3 {
  const [x, y, z] = Array.from(withLength(direction), Math.round);
  const axis = vector(x, y, z);
  return vec3.length(axis) === 1 && vec3.angle(axis, direction) < within ? axis : direction;
}

/** Hangs each loose part of the body from the part before it, and each IK target from its hand or foot. */
function bodyParents(figure: Omit<TPose, 'from'>): number[] {
  const { pose, roles } = figure;
  const parents = [...pose.parents];
  const hips = indexOf(roles, 'hips');
  const hang = (joint: number | undefined, parent: number, within = parent): void => {
    if (joint !== undefined && !isWithin(parents, joint, within) && !isWithin(parents, parent, joint))
      parents[joint] = parent;
  };
  const chest = (roles.upperChest ?? roles.chest ?? roles.spine)?.index ?? hips;
  for (const role of ['spine', 'chest', 'upperChest'] as const) hang(jointOf(roles, role), hips);
  for (const role of ['neck', 'head'] as const) hang(jointOf(roles, role), chest, hips);
  const ends: number[] = [];
  for (const side of LIMB_SIDES) {
    hang(jointOf(roles, `${side}Shoulder`), chest, hips);
    for (const kind of ['leg', 'arm'] as const) {
      const [upper, lower, end] = LIMB_BONES[kind].map((bone): Role => `${side}${bone}`);
      hang(jointOf(roles, upper), kind === 'leg' ? hips : chest, hips);
      hang(jointOf(roles, lower), indexOf(roles, upper));
      hang(jointOf(roles, end), indexOf(roles, lower));
      ends.push(jointOf(roles, end) ?? -1);
    }
    hang(jointOf(roles, `${side}Toes`), indexOf(roles, `${side}Foot`));
  }

  const inBody = new Set(entriesOf(roles).flatMap(([, { index }]) => ancestorsOf(pose.skeleton, index)));
  const near = COINCIDENT * legLengthOf((role) => placeOf(figure, role));
  const underHips = new Set(pose.below(hips));
  pose.origins.forEach((origin, joint) => {
    const end = ends.find((each) => each >= 0 && vec3.distance(pose.origins[each], origin) < near);
    if (end !== undefined && !inBody.has(joint) && !underHips.has(joint)) hang(joint, end);
  });
  return parents;
}

function aim({ pose }: TPose, joint: number | undefined, bone: vec3 | undefined, to: ReadonlyVec3): void {
  if (joint !== undefined && bone) pose.turn(joint, swing(bone, to));
}

const outwards = (side: LimbSide): vec3 => vector(side === 'left' ? 1 : -1, 0, 0);

function straightenLimb(figure: TPose, side: LimbSide, kind: LimbKind): void {
  const [upper, lower, end] = LIMB_BONES[kind].map((bone): Role => `${side}${bone}`);
  const direction = kind === 'leg' ? DOWN : outwards(side);
  const top = indexOf(figure.roles, upper);
  aim(figure, top, boneOf(figure, upper, lower), direction);
  const bent = boneOf(figure, lower, end);
  if (vec3.angle(bent, direction) > CLEAR_BEND[kind]) {
    const roll = angleAbout(direction, bent, vector(0, 0, kind === 'leg' ? -1 : 1));
    // A modelled limb that bends backwards is drawn so, and is not rolled over.
    if (figure.from === 'mean' || Math.abs(roll) < Math.PI / 2) figure.pose.turn(top, about(direction, roll));
  }
  aim(figure, indexOf(figure.roles, lower), boneOf(figure, lower, end), direction);
}

function straightenHand(figure: TPose, side: LimbSide): void {
  const { pose, roles } = figure;
  const hand = jointOf(roles, `${side}Hand`);
  if (hand === undefined) return;
  const out = outwards(side);
  const knuckles = (['Index', 'Middle', 'Ring', 'Little'] as const)
    .map((finger): Role => `${side}${finger}Proximal`)
    .filter((role) => roles[role]);
  if (knuckles.length > 1) {
    aim(figure, hand, vector(...centreOf(knuckles.map((role) => boneOf(figure, `${side}Hand`, role)))), out);
    const across = boneOf(figure, knuckles[knuckles.length - 1], knuckles[0]);
    pose.turn(hand, about(out, angleAbout(out, across, FORWARD)));
  } else if (figure.from === 'mean') aim(figure, hand, pose.ownBone(hand), out);

  for (const [finger, bones] of Object.entries(FINGER_BONES)) {
    const joints = bones.flatMap((bone) => jointOf(roles, `${side}${bone}`) ?? []);
    const direction = finger === 'thumb' ? vector(out[0], 0, 1) : out;
    joints.forEach((joint, at) => {
      const next = pose.origins[joints[at + 1]];
      aim(figure, joint, next ? minus(next, pose.origins[joint]) : pose.ownBone(joint), direction);
    });
  }
}

/** From the ankle to the ball of the foot or, without toes, to its end. */
export function instepOf(figure: TPose, side: LimbSide): vec3 | undefined {
  const foot = jointOf(figure.roles, `${side}Foot`);
  if (foot === undefined) return undefined;
  return figure.roles[`${side}Toes`]
    ? boneOf(figure, `${side}Foot`, `${side}Toes`)
    : figure.pose.ownBone(foot);
}

/** A foot that stands flat stays so. */
function straightenLeg(figure: TPose, side: LimbSide): void {
  const { pose, roles, from } = figure;
  const foot = jointOf(roles, `${side}Foot`);
  const before = Float64Array.from(pose.rotations[indexOf(roles, `${side}Foot`)]);
  const spread = vec3.angle(boneOf(figure, `${side}UpperLeg`, `${side}Foot`), DOWN);
  straightenLimb(figure, side, 'leg');
  if (foot === undefined) return;
  if (from === 'mean') aim(figure, foot, instepOf(figure, side), INSTEP);
  else if (pose.skeleton.isRig || spread < SPREAD)
    pose.turn(foot, times(before, inverse(pose.rotations[foot])));
}

/** A mean pose has the clip's stoop, which must show as motion. Its neck and head are carried as they usually are. */
function straightenBack(figure: TPose): void {
  const { pose, roles } = figure;
  const top = jointOf(roles, 'neck') ?? jointOf(roles, 'head');
  if (top === undefined) return;
  const carriage = Float64Array.from(pose.rotations[top]);
  const shortest = COINCIDENT * legLengthOf((role) => placeOf(figure, role));
  trunkOf(pose.parents, roles).spine.forEach((joint, at, spine) => {
    const bone = minus(pose.origins[spine[at + 1] ?? top], pose.origins[joint]);
    if (vec3.length(bone) > shortest) aim(figure, joint, bone, UP);
  });
  pose.turn(top, times(carriage, inverse(pose.rotations[top])));
}

/** The figure as it stands, facing +Z, with no limb straightened. `roles` are a whole humanoid's, or a lower body's. */
export function standingPose(placed: PlacedSkeleton, roles: Roles): TPose {
  const { skeleton } = placed.clip;
  const rest = restPose(placed);
  const stands = (pose: StillPose | undefined): StillPose | undefined =>
    pose && assessPose(skeleton, pose, roles).stands ? pose : undefined;
  const standing = stands(rest) ?? stands(bindPose(placed.clip, rest));
  const base = standing ?? meanPose(placed.clip, rest, ancestorsOf(skeleton, indexOf(roles, 'hips')));
  const { orientation } = assessPose(skeleton, base, roles);
  const parents = bodyParents({ pose: new ReferencePose(skeleton, base, orientation), roles });
  const from = base === rest ? 'rest' : standing ? 'bind' : 'mean';
  return { pose: new ReferencePose(skeleton, base, orientation, parents), roles, from };
}

/** The trunk, the collarbones and the head keep the shape in which the figure stands. */
export function tPoseOf(placed: PlacedSkeleton, roles: Roles): TPose {
  const figure = standingPose(placed, roles);
  if (figure.from === 'mean') straightenBack(figure);
  for (const side of LIMB_SIDES) {
    straightenLeg(figure, side);
    if (roles[`${side}UpperArm`]) straightenLimb(figure, side, 'arm');
    straightenHand(figure, side);
  }
  return figure;
}

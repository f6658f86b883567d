/** A 1.75 m figure in a T-pose, palms down. Metres; X is to its left, Y up and Z ahead. */
import type { Vec3 } from '../../src/core/model/skeleton';
import type { Placement } from './geometry';

export interface BodyJoint {
  readonly name: string;
  readonly parent?: string;
  readonly offset: Vec3;
  /** The far end of a joint that has no child. */
  readonly tip?: Vec3;
}

/** Every joint in the world, by name. */
export type BodyPose = Readonly<Record<string, Placement>>;

export interface BodySide {
  readonly name: 'Left' | 'Right';
  /** Of X. */
  readonly sign: 1 | -1;
}

export const LEFT: BodySide = { name: 'Left', sign: 1 };
export const RIGHT: BodySide = { name: 'Right', sign: -1 };
export const SIDES = [LEFT, RIGHT];

export const HEIGHT = 1.75;
export const MASS_KG = 70;
export const GRAVITY = 9.81;
export const THIGH = 0.43;
export const SHANK = 0.425;

/** From the ankle: the joint at the ball of the foot, and where the heel meets the floor. */
export const BALL: Vec3 = [0, -0.05, 0.135];
export const HEEL: Vec3 = [0, -0.07, -0.055];
/** From the ball: the floor beneath it, and where the toes leave the floor. */
export const BALL_SOLE: Vec3 = [0, -0.02, 0];
export const TOE_SOLE: Vec3 = [0, -0.02, 0.07];

export const hipOffset = ({ sign }: BodySide): Vec3 => [sign * 0.088, -0.055, 0];

function arm({ name, sign }: BodySide): BodyJoint[] {
  return [
    { name: `${name}Shoulder`, parent: 'Spine2', offset: [0, 0.15, -0.005] },
    { name: `${name}Arm`, parent: `${name}Shoulder`, offset: [sign * 0.18, -0.04, 0] },
    { name: `${name}ForeArm`, parent: `${name}Arm`, offset: [sign * 0.295, 0, 0] },
    { name: `${name}Hand`, parent: `${name}ForeArm`, offset: [sign * 0.255, 0, 0], tip: [sign * 0.16, 0, 0] },
  ];
}

function leg(side: BodySide): BodyJoint[] {
  const { name } = side;
  return [
    { name: `${name}UpLeg`, parent: 'Hips', offset: hipOffset(side) },
    { name: `${name}Leg`, parent: `${name}UpLeg`, offset: [0, -THIGH, 0] },
    { name: `${name}Foot`, parent: `${name}Leg`, offset: [0, -SHANK, 0] },
    { name: `${name}ToeBase`, parent: `${name}Foot`, offset: BALL, tip: [0, 0, TOE_SOLE[2]] },
  ];
}

/** Depth first, as a BVH lists them. */
export const BODY: readonly BodyJoint[] = [
  { name: 'Hips', offset: [0, 0, 0] },
  { name: 'Spine', parent: 'Hips', offset: [0, 0.09, -0.015] },
  { name: 'Spine1', parent: 'Spine', offset: [0, 0.125, 0.005] },
  { name: 'Spine2', parent: 'Spine1', offset: [0, 0.13, -0.005] },
  { name: 'Neck', parent: 'Spine2', offset: [0, 0.15, -0.005] },
  { name: 'Head', parent: 'Neck', offset: [0, 0.1, 0.02], tip: [0, 0.175, 0] },
  ...SIDES.flatMap(arm),
  ...SIDES.flatMap(leg),
];

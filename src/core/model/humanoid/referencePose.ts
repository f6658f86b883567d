// A pose that two figures can both take, and motion as each joint's turn from it. Both have Y up.
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { DEGREE } from '../angles';
import { angleBetween } from '../euler';
import { inverse, minus, noTurn, smoothStep, swing, times, turned, vector, withLength } from '../geometry';
import { createPose, type Pose, solvePose, tipPosition } from '../kinematics';
import type { Skeleton } from '../skeleton';
import type { StillPose } from '../stillPose';
import { type Landmark, LIMB_BONES, LIMB_SIDES, type Role } from './roles';
import type { Roles } from './wholeHumanoid';

export class ReferencePose {
  /** Per joint, in the file's unit. */
  readonly origins: readonly vec3[];
  readonly rotations: readonly quat[];
  private readonly children: number[][];

  /** `parents` are those that the joints move with: a foot that hangs from an IK rig's root has its shank. */
  constructor(
    readonly skeleton: Skeleton,
    readonly base: StillPose,
    /** From the axes of `base` to this pose's. */
    readonly orientation: ReadonlyQuat,
    readonly parents: readonly number[] = skeleton.joints.map(({ parent }) => parent),
  ) {
    this.origins = base.origins.map((origin) => turned(origin, orientation));
    this.rotations = base.rotations.map((rotation) => times(orientation, rotation));
    this.children = parents.map(() => []);
    parents.forEach((parent, joint) => this.children[parent]?.push(joint));
  }

  /** The joints and all that move with them, parents first. */
  below(...tops: number[]): number[] {
    for (const joint of tops) for (const child of this.children[joint]) tops.push(child);
    return tops;
  }

  place({ index, isTip }: Landmark): vec3 {
    const tip = isTip ? this.skeleton.joints[index].tips[0] : undefined;
    const offset = tip ? turned(vector(...tip), this.rotations[index]) : vector();
    return vec3.add(offset, offset, this.origins[index]);
  }

  /** From the joint to its one child, or else to its tip. Undefined if that shows no direction. */
  ownBone(joint: number): vec3 | undefined {
    const [child, other] = this.children[joint];
    const end = child === undefined ? this.place({ index: joint, isTip: true }) : this.origins[child];
    const bone = minus(end, this.origins[joint]);
    return other === undefined && vec3.length(bone) > 1e-9 ? bone : undefined;
  }

  /** Turns the joint about its origin, with all that moves with it. */
  turn(joint: number, by: ReadonlyQuat): void {
    const pivot = this.origins[joint];
    for (const each of this.below(joint)) {
      const origin = this.origins[each];
      vec3.add(origin, pivot, turned(minus(origin, pivot), by));
      times(by, this.rotations[each], this.rotations[each]);
    }
  }
}

/** Each role that is turned to follow the line between two others: the hips, and the long bones of the limbs. */
const AIMED: readonly (readonly Role[])[] = [
  ['hips', 'rightUpperLeg', 'leftUpperLeg'],
  ...LIMB_SIDES.flatMap((side) =>
    Object.values(LIMB_BONES).flatMap((bones) => {
      const [upper, lower, end] = bones.map((bone): Role => `${side}${bone}`);
      return [
        [upper, upper, lower],
        [lower, lower, end],
      ];
    }),
  ),
];

interface Line {
  readonly joint: number;
  readonly start: number;
  readonly end: Landmark;
  readonly direction: ReadonlyVec3;
}

interface Collarbone {
  readonly joint: number;
  readonly chest: number;
  readonly direction: ReadonlyVec3;
}

/** A collarbone's roll is kept up to the first angle, and none of it from the second, which no body reaches. */
const COLLAR_ROLL = [45 * DEGREE, 90 * DEGREE] as const;

const [posed, actual] = [vector(), vector()];
const correction = noTurn();

/** Solves frames. It takes the reference pose as that stands when it is made. */
export class TurnReader {
  /** Per joint: the turn in the world from the reference pose. */
  readonly turns: readonly quat[];
  readonly origins: readonly vec3[];
  readonly columnCount: number;
  private readonly pose: Pose;
  private readonly undoing: readonly quat[];
  private readonly lines: readonly Line[];
  private readonly collarbones: readonly Collarbone[];
  private readonly toYUp: quat;

  constructor(
    private readonly reference: ReferencePose,
    toYUp: ReadonlyQuat,
    roles: Roles = {},
  ) {
    this.toYUp = Float64Array.from(toYUp);
    this.columnCount = reference.skeleton.columnCount;
    this.pose = createPose(reference.skeleton);
    this.undoing = reference.rotations.map((rotation) => inverse(rotation));
    this.turns = this.undoing.map(noTurn);
    this.origins = this.pose.origins;
    this.lines = AIMED.flatMap((aimed) => {
      const [joint, start, end] = aimed.map((role) => roles[role]);
      if (!joint || !start || !end) return [];
      const direction = withLength(minus(reference.place(end), reference.place(start)));
      return [{ joint: joint.index, start: start.index, end, direction }];
    });
    this.collarbones = LIMB_SIDES.flatMap((side) => {
      const [collar, arm] = [roles[`${side}Shoulder`], roles[`${side}UpperArm`]];
      if (!collar || !arm || reference.parents[collar.index] < 0) return [];
      const direction = minus(reference.place(arm), reference.place(collar));
      return { joint: collar.index, chest: reference.parents[collar.index], direction };
    });
  }

  /** For the frame whose first value is `values[start]`. */
  solve(values: ArrayLike<number>, start: number): void {
    const { turns, origins, toYUp } = this;
    const pose = solvePose(this.reference.skeleton, values, start, this.pose);
    for (let joint = 0; joint < turns.length; joint++) {
      times(pose.rotations[joint], this.undoing[joint], turns[joint]);
      if (toYUp[3] === 1) continue;
      times(toYUp, turns[joint], turns[joint]);
      turned(origins[joint], toYUp, origins[joint]);
    }
    // Position channels and bones in between can take the next joint off the line that its rotation gives.
    for (const { joint, start, end, direction } of this.lines) {
      minus(this.place(end, actual), origins[start], actual);
      swing(turned(direction, turns[joint], posed), actual, correction);
      times(correction, turns[joint], turns[joint]);
    }
    // Converters roll a collarbone by any angle, which a stick figure does not show. It would wring a character's shoulder.
    for (const { joint, chest, direction } of this.collarbones) {
      swing(turned(direction, turns[chest], posed), turned(direction, turns[joint], actual), correction);
      const unrolled = times(correction, turns[chest], correction);
      const share = smoothStep(...COLLAR_ROLL, angleBetween(turns[joint], unrolled));
      if (share > 0) quat.slerp(turns[joint], turns[joint], unrolled, share);
    }
  }

  place({ index, isTip }: Landmark, out = vector()): vec3 {
    if (!isTip) return vec3.copy(out, this.origins[index]);
    const { skeleton } = this.reference;
    // The pose's origins have been turned, and its rotations have not.
    const offset = minus(tipPosition(skeleton, this.pose, index, 0, out), this.origins[index], out);
    return vec3.add(out, turned(offset, this.toYUp, out), this.origins[index]);
  }
}

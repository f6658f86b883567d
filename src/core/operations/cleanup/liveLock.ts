// The foot lock for motion that comes a frame at a time, and so cannot be looked ahead in. It works in the file's units and axes.
import { type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { clamp } from '../../model/arithmetic';
import type { MotionValues } from '../../model/clip';
import { about, angleAbout, minus, noTurn, turned, vector } from '../../model/geometry';
import { LIMB_SIDES } from '../../model/humanoid/roles';
import { legLengthOf, placeOf, type TPose } from '../../model/humanoid/tPose';
import { createPose, type Pose, solvePose } from '../../model/kinematics';
import type { Skeleton } from '../../model/skeleton';
import { MAX_HOLD, RELEASE_SECONDS } from '../retarget/footPlanting';
import { Leg } from './leg';

/** The point that a foot stands on, from 0 at its heel to 1 at its toe. Undefined in the air. */
export type Pivot = number | undefined;

export interface Ground {
  readonly up: ReadonlyVec3;
  /** Along `up`. Without it, the feet keep their heights, and are held for just as long as they are said to be down. */
  readonly floor?: number;
}

/** The share of a hold that is left after `RELEASE_SECONDS` in the air. */
const RELEASED = 0.01;
/** Radians by which a foot may be kept from turning with its leg. */
const MAX_TWIST = 0.3;
/** A held toe has not left the floor until it is this many leg lengths up, or has this share of the body's speed. */
const LIFT_OFF = { height: 0.035, following: 0.3 };
/** A slow toe clears the floor by no more than it travels in this time, so that it comes down as it stops. */
const CLEARANCE_SECONDS = 0.033;
/** Leg lengths a second at which a toe's clearance grows. A straight knee would pop to lift it at once. */
const RISING_SPEED = 0.25;
/** In leg lengths: how far from its least height a toe begins to be lifted, so that the knee shows no corner. */
const CORNER = 0.03;
/** In leg lengths: how far a standing foot may be held from its place in the pose. */
const MAX_STANDING_SHIFT = 0.09;
/** A step back to that place takes this long, and rises by this share of its length. */
const CLOSING = { seconds: 0.33, rise: 0.2 };

const [instep, goal] = [vector(), vector()];
const velocities = [vector(), vector(), vector()];

/** `value` if it is above `width`, zero if it is below minus that, and a parabola between. */
function softRamp(value: number, width: number): number {
  return value >= width ? value : Math.max(0, value + width) ** 2 / (4 * width);
}

class HeldFoot {
  pivot: Pivot;
  /** From the foot's place in the pose to where it is put, along the floor. */
  readonly shift = vector();
  /** The share of a closing step that is still to go. */
  closing = 0;
  private closingRise = 0;
  private readonly shiftVelocity = vector();
  /** About the vertical, from the foot's heading in the pose to the one that it is given: in radians, and as a turn. */
  private twist = 0;
  private readonly turn = noTurn();
  /** The least height of the toe. */
  private clearance = 0;
  /** As the last frame had them: the ankle, the toe and the hip; and the way from the ankle to the toe. */
  private lastPlaces?: readonly vec3[];
  private readonly lastInstep = vector();

  constructor(
    private readonly leg: Leg,
    private readonly legLength: number,
    private readonly ground: Ground,
  ) {}

  apply(frame: MotionValues, pose: Pose, given: Pivot, seconds: number, clearance: number): void {
    const { leg, legLength, shift, shiftVelocity } = this;
    const { up, floor = -Infinity } = this.ground;
    const kept = RELEASED ** (seconds / RELEASE_SECONDS);
    leg.read(pose);
    this.untwist(given, kept);
    const [heel, toe, hip] = this.velocitiesOver(seconds);
    const height = vec3.dot(leg.toe, up) - floor;
    const stays =
      height < LIFT_OFF.height * legLength && vec3.dot(toe, hip) < LIFT_OFF.following * vec3.dot(hip, hip);
    this.pivot = given ?? (this.pivot !== undefined && stays ? 1 : undefined);

    if (this.closing > 0) {
      const before = 1 - Math.cos(Math.PI * this.closing);
      this.closing = Math.max(0, this.closing - seconds / CLOSING.seconds);
      vec3.scale(shift, shift, (1 - Math.cos(Math.PI * this.closing)) / (before || 1));
      vec3.zero(shiftVelocity);
    } else if (this.pivot !== undefined) vec3.negate(shiftVelocity, vec3.lerp(heel, heel, toe, this.pivot));
    else {
      // A critically damped spring, which lets the foot go at the speed that it had.
      vec3.scale(shiftVelocity, shiftVelocity, kept ** 2);
      vec3.scaleAndAdd(shiftVelocity, shiftVelocity, shift, -((1 - kept) ** 2) / seconds);
    }
    vec3.scaleAndAdd(shift, shift, shiftVelocity, seconds);
    vec3.scale(shift, shift, Math.min(1, (MAX_HOLD * legLength) / (vec3.length(shift) || 1)));

    this.clearance = Math.min(
      clearance * legLength,
      this.clearance + RISING_SPEED * legLength * seconds,
      this.pivot === undefined ? CLEARANCE_SECONDS * vec3.length(vec3.add(toe, toe, shiftVelocity)) : 0,
    );
    const rise =
      softRamp(this.clearance - height, CORNER * legLength) +
      this.closingRise * Math.sin(Math.PI * this.closing) ** 2;
    leg.reach(frame, pose, vec3.scaleAndAdd(goal, vec3.add(goal, leg.bones.end, shift), up, rise), this.turn);
  }

  /** Begins a step to the foot's place in the pose. */
  close(): void {
    this.closing = 1;
    this.closingRise = CLOSING.rise * vec3.length(this.shift);
  }

  carry(from: ReadonlyVec3, rotation: ReadonlyQuat): void {
    const { shift, shiftVelocity, lastInstep, lastPlaces = [] } = this;
    for (const place of lastPlaces) minus(place, from, place);
    for (const each of [shift, shiftVelocity, lastInstep, ...lastPlaces]) turned(each, rotation, each);
  }

  /** Stops a flat foot from turning on the floor, and moves the leg's `toe` to suit. */
  private untwist(given: Pivot, kept: number): void {
    const { up } = this.ground;
    const { toe, bones } = this.leg;
    minus(toe, bones.end, instep);
    if (given === undefined || this.closing > 0) this.twist *= kept;
    else if (given < 1 && this.pivot !== undefined) this.twist -= angleAbout(up, this.lastInstep, instep);
    this.twist = clamp(this.twist, -MAX_TWIST, MAX_TWIST);
    vec3.copy(this.lastInstep, instep);
    vec3.add(toe, bones.end, turned(instep, about(up, this.twist, this.turn), instep));
  }

  /** Of the ankle, the toe and the hip along the floor, since the last call. */
  private velocitiesOver(seconds: number): readonly vec3[] {
    const { up } = this.ground;
    const { toe, bones } = this.leg;
    const places = [bones.end, toe, bones.root];
    const last = (this.lastPlaces ??= places.map((place) => vector(...place)));
    velocities.forEach((velocity, at) => {
      vec3.scale(velocity, minus(places[at], last[at], velocity), 1 / seconds);
      vec3.scaleAndAdd(velocity, velocity, up, -vec3.dot(velocity, up));
      vec3.copy(last[at], places[at]);
    });
    return velocities;
  }
}

export class LiveFootLock {
  private readonly skeleton: Skeleton;
  private readonly pose: Pose;
  private readonly feet: readonly HeldFoot[];
  private readonly legLength: number;

  /** The figure needs no roles but those of its legs. */
  constructor(figure: TPose, ground: Ground) {
    this.skeleton = figure.pose.skeleton;
    this.pose = createPose(this.skeleton);
    this.legLength = legLengthOf((role) => placeOf(figure, role));
    this.feet = LIMB_SIDES.map((side) => new HeldFoot(new Leg(figure, side), this.legLength, ground));
  }

  /** What each foot was held by in the last frame. One that steps in is not held. */
  get pivots(): Pivot[] {
    return this.feet.map(({ pivot, closing }) => (closing > 0 ? undefined : pivot));
  }

  /**
   * Bends the legs of a frame that comes `seconds` after the last, in place. `pivots` are for the left foot and the right.
   * A swinging toe is kept `clearance` leg lengths above the floor.
   */
  apply(frame: MotionValues, pivots: readonly Pivot[], seconds: number, clearance = 0): void {
    solvePose(this.skeleton, frame, 0, this.pose);
    this.feet.forEach((foot, side) => foot.apply(frame, this.pose, pivots[side], seconds, clearance));
  }

  /** For each frame of standing. A stop in mid-stride would leave the held feet far apart, so they step in, one at a time. */
  closeStance(): void {
    const [further] = this.feet.toSorted((a, b) => vec3.length(b.shift) - vec3.length(a.shift));
    const isWide = vec3.length(further.shift) > MAX_STANDING_SHIFT * this.legLength;
    if (isWide && this.feet.every(({ closing }) => closing === 0)) further.close();
  }

  /** Goes along with a figure that is put elsewhere: `from` is taken off each point, which is then turned. */
  carry(from: ReadonlyVec3, rotation: ReadonlyQuat): void {
    for (const foot of this.feet) foot.carry(from, rotation);
  }
}

/** Plans the feet on the floor, carries the pelvis as high as they allow, and bends the knees to fit. */
import { vec3 } from 'gl-matrix';
import type { Quat, Vec3 } from '../../src/core/model/skeleton';
import { BALL, BALL_SOLE, HEEL, hipOffset, SHANK, THIGH, TOE_SOLE, type BodySide } from './body';
import { noise, progress, softMax, spline, type Key } from './curves';
import { pathAt, pelvisAt, sideOfStep, type Gait } from './gait';
import { aboutX, aboutY, add, blend, compose, cross, DEGREE, fromAxes, normalize, pinned } from './geometry';
import { rotate, subtract, toWorld, type Placement } from './geometry';

/** Moments of the stance, in strides since the heel struck. */
export const FOOT_FLAT = 0.11;
export const HEEL_RISE = 0.27;
/** The pelvis passes over the ankle. */
export const OVER_ANKLE = 0.221;
const MID_STANCE = 0.27;
/** The ball of the foot lifts this long before the toes do. */
const TOE_ROLL = 0.08;

/** Knee flexion, in degrees. */
const KNEE_AT_STRIKE = 6;
const KNEE_AT_MID_STANCE = 11.5;
const STRAIGHTEST_KNEE = 5;

/** Metres between the swinging foot and the floor, at the least, half way through the swing. */
const CLEARANCE = 0.014;

/** Pitches are in degrees from the floor, positive with the toes down. */
export interface Foot {
  readonly ankle: Vec3;
  readonly heading: Quat;
  readonly pitch: number;
  readonly toePitch: number;
}

/** Where the heel of a step lands, and which way the foot points. */
export function footprint(gait: Gait, step: number): Placement {
  const { sign } = sideOfStep(step);
  const scatter = (kind: number): number => noise(gait.seed, kind, step);
  const path = pathAt(gait, step / 2 + OVER_ANKLE);
  // In a turn the feet run outside the path of the pelvis.
  const across = (sign * gait.stepWidth) / 2 - 0.8 * gait.bank + 0.006 * scatter(10);
  return {
    origin: toWorld(path, [across, 0, HEEL[2] + 0.005 * scatter(11)]),
    rotation: compose(path.rotation, aboutY(sign * gait.toeOut + scatter(12))),
  };
}

/** From hip to ankle, with the knee bent by so many degrees. */
function reach(knee: number): number {
  return Math.sqrt(THIGH ** 2 + SHANK ** 2 + 2 * THIGH * SHANK * Math.cos(knee * DEGREE));
}

function kneeFor(hip: Vec3, ankle: Vec3): number {
  const cosine = (vec3.squaredDistance(hip, ankle) - THIGH ** 2 - SHANK ** 2) / (2 * THIGH * SHANK);
  return Math.acos(Math.min(1, cosine)) / DEGREE;
}

/** How far the hip is above the ankle when the knee is bent so, their places over the floor being fixed. */
function dropFor(hip: Vec3, ankle: Vec3, knee: number): number {
  return Math.sqrt(reach(knee) ** 2 - (hip[0] - ankle[0]) ** 2 - (hip[2] - ankle[2]) ** 2);
}

/** The foot comes down about its heel, and lies flat. */
function landingFoot(gait: Gait, step: number, phase: number): Foot {
  const { origin, rotation: heading } = footprint(gait, step);
  const pitch = -20 * gait.vigour * (1 - progress(0, FOOT_FLAT, phase)) ** 2;
  const ankle = pinned(HEEL, origin, compose(heading, aboutX(pitch))).origin;
  return { ankle, heading, pitch, toePitch: pitch };
}

/** The pelvis is lowest as a heel strikes and highest in mid-stance; the standing knee sets both heights. */
export function carriedPelvis(gait: Gait, strides: number): Placement {
  const key = (step: number, phase: number, knee: number): Key => {
    const at = step / 2 + phase;
    const hip = toWorld(pelvisAt(gait, at, 0), hipOffset(sideOfStep(step)));
    const { ankle } = landingFoot(gait, step, phase);
    return [at, ankle[1] + dropFor(hip, ankle, knee) - hip[1], 0];
  };
  const step = Math.floor(strides * 2);
  const keys = [
    key(step, 0, KNEE_AT_STRIKE),
    key(step, MID_STANCE, KNEE_AT_MID_STANCE),
    key(step + 1, 0, KNEE_AT_STRIKE),
  ];
  return pelvisAt(gait, strides, spline(keys, strides));
}

function hipAt(gait: Gait, step: number, phase: number): Vec3 {
  return toWorld(carriedPelvis(gait, step / 2 + phase), hipOffset(sideOfStep(step)));
}

/** The heel rises about the ball of the foot, and at last the ball about the toes. */
function pushingFoot(gait: Gait, step: number, phase: number): Foot {
  const print = footprint(gait, step);
  const heading = print.rotation;
  const toePitch = 24 * progress(gait.stance - TOE_ROLL, gait.stance, phase) ** 2;
  const toeEnd = toWorld(print, [0, 0, BALL[2] + TOE_SOLE[2] - HEEL[2]]);
  const ball = pinned(TOE_SOLE, toeEnd, compose(heading, aboutX(toePitch))).origin;
  const ankleAt = (pitch: number): Vec3 => pinned(BALL, ball, compose(heading, aboutX(pitch))).origin;

  // Where the planned rise would leave the leg too short, the heel rises further.
  const hip = hipAt(gait, step, phase);
  let [tooLow, needed] = [-20, 70];
  while (needed - tooLow > 1e-7) {
    const middle = (tooLow + needed) / 2;
    if (kneeFor(hip, ankleAt(middle)) < STRAIGHTEST_KNEE) tooLow = middle;
    else needed = middle;
  }
  const rise = progress(HEEL_RISE, gait.stance, phase);
  const pitch = softMax(58 * gait.vigour ** 0.7 * rise ** 2.9, needed, 7 * Math.sqrt(rise));
  return { ankle: ankleAt(pitch), heading, pitch, toePitch };
}

/** The ankle travels from toe-off to the next heel strike, at the height that the knee's flexion gives it. */
function swingingFoot(gait: Gait, step: number, phase: number): Foot {
  const swing = 1 - gait.stance;
  const s = progress(gait.stance, 1, phase);
  const instant = 1e-3;
  const [before, off] = [gait.stance - instant * swing, gait.stance].map((at) => {
    const foot = pushingFoot(gait, step, at);
    return { ...foot, knee: kneeFor(hipAt(gait, step, at), foot.ankle) };
  });
  const [strike, after] = [0, instant * swing].map((at) => landingFoot(gait, step + 2, at));
  const leaving = (of: (foot: typeof off) => number): Key => [0, of(off), (of(off) - of(before)) / instant];
  const travel = (axis: number): number => {
    const landing: Key = [1, strike.ankle[axis], (after.ankle[axis] - strike.ankle[axis]) / instant];
    return spline([leaving(({ ankle }) => ankle[axis]), landing], s);
  };

  const deepest = 62 * gait.vigour ** 0.3;
  // prettier-ignore
  const knee = spline([
    leaving((foot) => foot.knee), [0.27, deepest, 0], [0.62, 0.62 * deepest], [0.94, STRAIGHTEST_KNEE, 0],
    [1, KNEE_AT_STRIKE, 35],
  ], s);
  // prettier-ignore
  const pitch = spline([
    leaving((foot) => foot.pitch), [0.13, off.pitch + 11, 0], [0.55, 19], [0.95, strike.pitch - 1.5, 0],
    [1, strike.pitch, 60],
  ], s);
  // prettier-ignore
  const toePitch = pitch + spline([leaving((foot) => foot.toePitch - foot.pitch), [0.3, -10], [1, 0]], s);
  const heading = blend(off.heading, strike.heading, s * s * (3 - 2 * s));

  const hip = hipAt(gait, step, phase);
  const [x, z] = [travel(0), travel(2)];
  const ballHeight = rotate(aboutX(pitch), BALL)[1];
  const lowest = Math.min(
    rotate(aboutX(pitch), HEEL)[1],
    ...[BALL_SOLE, TOE_SOLE].map((point) => ballHeight + rotate(aboutX(toePitch), point)[1]),
  );
  const margin = CLEARANCE * Math.sin(Math.PI * s);
  const height = softMax(hip[1] - dropFor(hip, [x, 0, z], knee), margin - lowest, margin);
  return { ankle: [x, height, z], heading, pitch, toePitch };
}

/** The step that a side's foot is in, and the strides since its heel struck. */
function stepAt(side: BodySide, strides: number): [step: number, phase: number] {
  const lag = side.sign === 1 ? 0 : 1;
  const step = 2 * Math.floor(strides - lag / 2) + lag;
  return [step, strides - step / 2];
}

export function footAt(gait: Gait, side: BodySide, strides: number): Foot {
  const [step, phase] = stepAt(side, strides);
  const plan = phase < HEEL_RISE ? landingFoot : phase < gait.stance ? pushingFoot : swingingFoot;
  return plan(gait, step, phase);
}

export function legRotations(gait: Gait, side: BodySide, strides: number): Record<string, Quat> {
  const hip = hipAt(gait, ...stepAt(side, strides));
  return legBetween(side, hip, footAt(gait, side, strides), pathAt(gait, strides).rotation);
}

/** The world rotations of a leg's joints, by name. */
export function legBetween(side: BodySide, hip: Vec3, foot: Foot, course: Quat): Record<string, Quat> {
  const { ankle, heading, pitch, toePitch } = foot;
  // The knee is a hinge, which points between where the foot does and where the walk goes.
  const up = normalize(subtract(hip, ankle));
  const ahead = add(rotate(heading, [0, 0, 1]), rotate(course, [0, 0, 1]));
  const knee = kneeFor(hip, ankle) * DEGREE;
  const thighAhead = Math.atan2(SHANK * Math.sin(knee), THIGH + SHANK * Math.cos(knee));
  const thigh = compose(fromAxes(normalize(cross(up, ahead)), up), aboutX(-thighAhead / DEGREE));
  return {
    [`${side.name}UpLeg`]: thigh,
    [`${side.name}Leg`]: compose(thigh, aboutX(knee / DEGREE)),
    [`${side.name}Foot`]: compose(heading, aboutX(pitch)),
    [`${side.name}ToeBase`]: compose(heading, aboutX(toePitch)),
  };
}

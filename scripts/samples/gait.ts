import type { Quat, Vec3 } from '../../src/core/model/skeleton';
import { GRAVITY, LEFT, RIGHT, type BodySide } from './body';
import { noise, wave } from './curves';
import { aboutX, aboutY, aboutZ, compose, DEGREE, toWorld, type Placement } from './geometry';

export interface WalkOptions {
  /** Metres a second, within `SPEED_RANGE`. */
  readonly speed?: number;
  /** Radians a second, up to `MAX_TURN_RATE` either way; positive turns left. */
  readonly turnRate?: number;
  /** A whole number. It picks a manner of walking, and the small differences between steps. */
  readonly seed?: number;
}

export const SPEED_RANGE = [0.6, 1.8] as const;
export const MAX_TURN_RATE = 0.7;

/**
 * The measures of one walk, in metres, seconds and degrees. Time along it is counted in strides: step `n`
 * lands at `n / 2`, and even steps are the left foot's.
 */
export interface Gait extends Required<WalkOptions> {
  readonly strideLength: number;
  readonly strideSeconds: number;
  /** The stride's length beside a usual one. Most swings grow with it. */
  readonly vigour: number;
  /** The part of a stride that a foot spends on the floor. */
  readonly stance: number;
  readonly stepWidth: number;
  readonly toeOut: number;
  readonly armSwing: number;
  readonly elbowBend: number;
  readonly stoop: number;
  /** The lean into a turn, as a slope; positive to the left. */
  readonly bank: number;
}

export function planGait({ speed = 1.25, turnRate = 0, seed = 1 }: WalkOptions): Gait {
  const [slowest, fastest] = SPEED_RANGE;
  if (!(speed >= slowest && speed <= fastest)) {
    throw new RangeError(`The speed is ${speed}; expected ${slowest} to ${fastest} m/s.`);
  }
  if (!(Math.abs(turnRate) <= MAX_TURN_RATE)) {
    throw new RangeError(`The turn rate is ${turnRate}; expected at most ${MAX_TURN_RATE} rad/s either way.`);
  }
  // People share a change of speed about evenly between longer steps and quicker ones.
  const vigour = Math.sqrt(speed / 1.25) * (1 + 0.03 * noise(seed, 0));
  const strideLength = 1.36 * vigour;
  return {
    speed,
    turnRate,
    seed,
    strideLength,
    strideSeconds: strideLength / speed,
    vigour,
    stance: 0.61 + 0.05 * (1.25 - speed),
    stepWidth: 0.12 + 0.02 * noise(seed, 1),
    toeOut: 6 + 3 * noise(seed, 2),
    armSwing: (14 + 3 * noise(seed, 3)) * vigour,
    elbowBend: (22 + 4 * noise(seed, 4)) * vigour,
    stoop: (3 + 1.5 * noise(seed, 5)) * vigour,
    bank: (speed * turnRate) / GRAVITY,
  };
}

export const sideOfStep = (step: number): BodySide => (step % 2 === 0 ? LEFT : RIGHT);

/** The point on the floor that the walk has reached, facing along its line or circle. */
export function pathAt({ turnRate, strideSeconds, strideLength }: Gait, strides: number): Placement {
  const half = (turnRate * strides * strideSeconds) / 2;
  const chord = strides * strideLength * (half === 0 ? 1 : Math.sin(half) / half);
  return {
    origin: [chord * Math.sin(half), 0, chord * Math.cos(half)],
    rotation: aboutY((2 * half) / DEGREE),
  };
}

/** The path's heading, leaning into the turn. */
export function postureAt(gait: Gait, strides: number): Quat {
  return compose(pathAt(gait, strides).rotation, aboutZ(-gait.bank / DEGREE));
}

/** The pelvis sways over the standing foot, turns with the leading leg and drops on the swinging side. */
export function pelvisAt(gait: Gait, strides: number, height: number): Placement {
  const { vigour } = gait;
  const sway = (0.02 / vigour) * wave(strides, 0.3);
  const surge = 0.011 * vigour * wave(strides, 0.17, 2);
  const turn = -5 * vigour * wave(strides, 0.02);
  const list = vigour * (3 * wave(strides, 0.16) + 0.7 * wave(strides, 0.14, 3));
  const tilt = 2 + 0.7 * wave(strides, 0.42, 2);
  const place: Vec3 = [sway, height, surge];
  return {
    origin: toWorld(pathAt(gait, strides), place),
    rotation: compose(postureAt(gait, strides), aboutY(turn), aboutZ(list), aboutX(tilt)),
  };
}

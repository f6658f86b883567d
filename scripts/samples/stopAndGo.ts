/** A straight walk between two stands. The first and the last step are the steady walk's at half size. */
import type { Vec3 } from '../../src/core/model/skeleton';
import { BODY, HEEL, hipOffset, SIDES, type BodyPose, type BodySide } from './body';
import { progress, softMax, wave } from './curves';
import { planGait, sideOfStep, type Gait } from './gait';
import { aboutY, add, blend, scale, subtract, toWorld } from './geometry';
import { footAt, legBetween, OVER_ANKLE, type Foot } from './legs';
import { assemble, poseAt } from './walk';

const STEP_COUNT = 10;
/** The pelvis gains its speed, and loses it, over twice this many strides. */
const EASING = 0.4;
/** Metres, with the knees a little bent. */
const STANDING_PELVIS = 0.977;

export interface StopAndGo {
  /** The figure leaves its first stand at 0 s. */
  poseAt(seconds: number): BodyPose;
  /** When it stands again. */
  readonly stopSeconds: number;
}

export function createStopAndGo(speed: number): StopAndGo {
  const gait = planGait({ speed });
  return {
    poseAt: (seconds) => easedPose(gait, seconds / gait.strideSeconds - EASING),
    stopSeconds: (STEP_COUNT / 2 + 2 * EASING) * gait.strideSeconds,
  };
}

/** `along` is in strides since the steady walk passed the first stand. */
function easedPose(gait: Gait, along: number): BodyPose {
  const end = STEP_COUNT / 2;
  const travelled = softMax(along, 0, EASING) - softMax(along - end, 0, EASING);
  const pace = progress(-EASING, EASING, along) - progress(-EASING, EASING, along - end);
  const effort = pace * pace * (3 - 2 * pace);

  // Half way between a pose and its opposite the arms hang. Nobody stands quite still: the
  // figure sways, and leans slowly forward.
  const sway = wave(along / 3, 0);
  const [left, right, walking] = [0, 0.5, along + OVER_ANKLE].map((strides) => poseAt(gait, strides));
  const rotations = Object.fromEntries(
    BODY.map(({ name }) => {
      const standing = blend(left[name].rotation, right[name].rotation, 0.5 + 0.03 * sway);
      return [name, blend(standing, walking[name].rotation, effort)];
    }),
  );
  const stand: Vec3 = [0.004 * sway, STANDING_PELVIS, 0.015 + 0.002 * along];
  const walk = subtract(walking.Hips.origin, [0, 0, (along + OVER_ANKLE) * gait.strideLength]);
  const place = add(scale(stand, 1 - effort), scale(walk, effort));
  const pelvis = { origin: add(place, [0, 0, travelled * gait.strideLength]), rotation: rotations.Hips };
  for (const side of SIDES) {
    const hip = toWorld(pelvis, hipOffset(side));
    Object.assign(rotations, legBetween(side, hip, steppingFoot(gait, side, along), aboutY(0)));
  }
  return assemble(pelvis, rotations);
}

/** Adds up the foot's moves so far, each from lying flat to lying flat again. */
function steppingFoot(gait: Gait, side: BodySide, along: number): Foot {
  let ankle: Vec3 = [(side.sign * gait.stepWidth) / 2, -HEEL[1], 0];
  let [pitch, toePitch] = [0, 0];
  for (let step = -1; step < STEP_COUNT && step / 2 < along; step++) {
    if (sideOfStep(step) !== side) continue;
    const size = step === -1 || step === STEP_COUNT - 1 ? 0.5 : 1;
    const [from, to] = [step / 2, Math.min(along, step / 2 + 1)].map((at) => footAt(gait, side, at + OVER_ANKLE));
    const [x, y, z] = subtract(to.ankle, from.ankle);
    // A heel at half the pitch is more than half as high.
    ankle = add(ankle, [size * x, size ** 0.6 * y, size * z]);
    [pitch, toePitch] = [size * to.pitch, size * to.toePitch];
  }
  return { ankle, heading: aboutY(side.sign * gait.toeOut), pitch, toePitch };
}

/** Two motions on the spot. Each ends as it begins, so that it loops. */
import type { Quat, Vec3 } from '../../../src/core/model/skeleton';
import { type BodyPose, type BodySide, GRAVITY, HEEL, hipOffset, RIGHT, SIDES } from '../body';
import { type Key, spline, wave } from '../curves';
import { aboutX, aboutY, aboutZ, blend, compose, type Placement, toWorld } from '../geometry';
import { legBetween } from '../legs';
import { assemble } from '../walk';

/** Metres, with the knees a little bent. */
const STANDING_PELVIS = 0.974;

interface Arm {
  /** Degrees: down from level, then forwards; the elbow's bend, and the roll of the upper arm. */
  readonly drop: number;
  readonly ahead: number;
  readonly elbow: number;
  readonly roll: number;
}

const HANGING: Arm = { drop: 80, ahead: 0, elbow: 14, roll: 10 };

function armRotations({ name, sign }: BodySide, chest: Quat, { drop, ahead, elbow, roll }: Arm, palm = 0): Record<string, Quat> {
  const arm = compose(chest, aboutZ(-sign * drop), aboutY(-sign * ahead), aboutX(roll));
  const foreArm = compose(arm, aboutY(-sign * elbow), aboutX(palm / 2));
  return {
    [`${name}Shoulder`]: chest,
    [`${name}Arm`]: arm,
    [`${name}ForeArm`]: foreArm,
    [`${name}Hand`]: compose(foreArm, aboutX(palm / 2)),
  };
}

/** `rise` is how far the ankles are above where they stand. */
function poseOf(pelvis: Placement, chest: Quat, head: Quat, arms: Record<string, Quat>[], rise = 0, pitch = 0): BodyPose {
  const rotations = {
    Spine: blend(pelvis.rotation, chest, 0.4),
    Spine1: blend(pelvis.rotation, chest, 0.8),
    Spine2: chest,
    Neck: blend(chest, head, 0.5),
    Head: head,
  };
  const legs = SIDES.map((side) => {
    const ankle: Vec3 = [side.sign * 0.1, rise - HEEL[1], 0];
    const foot = { ankle, heading: aboutY(side.sign * 7), pitch, toePitch: pitch };
    return legBetween(side, toWorld(pelvis, hipOffset(side)), foot, aboutY(0));
  });
  return assemble(pelvis, Object.assign(rotations, ...arms, ...legs));
}

export const WAVE_SECONDS = 3;

export function wavePose(seconds: number): BodyPose {
  const raised = spline([[0.1, 0], [0.7, 1, 0], [2.2, 1, 0], [2.9, 0]], seconds);
  const toward = (rest: number, waving: number): number => rest + (waving - rest) * raised;
  const swing = wave(seconds * 2, 0.4);
  const pelvis: Placement = { origin: [0.02 * raised, STANDING_PELVIS - 0.002 * raised, 0.015], rotation: aboutZ(1.5 * raised) };
  const chest = compose(aboutZ(raised * (0.5 * swing - 3)), aboutY(-5 * raised));
  const waving = {
    drop: toward(HANGING.drop, 8 - 4 * swing),
    ahead: toward(HANGING.ahead, 18),
    elbow: toward(HANGING.elbow, 88 + 22 * swing),
    roll: toward(HANGING.roll, -80),
  };
  const arms = SIDES.map((side) => (side === RIGHT ? armRotations(side, chest, waving, 80 * raised) : armRotations(side, chest, HANGING)));
  return poseOf(pelvis, chest, aboutZ(5 * raised), arms);
}

export const JUMP_SECONDS = 2;
const [TAKE_OFF, LANDING] = [0.8, 1.24];
const TAKE_OFF_SPEED = (GRAVITY * (LANDING - TAKE_OFF)) / 2;

/** How far the pelvis is from its standing height. Between two equal heights the cubic is the parabola of free fall. */
const LIFT: Key[] = [[0.1, 0], [0.55, -0.25, 0], [TAKE_OFF, 0, TAKE_OFF_SPEED], [LANDING, 0, -TAKE_OFF_SPEED], [1.44, -0.2, 0], [1.9, 0]];

export function jumpPose(seconds: number): BodyPose {
  const lift = spline(LIFT, seconds);
  const [crouch, flight] = [Math.max(0, -lift), Math.max(0, lift)];
  const lean = spline([[0.1, 0], [0.52, 38, 0], [0.95, -3, 0], [1.47, 28, 0], [1.95, 0]], seconds);
  const ahead = spline([[0.1, 0], [0.5, -45, 0], [0.98, 75, 0], [1.45, 35], [1.95, 0]], seconds);
  const pelvis: Placement = { origin: [0, STANDING_PELVIS + lift, 0.015 - 0.5 * crouch], rotation: aboutX(0.7 * lean) };
  const chest = aboutX(lean);
  const arms = SIDES.map((side) => armRotations(side, chest, { ...HANGING, ahead, elbow: 14 + Math.abs(ahead) / 6 }));
  return poseOf(pelvis, chest, aboutX(lean / 4), arms, 1.3 * flight, 130 * flight);
}

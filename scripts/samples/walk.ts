import type { Quat } from '../../src/core/model/skeleton';
import { BODY, SIDES, type BodyPose, type BodySide } from './body';
import { noise, wave } from './curves';
import { planGait, postureAt, type Gait, type WalkOptions } from './gait';
import { aboutX, aboutY, aboutZ, blend, compose, toWorld, type Placement } from './geometry';
import { carriedPelvis, legRotations } from './legs';

/** A walk without end, which can be sampled at any rate. */
export interface Walk {
  readonly gait: Gait;
  poseAt(seconds: number): BodyPose;
  /** When a step's heel strikes, in seconds. Step 0 is the first of the left foot. */
  strikeTime(step: number): number;
}

/** The first frame is in full stride, just before the left heel lands. */
const START_STRIDES = -0.04;

export function createWalk(options: WalkOptions = {}): Walk {
  const gait = planGait(options);
  return {
    gait,
    poseAt: (seconds) => poseAt(gait, seconds / gait.strideSeconds + START_STRIDES),
    strikeTime: (step) => (step / 2 - START_STRIDES) * gait.strideSeconds,
  };
}

export function poseAt(gait: Gait, strides: number): BodyPose {
  const pelvis = carriedPelvis(gait, strides);
  const rotations = trunkRotations(gait, strides, pelvis.rotation);
  for (const side of SIDES) {
    Object.assign(rotations, armRotations(gait, side, strides, rotations.Spine2));
    Object.assign(rotations, legRotations(gait, side, strides));
  }
  return assemble(pelvis, rotations);
}

/** Places each joint, given its rotation in the world. */
export function assemble(pelvis: Placement, rotations: Record<string, Quat>): BodyPose {
  const pose: Record<string, Placement> = {};
  for (const { name, parent, offset } of BODY) {
    pose[name] = parent ? { origin: toWorld(pose[parent], offset), rotation: rotations[name] } : pelvis;
  }
  return pose;
}

/** A slow wander between -1 and 1, so that no two strides are quite alike. */
function drift({ seed }: Gait, kind: number, strides: number): number {
  return (wave(strides / 3.7, noise(seed, kind, 0)) + wave(strides / 2.3, noise(seed, kind, 1))) / 2;
}

/** The chest turns against the pelvis; the head stays level and looks into a turn. */
function trunkRotations(gait: Gait, strides: number, pelvis: Quat): Record<string, Quat> {
  const posture = postureAt(gait, strides);
  const chest = compose(
    posture,
    aboutY(4 * gait.vigour * wave(strides, 0.03) + 6 * gait.turnRate),
    aboutZ(-1.6 * gait.vigour * wave(strides, 0.17)),
    aboutX(gait.stoop + 0.8 * wave(strides, 0.05, 2)),
  );
  const head = compose(
    posture,
    aboutY(0.6 * wave(strides, 0.08) + 2 * drift(gait, 20, strides) + 20 * gait.turnRate),
    aboutX(2 + 0.6 * wave(strides, 0.25, 2) + drift(gait, 21, strides)),
  );
  return {
    Spine: blend(pelvis, chest, 0.5),
    Spine1: blend(pelvis, chest, 0.85),
    Spine2: chest,
    Neck: compose(blend(chest, head, 0.5), aboutX(4)),
    Head: head,
  };
}

/** An arm swings against its own side's leg, and the forearm and the hand each trail a little. */
function armRotations(gait: Gait, side: BodySide, strides: number, chest: Quat): Record<string, Quat> {
  const { name, sign } = side;
  const forward = (lag: number): number => -sign * wave(strides, lag);
  const swing = gait.armSwing * (1 + 0.12 * drift(gait, 23 + sign, strides));
  const ahead = (angle: number): Quat => aboutY(-sign * angle);
  const down = (angle: number): Quat => aboutZ(-sign * angle);

  const shoulder = compose(chest, down(2), ahead(2.5 * forward(0.02)));
  const arm = compose(chest, down(82.5), ahead(swing * forward(0.01) - 3), aboutX(10 + 4 * forward(0.04)));
  const foreArm = compose(arm, ahead(gait.elbowBend + 0.7 * swing * forward(0.06)));
  return {
    [`${name}Shoulder`]: shoulder,
    [`${name}Arm`]: arm,
    [`${name}ForeArm`]: foreArm,
    [`${name}Hand`]: compose(foreArm, down(8), ahead(4 * forward(0.14) - 2)),
  };
}

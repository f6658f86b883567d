import { quat, vec3 } from 'gl-matrix';
import { findContacts } from '../../analysis/gait/contacts';
import type { Leg } from '../../analysis/gait/legs';
import { gaitPhase } from '../../analysis/gait/phase';
import { nearestAngle } from '../../model/angles';
import { median } from '../../model/arithmetic';
import type { SkeletonClip } from '../../model/clip';
import { createPose, type Pose, solvePose, tipPosition } from '../../model/kinematics';
import type { Skeleton } from '../../model/skeleton';
import {
  type CharacterRig,
  FRAME_RATE,
  HEIGHT,
  layoutOf,
  ROTATIONS,
  TURN,
  uprightTurn,
  VELOCITY_FORWARD,
  VELOCITY_LEFT,
  writeRotation,
} from '../body';

/** One clip as the network sees it, at `FRAME_RATE`. */
export interface Take {
  /** The file that it comes from; its mirror image has the same. */
  readonly name: string;
  readonly isMirrored: boolean;
  readonly frameCount: number;
  /** frames × `FrameLayout.size`. */
  readonly frames: Float32Array;
  /** Per frame, in radians that never fall. */
  readonly phases: Float64Array;
  /** frames × 2: the speed ahead and the turn to the left that the figure is heading for, a second at a time. */
  readonly controls: Float32Array;
}

/** The hips swing with each step; the facing is what remains when that is smoothed away. */
const FACING_SECONDS = 0.2;
/** A control is the mean over about a stride, mostly still to come, as a player's input leads the body. */
const CONTROL_SECONDS = { before: 0.3, after: 0.7 };

/** Metres from the floor to a planted toe joint. */
const TOE_HEIGHT = 0.02;

function toePosition(skeleton: Skeleton, pose: Pose, { ankle, toe }: Leg, out: vec3): vec3 {
  if (toe === undefined && skeleton.joints[ankle].tips.length > 0)
    return tipPosition(skeleton, pose, ankle, 0, out);
  return vec3.copy(out, pose.origins[toe ?? ankle]);
}

/** A Gaussian mean. It narrows towards the ends, where a lopsided one would flatten a steady turn. */
function smoothed(values: Float64Array, deviationFrames: number): Float64Array {
  return values.map((_, frame) => {
    const reach = Math.min(Math.ceil(3 * deviationFrames), frame, values.length - 1 - frame);
    let [sum, total] = [0, 0];
    for (let step = -reach; step <= reach; step++) {
      const weight = Math.exp(-0.5 * (step / deviationFrames) ** 2);
      sum += weight * values[frame + step];
      total += weight;
    }
    return sum / total;
  });
}

/** The mean of one entry of the frames, around each of them. */
export function aroundEachFrame(frames: Float32Array, size: number, entry: number): Float32Array {
  const frameCount = frames.length / size;
  return new Float32Array(frameCount).map((_, frame) => {
    const start = Math.max(0, frame - Math.round(CONTROL_SECONDS.before * FRAME_RATE));
    const end = Math.min(frameCount, frame + 1 + Math.round(CONTROL_SECONDS.after * FRAME_RATE));
    let sum = 0;
    for (let other = start; other < end; other++) sum += frames[other * size + entry];
    return sum / (end - start);
  });
}

/** `clip` is on the body's skeleton, at `FRAME_RATE`, with two frames or more. `floor` is the clip's own. */
export function takeOf(
  name: string,
  { skeleton, values, frameCount }: SkeletonClip,
  floor: number,
  body: CharacterRig,
): Take {
  const { movingJoints, legs, unit } = body;
  const { contacts, phaseStep, size } = layoutOf(body);
  const upright = uprightTurn(body);
  const frames = new Float32Array(frameCount * size);
  const track = (): Float32Array => new Float32Array(frameCount * 3);
  const path = new Float64Array(frameCount * 3);
  const feet = legs.map(() => ({ heel: track(), toe: track() }));
  const hipYaws = new Float64Array(frameCount);
  const rootRotations: quat[] = [];
  const pose = createPose(skeleton);
  const point: vec3 = [0, 0, 0];
  const turn = quat.create();
  const place = (position: vec3): vec3 => {
    vec3.transformQuat(point, position, upright)[1] -= floor;
    return vec3.scale(point, point, unit.metres);
  };

  for (let frame = 0; frame < frameCount; frame++) {
    const { origins, rotations } = solvePose(skeleton, values, frame * skeleton.columnCount, pose);
    path.set(place(origins[movingJoints[0]]), frame * 3);
    legs.forEach((leg, side) => {
      feet[side].heel.set(place(origins[leg.ankle]), frame * 3);
      feet[side].toe.set(place(toePosition(skeleton, pose, leg, point)), frame * 3);
    });
    const [x, , z] = place(vec3.subtract(point, origins[legs[0].hip], origins[legs[1].hip]));
    hipYaws[frame] = nearestAngle(Math.atan2(-z, x), hipYaws[frame - 1] ?? 0);
    rootRotations.push(quat.multiply(quat.create(), upright, rotations[movingJoints[0]]));
    for (let slot = 1; slot < movingJoints.length; slot++) {
      const joint = movingJoints[slot];
      quat.multiply(turn, quat.conjugate(turn, rotations[skeleton.joints[joint].parent]), rotations[joint]);
      writeRotation(turn, frames, frame * size + ROTATIONS + 6 * slot);
    }
  }

  const yaws = smoothed(hipYaws, FACING_SECONDS * FRAME_RATE);
  const down = findContacts(feet, FRAME_RATE);
  // Takes of one session stand on floors that differ by centimetres, which the network would take for a crouch.
  const toeHeights = feet.flatMap(({ toe }, side) =>
    Array.from(down[side].toe).flatMap((isDown, frame) => (isDown ? [toe[frame * 3 + 1]] : [])),
  );
  const rise = toeHeights.length > 0 ? median(toeHeights) - TOE_HEIGHT : 0;
  const phases = gaitPhase(down[0].foot, down[1].foot, FRAME_RATE);
  for (let frame = 0; frame < frameCount; frame++) {
    const at = frame * size;
    // The first frame has none before it, and borrows the second's step.
    const to = Math.max(1, frame);
    const [x, z] = [0, 2].map((axis) => (path[to * 3 + axis] - path[to * 3 - 3 + axis]) * FRAME_RATE);
    const [sine, cosine] = [Math.sin(yaws[to]), Math.cos(yaws[to])];
    frames[at + VELOCITY_LEFT] = x * cosine - z * sine;
    frames[at + VELOCITY_FORWARD] = x * sine + z * cosine;
    frames[at + TURN] = (yaws[to] - yaws[to - 1]) * FRAME_RATE;
    frames[at + HEIGHT] = path[frame * 3 + 1] - rise;
    quat.multiply(turn, quat.setAxisAngle(turn, [0, 1, 0], -yaws[frame]), rootRotations[frame]);
    writeRotation(turn, frames, at + ROTATIONS);
    frames.set(
      down.flatMap(({ heel, toe }) => [heel[frame], toe[frame]]),
      at + contacts,
    );
    frames[at + phaseStep] = (phases[to] - phases[to - 1]) * FRAME_RATE;
  }
  const means = [VELOCITY_FORWARD, TURN].map((entry) => aroundEachFrame(frames, size, entry));
  const controls = new Float32Array(frameCount * 2).map((_, i) => means[i % 2][i >> 1]);
  return { name, isMirrored: false, frameCount, frames, phases, controls };
}

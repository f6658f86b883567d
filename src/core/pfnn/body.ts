import { mat3, quat, vec3 } from 'gl-matrix';
import type { Leg } from '../analysis/gait/legs';
import type { LengthUnit, UpAxis } from '../model/clipBase';
import type { Skeleton } from '../model/skeleton';
import { directionOf } from '../model/upAxis';

export const FRAME_RATE = 30;

/** The character that a dataset or a model is for. */
export interface CharacterRig {
  readonly skeleton: Skeleton;
  readonly unit: LengthUnit;
  readonly up: UpAxis;
  /** The floor's height along `up`, in the skeleton's units. */
  readonly floor: number;
  /** The joint that travels, and then those below it that turn: the joints whose rotations a frame holds. */
  readonly movingJoints: readonly number[];
  /** Left, right. */
  readonly legs: readonly [Leg, Leg];
  /** A frame of channel values, for those that the network does not set. */
  readonly heldValues: readonly number[];
}

/**
 * Where things are in a frame's vector. Lengths are metres, with Y up and the figure facing +Z, so +X is its
 * left. Velocity, turn and phase step lead from the frame before to this one, a second at a time.
 */
export const VELOCITY_LEFT = 0;
export const VELOCITY_FORWARD = 1;
export const TURN = 2;
export const HEIGHT = 3;
/** Six for each moving joint: the travelling one's in the facing frame, the others' in their parent's. */
export const ROTATIONS = 4;

export interface FrameLayout {
  /** The state ends here. Left heel, left toe, right heel and right toe follow: 1 on the floor, else 0. */
  readonly contacts: number;
  readonly phaseStep: number;
  readonly size: number;
}

export function layoutOf({ movingJoints }: Pick<CharacterRig, 'movingJoints'>): FrameLayout {
  const contacts = ROTATIONS + 6 * movingJoints.length;
  return { contacts, phaseStep: contacts + 4, size: contacts + 5 };
}

/** From the file's axes to Y up. */
export function uprightTurn({ up }: Pick<CharacterRig, 'up'>): quat {
  return quat.rotationTo([0, 0, 0, 1], directionOf(up), [0, 1, 0]);
}

const matrix = new Float64Array(9);
const [first, second, third] = [0, 3, 6].map((start) => matrix.subarray(start, start + 3));

/** The rotation matrix's first two columns. */
export function writeRotation(rotation: quat, frame: Float32Array, at: number): void {
  mat3.fromQuat(matrix, rotation);
  for (let i = 0; i < 6; i++) frame[at + i] = matrix[i];
}

/** The nearest rotation, by Gram-Schmidt: a network's columns are never quite square. */
export function readRotation(frame: Float32Array, at: number, out: quat): quat {
  for (let i = 0; i < 6; i++) matrix[i] = frame[at + i];
  vec3.normalize(first, first);
  vec3.normalize(third, vec3.cross(third, first, second));
  vec3.cross(second, third, first);
  return quat.normalize(out, quat.fromMat3(out, matrix));
}

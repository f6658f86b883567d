import type { UpAxis } from '../../model/clipBase';
import type { Placement } from '../../model/placement';
import type { Vec3 } from '../../model/skeleton';
import { Matrix3, Matrix4, Quaternion, Vector3 } from './three';

/** Scene space is in metres with Y up and the floor at zero. Its grid runs along the file's axes. */
export interface SceneSpace {
  readonly fromFile: Matrix4;
  /** The turn in `fromFile`, for directions. */
  readonly rotation: Quaternion;
  /** Where the figure faces at the start, in radians about Y from +Z. */
  readonly heading: number;
}

export const SCENE_UP: Readonly<Vector3> = new Vector3(0, 1, 0);

export function motionSpace({ up, forward, floor, unit, rootView }: Placement): SceneSpace {
  const rotation = standUp(up.value);
  const heading = headingOf(forward, rotation);
  if (rootView?.turn) rotation.multiply(new Quaternion(...rootView.turn));
  return spaceOf(rotation, floor, unit.value.metres, heading);
}

/** The rest pose is turned to face the way that the motion does, so that one camera suits both. */
export function restSpace(placement: Placement): SceneSpace {
  const motion = motionSpace(placement);
  if (!placement.rest) return motion;
  const rotation = standUp(placement.rest.up);
  const yaw = motion.heading - headingOf(placement.rest.forward, rotation);
  rotation.premultiply(new Quaternion().setFromAxisAngle(SCENE_UP, yaw));
  return spaceOf(rotation, placement.rest.floor, placement.unit.value.metres, motion.heading);
}

/** For a clip that is measured in the axes of a reference, and so stands on that one's floor. */
export function borrowedSpace(reference: Placement, own: Placement, turn: readonly number[]): SceneSpace {
  const { rotation, heading } = motionSpace(reference);
  const matrix = new Matrix4().setFromMatrix3(new Matrix3().fromArray(turn));
  const { metres } = own.unit.value;
  const floor = (reference.floor * reference.unit.value.metres) / metres;
  return spaceOf(rotation.multiply(new Quaternion().setFromRotationMatrix(matrix)), floor, metres, heading);
}

export function shiftedSpace(space: SceneSpace, shift: Vector3): SceneSpace {
  return { ...space, fromFile: new Matrix4().makeTranslation(shift).multiply(space.fromFile) };
}

function standUp({ axis, sign }: UpAxis): Quaternion {
  return new Quaternion().setFromUnitVectors(new Vector3().setComponent(axis, sign), SCENE_UP);
}

function headingOf(forward: Vec3, rotation: Quaternion): number {
  const { x, z } = new Vector3(...forward).applyQuaternion(rotation);
  return Math.atan2(x, z);
}

function spaceOf(rotation: Quaternion, floor: number, metres: number, heading: number): SceneSpace {
  const shift = new Vector3(0, -floor * metres, 0);
  const fromFile = new Matrix4().compose(shift, rotation, new Vector3().setScalar(metres));
  return { fromFile, rotation, heading };
}

/** From one figure to the next when they stand side by side, in sizes of the largest. */
const LANE_SIZES = 0.62;

/** From a figure to the place that is so many lanes to its left. */
export function laneShift({ heading }: SceneSpace, lane: number, sizeMetres: number): Vector3 {
  return new Vector3(Math.cos(heading), 0, -Math.sin(heading)).multiplyScalar(lane * LANE_SIZES * sizeMetres);
}

/** Along the floor, from where a compared clip starts to where its reference does. */
export function shiftToStart(
  starts: Record<'reference' | 'own', readonly number[]>,
  reference: SceneSpace,
  own: SceneSpace,
): Vector3 {
  const start = new Vector3().fromArray(starts.own).applyMatrix4(own.fromFile);
  return new Vector3().fromArray(starts.reference).applyMatrix4(reference.fromFile).sub(start).setY(0);
}

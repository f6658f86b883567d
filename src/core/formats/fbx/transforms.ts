// A model's transform, as translation, rotation and scale:
// T · Roffset · Rpivot · Pre · R · Post⁻¹ · Rpivot⁻¹ · Soffset · Spivot · S · Spivot⁻¹
import { mat4, quat, vec3 } from 'gl-matrix';
import { AXES, type Vec3 } from '../../model/skeleton';
import type { Properties } from './document';
import { eulerRotation, type Lane, type Lanes, lanesOf, lengthOf, valueAt } from './layers';
import { MOVING_PROPERTIES } from './takes';

/** Each part has values for each frame in turn, or for one that stands for all. */
export interface Motion {
  readonly translation: Lane;
  readonly rotation: Lane;
  readonly scale: Lane;
}

/** A property's values, in a take or as stored. */
export type Sample = (property: string, stored: Vec3, order: number) => Lanes;

export const asStored: Sample = (_, stored) => lanesOf(stored);

const ZERO: Vec3 = [0, 0, 0];
const ONE: Vec3 = [1, 1, 1];

/** What never changes keeps all of its digits. */
export function createLane(frameCount: number, size: number): Lane {
  return new (frameCount > 1 ? Float32Array : Float64Array)(frameCount * size);
}

function isZero(lanes: readonly Lane[]): boolean {
  return lanes.every((lane) => lane.length === 1 && lane[0] === 0);
}

function interleaved(lanes: Lanes, frameCount = lengthOf(...lanes)): Lane {
  const all = createLane(frameCount, 3);
  lanes.forEach((lane, axis) => {
    for (let frame = 0; frame < frameCount; frame++) all[3 * frame + axis] = valueAt(lane, frame);
  });
  return all;
}

/** Pre · R · Post⁻¹. The outer two are always in XYZ order. */
function rotations(pre: Lanes, angles: Lanes, post: Lanes, order: number): Lane {
  const frameCount = lengthOf(...pre, ...angles, ...post);
  const all = createLane(frameCount, 4);
  const [before, turn, after] = [new Float64Array(4), new Float64Array(4), new Float64Array(4)];
  const outerCount = lengthOf(...pre, ...post);
  const [hasPre, hasPost] = [!isZero(pre), !isZero(post)];
  for (let frame = 0; frame < frameCount; frame++) {
    if (frame < outerCount) {
      eulerRotation(pre, frame, 0, before);
      quat.conjugate(after, eulerRotation(post, frame, 0, after));
    }
    eulerRotation(angles, frame, order, turn);
    if (hasPre) quat.multiply(turn, before, turn);
    if (hasPost) quat.multiply(turn, turn, after);
    for (let i = 0; i < 4; i++) all[4 * frame + i] = turn[i];
  }
  return all;
}

export function localMotion(properties: Properties, sample: Sample): Motion {
  const isActive =
    properties.number('RotationActive') !== 0 && !properties.number('RotationSpaceForLimitOnly');
  const order = isActive ? (properties.number('RotationOrder') ?? 0) : 0;
  const lanes = (name: string, fallback = ZERO): Lanes =>
    sample(name, properties.vector(name) ?? fallback, order);
  const [pre, post] = ['PreRotation', 'PostRotation'].map((name) => (isActive ? lanes(name) : lanesOf(ZERO)));
  const rotation = rotations(pre, lanes(MOVING_PROPERTIES.R), post, order);
  const [position, scale] = [lanes(MOVING_PROPERTIES.T), lanes(MOVING_PROPERTIES.S, ONE)];
  const pivots = ['RotationOffset', 'RotationPivot', 'ScalingOffset', 'ScalingPivot'].map((name) =>
    lanes(name),
  );
  if (isZero(pivots.flat()))
    return { translation: interleaved(position), rotation, scale: interleaved(scale) };

  const [turnOffset, turnPivot, scaleOffset, scalePivot] = pivots;
  const frameCount = Math.max(rotation.length / 4, lengthOf(...position, ...scale, ...pivots.flat()));
  const translation = interleaved(position, frameCount);
  const [arm, turn] = [new Float64Array(3), new Float64Array(4)];
  for (let frame = 0; frame < frameCount; frame++) {
    for (const axis of AXES) {
      const scaled = valueAt(scalePivot[axis], frame) * (1 - valueAt(scale[axis], frame));
      arm[axis] = scaled + valueAt(scaleOffset[axis], frame) - valueAt(turnPivot[axis], frame);
    }
    for (let i = 0; i < 4; i++) turn[i] = rotation[(4 * frame + i) % rotation.length];
    vec3.transformQuat(arm, arm, turn);
    for (const axis of AXES)
      translation[3 * frame + axis] +=
        valueAt(turnOffset[axis], frame) + valueAt(turnPivot[axis], frame) + arm[axis];
  }
  return { translation, rotation, scale: interleaved(scale) };
}

/** What moves a model's mesh, and not its children. */
export function geometricMatrix(properties: Properties): mat4 {
  const angles = lanesOf(properties.vector('GeometricRotation') ?? ZERO);
  return mat4.fromRotationTranslationScale(
    new Float64Array(16),
    eulerRotation(angles, 0, 0, new Float64Array(4)),
    properties.vector('GeometricTranslation') ?? ZERO,
    properties.vector('GeometricScaling') ?? ONE,
  );
}

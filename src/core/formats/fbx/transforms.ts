// A model's transform, as translation, rotation and scale:
// T · Roffset · Rpivot · Pre · R · Post⁻¹ · Rpivot⁻¹ · Soffset · Spivot · S · Spivot⁻¹
import { mat4, quat, vec3 } from 'gl-matrix';
import { AXES, type Vec3 } from '../../model/skeleton';
import type { Properties } from './document';
import {
  type AxisSamples,
  constantSamples,
  eulerRotation,
  frameCountOf,
  type Samples,
  valueAt,
} from './layers';
import { MOVING_PROPERTIES } from './takes';

/** Each part has values for each frame in turn, or for one that stands for all. */
export interface Motion {
  readonly translation: Samples;
  readonly rotation: Samples;
  readonly scale: Samples;
}

/** A property's values, in a take or as stored. */
export type PropertyReader = (property: string, stored: Vec3, order: number) => AxisSamples;

export const asStored: PropertyReader = (_, stored) => constantSamples(stored);

const ZERO: Vec3 = [0, 0, 0];
const ONE: Vec3 = [1, 1, 1];

/** A constant keeps double precision. */
export function createSamples(frameCount: number, size: number): Samples {
  return new (frameCount > 1 ? Float32Array : Float64Array)(frameCount * size);
}

function isZero(axes: readonly Samples[]): boolean {
  return axes.every((samples) => samples.length === 1 && samples[0] === 0);
}

function interleaved(axes: AxisSamples, frameCount = frameCountOf(...axes)): Samples {
  const all = createSamples(frameCount, 3);
  axes.forEach((samples, axis) => {
    for (let frame = 0; frame < frameCount; frame++) all[3 * frame + axis] = valueAt(samples, frame);
  });
  return all;
}

/** Pre · R · Post⁻¹. The outer two are always in XYZ order. */
function rotations(pre: AxisSamples, angles: AxisSamples, post: AxisSamples, order: number): Samples {
  const frameCount = frameCountOf(...pre, ...angles, ...post);
  const all = createSamples(frameCount, 4);
  const [before, turn, after] = [new Float64Array(4), new Float64Array(4), new Float64Array(4)];
  const outerCount = frameCountOf(...pre, ...post);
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

export function localMotion(properties: Properties, sample: PropertyReader): Motion {
  const isActive =
    properties.number('RotationActive') !== 0 && !properties.number('RotationSpaceForLimitOnly');
  const order = isActive ? (properties.number('RotationOrder') ?? 0) : 0;
  const sampled = (name: string, fallback = ZERO): AxisSamples =>
    sample(name, properties.vector(name) ?? fallback, order);
  const [pre, post] = ['PreRotation', 'PostRotation'].map((name) =>
    isActive ? sampled(name) : constantSamples(ZERO),
  );
  const rotation = rotations(pre, sampled(MOVING_PROPERTIES.R), post, order);
  const [position, scale] = [sampled(MOVING_PROPERTIES.T), sampled(MOVING_PROPERTIES.S, ONE)];
  const pivots = ['RotationOffset', 'RotationPivot', 'ScalingOffset', 'ScalingPivot'].map((name) =>
    sampled(name),
  );
  if (isZero(pivots.flat()))
    return { translation: interleaved(position), rotation, scale: interleaved(scale) };

  const [turnOffset, turnPivot, scaleOffset, scalePivot] = pivots;
  const frameCount = Math.max(rotation.length / 4, frameCountOf(...position, ...scale, ...pivots.flat()));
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
  const angles = constantSamples(properties.vector('GeometricRotation') ?? ZERO);
  return mat4.fromRotationTranslationScale(
    new Float64Array(16),
    eulerRotation(angles, 0, 0, new Float64Array(4)),
    properties.vector('GeometricTranslation') ?? ZERO,
    properties.vector('GeometricScaling') ?? ONE,
  );
}

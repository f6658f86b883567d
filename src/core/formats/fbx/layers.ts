// The value of a property at each frame of a take, through its layers.
import { quat } from 'gl-matrix';
import { clamp } from '../../model/arithmetic';
import { AXES, type Vec3 } from '../../model/skeleton';
import { requireSampleable } from '../scene/problems';
import { type Frames, sampleCurve } from './curves';
import type { FbxDocument, FbxObject } from './document';
import { readCurve } from './keys';
import type { Numbers } from './records';
import { curvesOf, type Layer, MOVING_PROPERTIES } from './takes';

/** A value for each frame, or one for all. */
export type Samples = Numbers;
export type AxisSamples = readonly [x: Samples, y: Samples, z: Samples];

const [ADDITIVE, BLENDING] = [0, 2];

/** The axes in the order in which they are applied, by `RotationOrder`. */
const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
] as const;

export function valueAt(samples: Samples, frame: number): number {
  return samples[samples.length > 1 ? frame : 0];
}

export function constantSamples([x, y, z]: Vec3): AxisSamples {
  return [Float64Array.of(x), Float64Array.of(y), Float64Array.of(z)];
}

/** 1 if none of them changes. */
export function frameCountOf(...axes: readonly Samples[]): number {
  return Math.max(...axes.map(({ length }) => length));
}

/** The rotation by Euler angles in degrees. */
export function eulerRotation(angles: AxisSamples, frame: number, order: number, out: quat): quat {
  const axes = ORDERS[order] ?? ORDERS[0];
  const i = axes[0];
  const j = axes[1];
  const k = axes[2];
  const a = valueAt(angles[i], frame) * (Math.PI / 360);
  const b = valueAt(angles[j], frame) * (Math.PI / 360);
  const c = valueAt(angles[k], frame) * (Math.PI / 360);
  const sinA = Math.sin(a);
  const cosA = Math.cos(a);
  const sinB = Math.sin(b);
  const cosB = Math.cos(b);
  const sinC = Math.sin(c);
  const cosC = Math.cos(c);
  const handedness = (i + 1) % 3 === j ? 1 : -1;
  out[i] = sinA * cosB * cosC - handedness * cosA * sinB * sinC;
  out[j] = cosA * sinB * cosC + handedness * sinA * cosB * sinC;
  out[k] = cosA * cosB * sinC - handedness * sinA * sinB * cosC;
  out[3] = cosA * cosB * cosC + handedness * sinA * sinB * sinC;
  return out;
}

/** The inverse of `eulerRotation`. */
function storeEuler(rotation: quat, frame: number, order: number, angles: AxisSamples): void {
  const [i, j, k] = ORDERS[order] ?? ORDERS[0];
  const handedness = (i + 1) % 3 === j ? 1 : -1;
  const [x, y, z, w] = [rotation[i], rotation[j], handedness * rotation[k], rotation[3]];
  const halfSum = Math.atan2(x + z, w - y);
  const halfDifference = Math.atan2(x - z, w + y);
  const degrees = 180 / Math.PI;
  angles[i][frame] = (halfSum + halfDifference) * degrees;
  angles[j][frame] = 90 - 2 * Math.atan2(Math.hypot(x + z, w - y), Math.hypot(x - z, w + y)) * degrees;
  angles[k][frame] = handedness * (halfSum - halfDifference) * degrees;
}

/** Exporters key every part of every bone, though most never change. */
function collapsedIfConstant(samples: Samples): Samples {
  for (let frame = 1; frame < samples.length; frame++) if (samples[frame] !== samples[0]) return samples;
  return samples.slice(0, 1);
}

/** A scale at a part of its weight. */
function power(scale: number, weight: number): number {
  return weight === 0 ? 1 : Math.sign(scale) * Math.abs(scale) ** weight;
}

export class Sampler {
  private valuesPerFrame = 0;

  constructor(
    private readonly document: FbxDocument,
    private readonly layers: readonly Layer[],
    readonly frames: Frames,
  ) {}

  /** Counts values that will be computed for every frame. Throws `Unreadable` if there are too many. */
  reserve(count: number): void {
    requireSampleable(this.frames.count, (this.valuesPerFrame += count));
  }

  isAnimated(model: FbxObject): boolean {
    return this.layers.some(({ animated }) => animated.get(model)?.has(MOVING_PROPERTIES.T));
  }

  /** Those of the first curve that moves a model. */
  keyTimes(model: FbxObject): Numbers | undefined {
    for (const { times } of curvesOf(this.document, this.layers, model)) return times;
    return undefined;
  }

  /** What one layer says of a property. `fallback` is for what it leaves open. */
  private inLayer(
    { animated }: Layer,
    object: FbxObject,
    property: string,
    fallback: AxisSamples,
  ): AxisSamples | undefined {
    const components = animated.get(object)?.get(property)?.();
    if (!components) return undefined;
    const [x, y, z] = AXES.map((axis) => {
      const { curve: record, value } = components.at(axis) ?? {};
      const curve = record && readCurve(this.document, record);
      if (!curve) return value === undefined ? fallback[axis] : Float64Array.of(value);
      if (curve.values.length === 1) return curve.values;
      // A small charge, so that the limit also bounds curves that turn out constant or that a higher layer hides.
      this.reserve(0.1);
      return collapsedIfConstant(sampleCurve(curve, this.frames));
    });
    return [x, y, z];
  }

  /** `order` is the node's rotation order. */
  sample(object: FbxObject, property: string, stored: Vec3, order = 0): AxisSamples {
    let result = constantSamples(stored);
    this.document.parsing.spend(16 * this.layers.length, object.record.offset);
    for (const layer of this.layers) {
      if (!layer.animated.get(object)?.has(property) || layer.properties.number('Mute')) continue;
      const mode = layer === this.layers[0] ? undefined : (layer.properties.number('BlendMode') ?? ADDITIVE);
      const neutral = constantSamples(property === MOVING_PROPERTIES.S ? [1, 1, 1] : [0, 0, 0]);
      const above = this.inLayer(layer, object, property, mode === ADDITIVE ? neutral : result) ?? result;
      const isMixed = mode === ADDITIVE || mode === BLENDING;
      result = isMixed ? this.mix(result, above, layer, property, order) : above;
    }
    return result;
  }

  private mix(
    below: AxisSamples,
    above: AxisSamples,
    layer: Layer,
    property: string,
    order: number,
  ): AxisSamples {
    const { object, properties } = layer;
    const stored = constantSamples([properties.number('Weight') ?? 100, 0, 0]);
    const [percents] = (object && this.inLayer(layer, object, 'Weight', stored)) ?? stored;
    const length = frameCountOf(percents, ...below, ...above);
    if (length > 1) this.reserve(1);
    const mixed: AxisSamples = [new Float64Array(length), new Float64Array(length), new Float64Array(length)];
    const isAdded = properties.number('BlendMode') !== BLENDING;
    const isComposed = property === MOVING_PROPERTIES.R && !properties.number('RotationAccumulationMode');
    const isMultiplied = property === MOVING_PROPERTIES.S && !properties.number('ScaleAccumulationMode');
    const [lower, upper] = [new Float64Array(4), new Float64Array(4)];
    for (let frame = 0; frame < length; frame++) {
      const weight = clamp(valueAt(percents, frame) / 100, 0, 1);
      if (isComposed) {
        eulerRotation(below, frame, order, lower);
        eulerRotation(above, frame, order, upper);
        if (isAdded) quat.multiply(upper, lower, upper);
        storeEuler(quat.slerp(lower, lower, upper, weight), frame, order, mixed);
        continue;
      }
      const kept = isAdded ? 1 : 1 - weight;
      for (const axis of AXES) {
        const a = valueAt(below[axis], frame);
        const b = valueAt(above[axis], frame);
        mixed[axis][frame] = isMultiplied ? power(a, kept) * power(b, weight) : a * kept + b * weight;
      }
    }
    return mixed;
  }
}

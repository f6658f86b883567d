import { AXES, type Vec3 } from './skeleton';

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function productOf(values: readonly number[]): number {
  return values.reduce((product, value) => product * value, 1);
}

/** 0 if there are none. */
export function mean(values: ArrayLike<number>): number {
  return sum(values) / (values.length || 1);
}

/** From a list that has x, y and z for each. */
export function vectorAt(values: ArrayLike<number>, index: number): Vec3 {
  return [values[index * 3], values[index * 3 + 1], values[index * 3 + 2]];
}

export function centreOf(points: readonly ArrayLike<number>[]): Vec3 {
  const [x, y, z] = AXES.map((axis) => mean(points.map((point) => point[axis])));
  return [x, y, z];
}

/** The value that `share` of the others lie below; 0 if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return new Float64Array(values).sort()[Math.round((values.length - 1) * share)] ?? 0;
}

/** Of an even count, the greater of the two in the middle; 0 if there are none. */
export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** Of the values that are not NaN; NaN if there are none. */
export function seenQuantile(values: ArrayLike<number>, share: number): number {
  // NaN sorts last.
  const sorted = new Float64Array(values).sort();
  const last = sorted.findLastIndex((value) => !Number.isNaN(value));
  return last < 0 ? NaN : sorted[Math.round(last * share)];
}

export function seenMedian(values: ArrayLike<number>): number {
  return seenQuantile(values, 0.5);
}

export function finiteOf(values: ArrayLike<number>): Float64Array {
  const finite = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (Number.isFinite(values[i])) finite[count++] = values[i];
  return finite.subarray(0, count);
}

/** The value at a place between samples, on the straight line between them. */
export function valueAt(values: ArrayLike<number>, place: number, width = 1, offset = 0): number {
  const before = Math.floor(place);
  const after = Math.min(Math.ceil(place), values.length / width - 1);
  const [from, to] = [values[before * width + offset], values[after * width + offset]];
  return from + (to - from) * (place - before);
}

/** If the limits cross, `min` wins. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** Rounded to significant digits. */
export function toDigits(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

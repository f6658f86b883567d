// Evaluates one animated number. Times are in ticks, and slopes are per second.
import { firstIndexWhere } from '../../model/firstIndexWhere';
import type { Numbers } from './records';

export const KEY_FLAGS = {
  constant: 0x2,
  linear: 0x4,
  cubic: 0x8,
  /** With `constant`: the next key's value holds. */
  next: 0x100,
  /** These are with `cubic`. Without `tcb` or `user`, a key's slopes are automatic. */
  tcb: 0x200,
  user: 0x400,
  flatBesideEqual: 0x1000,
  timeIndependent: 0x2000,
  noOvershoot: 0x4000,
} as const;

/** How a curve runs from a key to the next. */
export interface KeyStyle {
  readonly flags: number;
  /**
   * `user`: the slopes to the right of this key and to the left of the next. `tcb`: tension, continuity and bias.
   * Otherwise the slopes' places hold their biases, in percent.
   */
  readonly data: ArrayLike<number>;
  /** The lengths of the two handles, as shares of the gap. */
  readonly weights: readonly [right: number, nextLeft: number];
}

/** What lies beyond an end: Constant, Keep slope, Repeat, Mirror, or repeat and Accumulate. */
export interface Extrapolation {
  readonly mode: string;
  readonly repeats: number;
}

export interface Curve {
  /** At least one. */
  readonly times: Numbers;
  readonly values: Numbers;
  styleAt(key: number): KeyStyle;
  readonly before?: Extrapolation;
  readonly after?: Extrapolation;
}

export interface Frames {
  readonly count: number;
  readonly startTick: number;
  readonly ticksPerFrame: number;
  readonly ticksPerSecond: number;
}

export const THIRDS = [1 / 3, 1 / 3] as const;
/** Exporters round a frame's time, so a key this near to it is on it. */
const ON_KEY_SECONDS = 1e-5;
/** Values this near count as equal for `flatBesideEqual`. */
const EQUAL_VALUES = 0.05;

/** The slope of the line between two keys; undefined if one is lacking. */
function secant(
  { times, values }: Curve,
  from: number,
  to: number,
  ticksPerSecond: number,
): number | undefined {
  const ticks = times[to] - times[from];
  return ticks > 0 ? ((values[to] - values[from]) * ticksPerSecond) / ticks : undefined;
}

/** `side` is -1 for the left of the key, and 1 for its right. */
function slopeAt(curve: Curve, key: number, side: -1 | 1, ticksPerSecond: number): number {
  const { times, values } = curve;
  const { flags, data, weights } = curve.styleAt(key);
  const previous = curve.styleAt(Math.max(0, key - 1));
  const stored = side > 0 ? data[0] : previous.flags & KEY_FLAGS.tcb ? 0 : previous.data[1];
  if (!(flags & KEY_FLAGS.cubic) || (flags & (KEY_FLAGS.user | KEY_FLAGS.tcb)) === KEY_FLAGS.user)
    return stored;

  const left = secant(curve, key - 1, key, ticksPerSecond);
  const right = secant(curve, key, key + 1, ticksPerSecond);
  const isEnd = left === undefined || right === undefined;
  if (flags & KEY_FLAGS.tcb) {
    const [tension, continuity, bias] = [data[0], side * data[1], data[2]];
    const sum = (left ?? 0) * (1 + bias) * (1 + continuity) + (right ?? 0) * (1 - bias) * (1 - continuity);
    return ((1 - tension) * sum) / (isEnd ? 1 : 2);
  }
  const isEqual = (other: number): boolean => Math.abs(values[other] - values[key]) <= EQUAL_VALUES;
  if (flags & KEY_FLAGS.flatBesideEqual && (isEqual(key - 1) || isEqual(key + 1))) return 0;
  if (isEnd && flags & KEY_FLAGS.noOvershoot) return 0;

  let slope = secant(curve, key - 1, key + 1, ticksPerSecond) ?? left ?? right ?? 0;
  if (!(flags & KEY_FLAGS.timeIndependent)) {
    const bias = (side * stored) / 100;
    let pull = 0;
    if (!isEnd) {
      const place = (times[key] - times[key - 1]) / (times[key + 1] - times[key - 1]);
      slope = (slope + left + (right - left) * place) / 2;
      pull = (bias > 0 ? right : left) - slope;
    }
    // A bias draws the slope towards one secant. Beyond 500% it also steepens it by a fixed amount.
    const excess = Math.max(0, Math.abs(bias) - 5);
    slope += pull * Math.abs(bias) + 40 * excess ** 2 * Math.sign(Math.abs(pull) > 1e-5 ? pull : bias);
  }
  if (isEnd || !(flags & KEY_FLAGS.noOvershoot)) return slope;
  const sign = Math.sign(slope);
  const steepest = Math.min((sign * left) / previous.weights[1], (sign * right) / weights[0]);
  return steepest > 0 ? sign * Math.min(Math.abs(slope), steepest) : 0;
}

function bezier(a: number, b: number, c: number, d: number, u: number): number {
  const v = 1 - u;
  return v * v * (v * a + 3 * u * b) + u * u * (3 * v * c + u * d);
}

/** The curve from a key to the next, as a function of the share of that gap. */
function segmentAfter(curve: Curve, key: number, ticksPerSecond: number): (share: number) => number {
  const { flags, weights } = curve.styleAt(key);
  const [from, to] = [curve.values[key], curve.values[key + 1]];
  if (flags & KEY_FLAGS.constant) return () => (flags & KEY_FLAGS.next ? to : from);
  if (!(flags & KEY_FLAGS.cubic)) return (share) => from + (to - from) * share;
  const seconds = (curve.times[key + 1] - curve.times[key]) / ticksPerSecond;
  const first = from + weights[0] * seconds * slopeAt(curve, key, 1, ticksPerSecond);
  const second = to - weights[1] * seconds * slopeAt(curve, key + 1, -1, ticksPerSecond);
  if (weights === THIRDS) return (share) => bezier(from, first, second, to, share);
  return (share) => {
    // Time is a Bézier too, which rises throughout, so bisection finds the place along it.
    let u = 0.5;
    for (let step = 0.25; step > 1e-8; step /= 2)
      u += bezier(0, weights[0], 1 - weights[1], 1, u) < share ? step : -step;
    return bezier(from, first, second, to, u);
  };
}

/** A function from a tick to the curve's value. It is quickest when asked in order. */
function evaluator(curve: Curve, ticksPerSecond: number): (tick: number) => number {
  const { times, values } = curve;
  const last = times.length - 1;
  const tolerance = ON_KEY_SECONDS * ticksPerSecond;
  let key = 0;
  let segment: ((share: number) => number) | undefined;

  function within(tick: number): number {
    const reach = tick + tolerance;
    if (times[key] > reach || times[key + 1] <= reach) {
      const isNext = times[key + 1] <= reach && !(times[key + 2] <= reach);
      key = isNext ? key + 1 : Math.max(0, firstIndexWhere(last + 1, (i) => times[i] > reach) - 1);
      segment = undefined;
    }
    if (key === last || tick - times[key] <= tolerance) return values[key];
    segment ??= segmentAfter(curve, key, ticksPerSecond);
    return segment((tick - times[key]) / (times[key + 1] - times[key]));
  }

  function beyond(tick: number, end: number, side: -1 | 1, { mode, repeats }: Extrapolation): number {
    const span = times[last] - times[0];
    if (mode === 'K') {
      const [from, to] = side > 0 ? [last - 1, last] : [0, 1];
      const { flags } = curve.styleAt(from);
      if (flags & KEY_FLAGS.constant) return values[end];
      const slope =
        flags & KEY_FLAGS.cubic
          ? slopeAt(curve, end, side > 0 ? -1 : 1, ticksPerSecond)
          : (secant(curve, from, to, ticksPerSecond) ?? 0);
      return values[end] + (slope * (tick - times[end])) / ticksPerSecond;
    }
    if (!'RMA'.includes(mode) || repeats === 0 || !(span > 0)) return values[end];
    const cycles = Math.min(Math.abs(tick - times[end]) / span, repeats);
    const cycle = Math.min(Math.floor(cycles), repeats - 1);
    const isMirrored = mode === 'M' && cycle % 2 === 0;
    const share = isMirrored === side > 0 ? 1 - (cycles - cycle) : cycles - cycle;
    const gain = mode === 'A' ? side * (cycle + 1) * (values[last] - values[0]) : 0;
    return within(times[0] + share * span) + gain;
  }

  const { before, after } = curve;
  if (last === 0 || (!before && !after)) return within;
  return (tick) => {
    if (before && tick < times[0] - tolerance) return beyond(tick, 0, -1, before);
    return after && tick > times[last] + tolerance ? beyond(tick, last, 1, after) : within(tick);
  };
}

/** The frames on each of which these times have a key. A take's curves mostly share their times. */
const bakedFor = new WeakMap<Numbers, Frames>();

function isBaked(times: Numbers, frames: Frames): boolean {
  if (bakedFor.get(times) === frames) return true;
  const { count, startTick, ticksPerFrame, ticksPerSecond } = frames;
  for (let frame = 0; frame < count; frame++) {
    if (!(Math.abs(times[frame] - startTick - frame * ticksPerFrame) <= ON_KEY_SECONDS * ticksPerSecond))
      return false;
  }
  bakedFor.set(times, frames);
  return true;
}

/** The value at each frame. Never to be changed, as it may be the curve's own. */
export function sampleCurve(curve: Curve, frames: Frames): Numbers {
  const { count, startTick, ticksPerFrame, ticksPerSecond } = frames;
  if (isBaked(curve.times, frames)) return curve.values.subarray(0, count);
  const valueAt = evaluator(curve, ticksPerSecond);
  const samples = new Float32Array(count);
  for (let frame = 0; frame < count; frame++) samples[frame] = valueAt(startTick + frame * ticksPerFrame);
  return samples;
}

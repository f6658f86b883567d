import { mean, median, quantile } from '../arithmetic';
import type { BaselineSource } from '../forcePlate';

/** A load that stays below this is noise or an amplifier's offset. */
export const STEP_NEWTONS = 80;
/** An empty plate reads within this of its level. */
const NOISE_NEWTONS = 20;
/** Baseline frames that are pressed by more than this, beyond the level of the rest, are not empty. */
const DRIFT_NEWTONS = 10;
/** A larger reading that presses on the plate is taken for a person, however steady it is. */
const MAX_OFFSET_NEWTONS = 250;
/** Nobody stands on a plate, and then loads it this many times as much without first lightening it. */
const PEAK_OVER_STANDING = 3;
/** So many samples, or this share of the trial, show that a plate rests at a level. */
const RESTING = { count: 10, share: 0.05 } as const;

interface Baseline {
  readonly source: BaselineSource;
  /** What each channel reads on the empty plate, in its own unit. */
  readonly offsets: readonly number[];
}

/** Some samples of a plate: the force along its normal in newtons, and each channel as stored. */
export interface PlateSamples {
  readonly normal: Float32Array;
  readonly channels: readonly Float32Array[];
}

/** Whether a load reads positive or negative: files store either the force or its reaction. */
export function pressingSign(normal: Float32Array): 1 | -1 {
  const seen = normal.filter(Number.isFinite);
  const [low, high] = [quantile(seen, 0.005), quantile(seen, 0.995)];
  // Readings well to both sides of zero are a large offset and the steps, which reach further.
  if (low < -STEP_NEWTONS && high > STEP_NEWTONS) return low + high < 0 ? -1 : 1;
  // Cubes let a short step outweigh a small offset that lasts the whole trial.
  return mean(seen.map((value) => value ** 3)) < 0 ? -1 : 1;
}

const near = (values: Float32Array, centre: number, reach: number): Float32Array =>
  values.filter((value) => Math.abs(value - centre) < reach);

/**
 * The readings at which the plate rests near `around`, if it does. A load that passes through small values, as
 * when weight shifts between the feet, spends about as long just above them.
 */
function restingNear(pressed: Float32Array, around: number): Float32Array {
  const rough = median(near(pressed, around, STEP_NEWTONS));
  const resting = near(pressed, rough, NOISE_NEWTONS);
  const above = near(pressed, rough + 2 * NOISE_NEWTONS, NOISE_NEWTONS);
  const isLong = resting.length >= Math.min(RESTING.count, RESTING.share * pressed.length);
  return isLong && resting.length > 2.5 * above.length ? resting : new Float32Array(0);
}

/** Whether the least reading of a plate is an amplifier's, and not the weight of someone who never leaves it. */
function isOffset(reading: number, pressed: Float32Array): boolean {
  if (quantile(pressed, 0.01) < reading - DRIFT_NEWTONS) return false;
  if (reading < STEP_NEWTONS) return true;
  return reading < MAX_OFFSET_NEWTONS && reading * PEAK_OVER_STANDING < quantile(pressed, 1);
}

/** The median reading of the empty plate, if it ever is. */
function unloadedLevel(pressed: Float32Array): number | undefined {
  const light = restingNear(pressed, 0);
  const least = restingNear(pressed, quantile(pressed, 0.01));
  if (light.length + least.length === 0) return undefined;
  // Under a large offset, each step passes briefly through zero.
  if (light.length >= Math.min(least.length, RESTING.share * pressed.length) && light.length > 0)
    return median(light);
  const level = median(least);
  // A plate cannot pull, so a level below zero is an offset however large. Above, a person would sway.
  const isFlat = near(pressed, level, DRIFT_NEWTONS / 2).length > pressed.length / 2;
  return level < STEP_NEWTONS || (isFlat && isOffset(level, pressed)) ? level : undefined;
}

/** Recording programs name the first frames by default, whether or not someone stands there. */
function isEmpty(named: Float32Array, pressed: Float32Array, level: number | undefined): boolean {
  const reading = mean(named);
  const spread = Math.sqrt(mean(named.map((value) => (value - reading) ** 2)));
  if (named.length === 0 || spread > NOISE_NEWTONS) return false;
  if (level !== undefined) return reading <= level + DRIFT_NEWTONS;
  return isOffset(reading, pressed) && (reading < NOISE_NEWTONS || restingNear(pressed, reading).length > 0);
}

/**
 * What a plate reads with nobody on it: the mean over the frames that the file names, if they are empty, or else
 * the median of its unloaded samples. A plate that is loaded throughout has no baseline to find.
 */
export function findBaseline(whole: PlateSamples, named: PlateSamples): Baseline {
  const sign = pressingSign(whole.normal);
  const pressedIn = ({ normal }: PlateSamples): Float32Array =>
    normal.filter(Number.isFinite).map((value) => sign * value);
  const pressed = pressedIn(whole);
  const level = unloadedLevel(pressed);
  if (isEmpty(pressedIn(named), pressed, level)) {
    return { source: 'named', offsets: named.channels.map((values) => mean(values.filter(Number.isFinite))) };
  }
  if (level === undefined) return { source: 'none', offsets: whole.channels.map(() => 0) };
  const isUnloaded = (value: number, i: number): boolean =>
    Number.isFinite(value) && Math.abs(sign * whole.normal[i] - level) < NOISE_NEWTONS;
  return { source: 'median', offsets: whole.channels.map((values) => median(values.filter(isUnloaded))) };
}

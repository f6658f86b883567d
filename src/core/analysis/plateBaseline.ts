import { mean, median, quantile } from '../model/arithmetic';
import type { BaselineSource } from '../model/forcePlate';

/** A load that stays below this is noise or an amplifier's offset. */
export const STEP_NEWTONS = 80;
/** An empty plate reads within this of its level. */
const NOISE_NEWTONS = 20;
/** Baseline frames that are pressed by more than this, beyond the level of the rest, are not empty. */
const DRIFT_NEWTONS = 10;
/** Nobody stands on a plate, and then loads it this many times as much without first lightening it. */
const PEAK_OVER_STANDING = 4;

export interface Baseline {
  readonly source: BaselineSource;
  /** What each channel reads on the empty plate, in its own unit. */
  readonly offsets: readonly number[];
}

/** Some samples of a plate: the force along its normal in newtons, and each channel as stored. */
export interface PlateSamples {
  readonly normal: Float32Array;
  readonly channels: readonly Float32Array[];
}

/** Files store either the force or its reaction. Cubes let a short step outweigh an offset that lasts the trial. */
export function pressingSign(normal: Float32Array): 1 | -1 {
  let total = 0;
  for (let i = 0; i < normal.length; i++) total += normal[i] * normal[i] * normal[i] || 0;
  return total < 0 ? -1 : 1;
}

/**
 * The median of the readings near `around`, if the plate rests there. A load that passes through small
 * values, as when weight shifts between the feet, spends about as long just above them.
 */
function restingLevel(pressed: Float32Array, around: number): number | undefined {
  const near = (centre: number, reach: number): Float32Array =>
    pressed.filter((value) => Math.abs(value - centre) < reach);
  const light = near(around, STEP_NEWTONS);
  if (light.length === 0) return undefined;
  const rough = median(light);
  const resting = near(rough, NOISE_NEWTONS);
  const above = near(rough + 2 * NOISE_NEWTONS, NOISE_NEWTONS);
  return resting.length > 2.5 * above.length ? median(resting) : undefined;
}

/** Recording programs name the first frames by default, whether or not someone stands there. */
function isEmpty(named: Float32Array, pressed: Float32Array, level: number | undefined): boolean {
  const reading = mean(named);
  const spread = Math.sqrt(mean(named.map((value) => (value - reading) ** 2)));
  if (named.length === 0 || spread > NOISE_NEWTONS) return false;
  if (level !== undefined) return reading <= level + DRIFT_NEWTONS;
  const isLeast = quantile(pressed, 0.01) >= reading - Math.max(DRIFT_NEWTONS, 3 * spread);
  return isLeast && (reading < STEP_NEWTONS || reading * PEAK_OVER_STANDING < quantile(pressed, 1));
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
  // A plate cannot pull, so a resting level below zero is an offset, however large.
  const level = restingLevel(pressed, 0) ?? restingLevel(pressed, Math.min(0, quantile(pressed, 0.01)));
  if (isEmpty(pressedIn(named), pressed, level)) {
    return { source: 'named', offsets: named.channels.map((values) => mean(values.filter(Number.isFinite))) };
  }
  if (level === undefined) return { source: 'none', offsets: whole.channels.map(() => 0) };
  const isUnloaded = (value: number, i: number): boolean =>
    Number.isFinite(value) && Math.abs(sign * whole.normal[i] - level) < NOISE_NEWTONS;
  return { source: 'median', offsets: whole.channels.map((values) => median(values.filter(isUnloaded))) };
}

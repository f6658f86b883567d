// Rows can give their timing three times over: a stated rate, a column of times and frame numbers. The warnings are
// in a TRC's terms.
import { t } from '@vscode/l10n';
import { median, toDigits } from '../../model/arithmetic';
import type { Fact } from '../../model/clipBase';
import { quoted } from './phrases';

const USUAL_RATE = 60;
/** Frames a second. Far beyond it or its inverse, times and durations overflow. */
const MAX_RATE = 1e6;
/** Writers round times, some to hundredths of a second. */
const MAX_ROUNDING_SECONDS = 0.01;
/** Scripts that spread n times from 0 to n / rate end a whole frame late. */
const MAX_DRIFT_FRAMES = 1.5;

interface Tick {
  readonly frameIndex: number;
  readonly seconds: number;
}

interface StatedRate {
  readonly text: string;
  readonly value: number;
}

interface Clock {
  readonly frameRate: Fact<number>;
  readonly startTime?: number;
  /** What is wrong with DataRate or the Time column. */
  readonly warning?: string;
}

export const isUsableRate = (rate: number): boolean => rate >= 1 / MAX_RATE && rate <= MAX_RATE;
const stepsOf = (values: readonly number[]): number[] => values.slice(1).map((value, i) => value - values[i]);

function ticksOf(times: readonly number[], frameIndices: readonly number[]): Tick[] {
  return times
    .map((seconds, row) => ({ seconds, frameIndex: frameIndices[row] }))
    .filter(({ seconds }) => Number.isFinite(seconds));
}

/** The last decimal place that the times use. */
function roundingOf(ticks: readonly Tick[]): number {
  const isMultiple = (seconds: number, place: number): boolean =>
    Math.abs(seconds / place - Math.round(seconds / place)) < 1e-3;
  const places = [MAX_ROUNDING_SECONDS, 1e-3, 1e-4, 1e-5];
  return 1.01 * (places.find((place) => ticks.every(({ seconds }) => isMultiple(seconds, place))) ?? 1e-6);
}

/** The most, in seconds, by which the times stray from an even rate. */
function driftOf(ticks: readonly Tick[], rate: number): number {
  const [first] = ticks;
  return ticks.reduce(
    (largest, { seconds, frameIndex }) =>
      Math.max(largest, Math.abs(seconds - first.seconds - (frameIndex - first.frameIndex) / rate)),
    0,
  );
}

function meanRate(ticks: readonly Tick[]): number {
  const [first, last] = [ticks[0], ticks[ticks.length - 1]];
  return ticks.length > 1 ? (last.frameIndex - first.frameIndex) / (last.seconds - first.seconds) : NaN;
}

/** The roundest rate at which the times step, if they step evenly. */
function evenRate(all: readonly Tick[]): number | undefined {
  // OpenSim ends a resampled table with a shorter step, on the last time of its source.
  const ticks = all.length > 3 ? all.slice(0, -1) : all;
  const rate = meanRate(ticks);
  if (!isUsableRate(rate)) return undefined;
  const [drift, rounding] = [driftOf(ticks, rate), roundingOf(ticks)];
  if (drift > Math.max(rounding, 0.25 / rate)) return undefined;
  const slack = drift + Math.min(drift + 0.02 / rate, Math.max(rounding, 0.02 / rate));
  return (
    [2, 3, 4, 5, 6].map((digits) => toDigits(rate, digits)).find((r) => driftOf(ticks, r) <= slack) ?? rate
  );
}

/** The rate of rows that have just their times, if those give one: the mean where they step unevenly. */
export function rateOfTimes(times: readonly number[]): { rate?: number; isEven: boolean } {
  const ticks = ticksOf(times, [...times.keys()]);
  const [even, mean] = [evenRate(ticks), meanRate(ticks)];
  return { rate: even ?? (isUsableRate(mean) ? mean : undefined), isEven: even !== undefined };
}

/** Each row's frame index: its number where rows are missing and the times bear that out, else its place. */
export function frameIndicesOf(
  numbers: readonly number[],
  times: readonly number[],
  maxFrameCount: number,
): number[] {
  const places = numbers.map((_, row) => row);
  const indices = numbers.map((number) => number - numbers[0]);
  const steps = stepsOf(numbers);
  const skips =
    steps.some((step) => step > 1) &&
    steps.every((step) => Number.isInteger(step) && step > 0) &&
    // Rows that all skip alike are a lower rate.
    steps.includes(1) &&
    indices[indices.length - 1] < maxFrameCount;
  if (!skips) return places;
  const ticks = ticksOf(times, indices);
  const rate = meanRate(ticks);
  return isUsableRate(rate) && driftOf(ticks, rate) < 0.5 / rate ? indices : places;
}

function agrees(ticks: readonly Tick[], rate: number): boolean {
  const drift = driftOf(ticks, rate) - roundingOf(ticks);
  const duration = (ticks[ticks.length - 1].frameIndex - ticks[0].frameIndex) / rate;
  return drift <= Math.max(Math.min(MAX_DRIFT_FRAMES / rate, 0.1 * duration), 0.0005 * duration);
}

/** The rate, for a usable DataRate that the Time column contradicts. */
function resolveConflict(ticks: readonly Tick[], stated: number): Omit<Clock, 'startTime'> {
  const even = evenRate(ticks);
  const mean = toDigits(meanRate(ticks), 5);
  const rounding = roundingOf(ticks);
  const usualStep = median(stepsOf(ticks.map(({ seconds }) => seconds)));
  const misses = Math.abs(usualStep - 1 / stated);
  // Some writers add up a rounded step, such as 0.017 for 60 frames a second.
  const isRoundedStep = misses < rounding * 0.7 && misses * stated < 0.05;
  if (even && !isRoundedStep) {
    const warning = t`DataRate is ${stated}, but the Time column steps at ${even} frames a second, which is used.`;
    return { frameRate: { value: even, source: 'stated' }, warning };
  }
  if (even || !isUsableRate(mean) || misses <= Math.max(rounding / 2, 0.02 / stated)) {
    const warning = t`The Time column does not keep to the DataRate of ${stated}. DataRate is used.`;
    return { frameRate: { value: stated, source: 'stated' }, warning };
  }
  const warning = t`DataRate is ${stated}, but the Time column is uneven. Its mean of ${mean} frames a second is assumed.`;
  return { frameRate: { value: mean, source: 'assumed' }, warning };
}

function rateOf(ticks: readonly Tick[], dataRate: StatedRate | undefined): Omit<Clock, 'startTime'> {
  if (dataRate && isUsableRate(dataRate.value)) {
    return ticks.length < 2 || agrees(ticks, dataRate.value)
      ? { frameRate: { value: dataRate.value, source: 'stated' } }
      : resolveConflict(ticks, dataRate.value);
  }
  const measured = evenRate(ticks) ?? toDigits(meanRate(ticks), 5);
  const isTimed = isUsableRate(measured);
  const value = isTimed ? measured : USUAL_RATE;
  return {
    frameRate: { value, source: 'assumed' },
    warning: t`Found ${dataRate ? t`the DataRate ${quoted(dataRate.text)}` : t`no DataRate`}; expected a number above zero, from a millionth to a million. ${value} frames a second is assumed${isTimed ? t`, from the Time column` : ''}.`,
  };
}

/** OpenSim goes by the Time column, so an even one outweighs DataRate. `times` has NaN for a row without one. */
export function clockOf(
  times: readonly number[],
  frameIndices: readonly number[],
  dataRate: StatedRate | undefined,
): Clock {
  let ticks = ticksOf(times, frameIndices);
  const [stated, mean] = [dataRate?.value ?? NaN, meanRate(ticks)];
  if (Math.abs((1000 * mean) / stated - 1) < 0.02) {
    ticks = ticks.map(({ frameIndex, seconds: milliseconds }) => ({
      frameIndex,
      seconds: milliseconds / 1000,
    }));
  } else if (ticks.length > 1 && ticks.every(({ seconds }) => seconds === ticks[0].seconds)) {
    // A column that was never filled in, or a short trial whose times round alike.
    if (ticks[0].seconds === 0) ticks = [];
  } else if (mean === 1 && stated > 1) {
    const warning = t`The Time column counts frames, not seconds. DataRate is used.`;
    return { ...rateOf([], dataRate), warning };
  }
  const clock = rateOf(ticks, dataRate);
  const first = ticks.at(0);
  return { ...clock, startTime: first && first.seconds - first.frameIndex / clock.frameRate.value };
}

import { t } from '@vscode/l10n';

/** One second-order section, with the denominator's leading 1 left out. Its gain at 0 Hz is 1. */
type Section = readonly [b0: number, b1: number, b2: number, a1: number, a2: number];

export interface LowPass {
  readonly sections: readonly Section[];
  /** Samples in which the response to a sudden start dies away. */
  readonly settlingSamples: number;
}

export const HIGHEST_ORDER = 8;

/** Why no such filter exists, as a sentence; nothing if it does. */
export function lowPassFault(cutoffHz: number, rateHz: number, order: number): string | undefined {
  if (!Number.isInteger(order) || order < 1 || order > HIGHEST_ORDER)
    return t`The filter's order is ${order}; expected a whole number from 1 to ${HIGHEST_ORDER}.`;
  if (cutoffHz > 0 && cutoffHz < rateHz / 2) return undefined;
  return t`The cutoff is ${cutoffHz} Hz; expected above 0 and below ${rateHz / 2} Hz, half the sampling rate.`;
}

/**
 * A Butterworth low-pass by the bilinear transform. Order and cutoff are those of one pass, so `filterZeroLag`
 * halves the amplitude at the cutoff. Throws a RangeError with `lowPassFault`'s sentence.
 */
export function butterworthLowPass(cutoffHz: number, rateHz: number, order = 2): LowPass {
  const fault = lowPassFault(cutoffHz, rateHz, order);
  if (fault) throw new RangeError(fault);
  const k = Math.tan((Math.PI * cutoffHz) / rateHz);
  const sections = Array.from({ length: order >> 1 }, (_, pair): Section => {
    const damping = 2 * Math.sin((Math.PI * (2 * pair + 1)) / (2 * order));
    const a0 = 1 + damping * k + k * k;
    const b0 = (k * k) / a0;
    return [b0, 2 * b0, b0, (2 * (k * k - 1)) / a0, (1 - damping * k + k * k) / a0];
  });
  if (order % 2 === 1) sections.push([k / (1 + k), k / (1 + k), 0, (k - 1) / (1 + k), 0]);
  // A cutoff near half the rate rings as long as one equally near zero.
  const marginHz = Math.min(cutoffHz, rateHz / 2 - cutoffHz);
  return { sections, settlingSamples: Math.ceil((1.5 * Math.max(2, order) * rateHz) / marginHz) };
}

/** One pass in place, as if the first value had always held. */
function runForward(values: Float64Array, sections: readonly Section[]): void {
  const rest = values[0];
  for (const [b0, b1, b2, a1, a2] of sections) {
    for (let i = 0, state1 = 0, state2 = 0; i < values.length; i++) {
      const input = values[i] - rest;
      const output = b0 * input + state1;
      state1 = b1 * input - a1 * output + state2;
      state2 = b2 * input - a2 * output;
      values[i] = output + rest;
    }
  }
}

/**
 * A straight line passes a zero-lag filter unchanged, so the one between the run's ends is set aside: a fast,
 * short run then causes no start-up swing. What is left is reflected through each end.
 */
function filterRun(run: Float64Array, { sections, settlingSamples }: LowPass): void {
  const last = run.length - 1;
  if (last < 2) return;
  const origin = run[0];
  const slope = (run[last] - origin) / last;
  const pad = Math.min(last, settlingSamples);
  const padded = new Float64Array(run.length + 2 * pad);
  for (let i = 0; i <= last; i++) padded[pad + i] = run[i] - origin - slope * i;
  for (let i = 1; i <= pad; i++) {
    padded[pad - i] = -padded[pad + i];
    padded[pad + last + i] = -padded[pad + last - i];
  }
  runForward(padded, sections);
  runForward(padded.reverse(), sections);
  padded.reverse();
  for (let i = 0; i <= last; i++) run[i] = padded[pad + i] + origin + slope * i;
}

/** Filters forward and backward. Values that are not finite stay, and each run between them is filtered alone. */
export function filterZeroLag(values: ArrayLike<number>, filter: LowPass): Float64Array {
  const result = new Float64Array(values);
  for (let start = 0, end = 0; end <= result.length; end++) {
    if (end < result.length && Number.isFinite(result[end])) continue;
    if (end > start) filterRun(result.subarray(start, end), filter);
    start = end + 1;
  }
  return result;
}

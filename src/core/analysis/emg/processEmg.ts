// The usual steps from raw EMG to its envelope, each as SciPy takes it.
import { t } from '@vscode/l10n';
import { finiteOf } from '../../model/arithmetic';
import { Refusal } from '../../model/refusal';
import {
  butterworthBandPass,
  butterworthLowPass,
  filtfilt,
  lowPassFault,
  mapRuns,
} from '../../signal/butterworth';

export type Band = readonly [lowHz: number, highHz: number];

/** They apply in this order. */
export interface EmgSteps {
  readonly bandHz?: Band;
  readonly rectify?: boolean;
  /** Rectifies, and low-passes at this cutoff. */
  readonly envelopeHz?: number;
  /** The width of a moving root mean square. */
  readonly rmsMs?: number;
  /** Of each pass of the filters; 2 by default. */
  readonly order?: number;
}

export const USUAL_ENVELOPE_HZ = 6;
/** Below this rate most of a muscle's signal is not in the samples. */
export const MIN_EMG_RATE_HZ = 400;

/** 20 to 450 Hz, or up to nine tenths of what the rate can hold. */
export function usualBand(rateHz: number): Band {
  return [20, Math.min(450, Math.round(0.45 * rateHz))];
}

/** Whether a signal has been rectified already: it rises from near zero, and hardly goes below. */
export function isRectified(values: ArrayLike<number>): boolean {
  const sorted = finiteOf(values).sort();
  const [low, middle, high] = [0.02, 0.5, 0.98].map(
    (share) => sorted[Math.round((sorted.length - 1) * share)],
  );
  return Math.abs(low) < 0.15 * high && high - middle > 2 * (middle - low);
}

/** The window is centred, and mirrored at the ends as in SciPy's `uniform_filter1d`. */
function movingRms(run: Float64Array, width: number): void {
  const squares = run.map((value) => value * value);
  const period = 2 * run.length;
  const at = (index: number): number => {
    const place = ((index % period) + period) % period;
    return squares[Math.min(place, period - 1 - place)];
  };
  const before = width >> 1;
  let total = 0;
  for (let i = 0; i < width; i++) total += at(i - before);
  for (let i = 0; i < run.length; i++) {
    run[i] = Math.sqrt(Math.max(0, total) / width);
    total += at(i - before + width) - at(i - before);
  }
}

function faultOf(sampleCount: number, rateHz: number, steps: EmgSteps): string | undefined {
  const { bandHz, envelopeHz, rmsMs, order = 2 } = steps;
  if (envelopeHz !== undefined && rmsMs !== undefined) return t`Take an envelope or a moving RMS, not both.`;
  if (bandHz && bandHz[0] >= bandHz[1])
    return t`The band from ${bandHz[0]} to ${bandHz[1]} Hz ends before it begins.`;
  const [shortest, longest] = [1, sampleCount].map((count) => (count * 1000) / rateHz);
  if (rmsMs !== undefined && !(rmsMs >= shortest && rmsMs <= longest))
    return t`The RMS window is ${rmsMs} ms; expected from one sample to the trial's ${Math.floor(longest)} ms.`;
  return [...(bandHz ?? []), ...(envelopeHz === undefined ? [] : [envelopeHz])]
    .map((cutoffHz) => lowPassFault(cutoffHz, rateHz, order))
    .find(Boolean);
}

/** Samples that are not finite stay, and are not crossed. Throws `Refusal` for a step that the rate does not allow. */
export function processEmg(raw: ArrayLike<number>, rateHz: number, steps: EmgSteps): Float64Array {
  const fault = faultOf(raw.length, rateHz, steps);
  if (fault) throw new Refusal('operation', fault);
  const { bandHz, rectify, envelopeHz, rmsMs, order } = steps;
  let values: Float64Array = Float64Array.from(raw);
  if (bandHz) values = filtfilt(values, butterworthBandPass(...bandHz, rateHz, order));
  if (rectify || envelopeHz) values = values.map(Math.abs);
  if (envelopeHz) values = filtfilt(values, butterworthLowPass(envelopeHz, rateHz, order));
  if (rmsMs) values = mapRuns(values, (run) => movingRms(run, Math.round((rmsMs * rateHz) / 1000)));
  return values;
}

/** In the channel's unit, by the usual steps. A signal that is rectified already is not band-passed. */
export function emgEnvelope(raw: ArrayLike<number>, rateHz: number): Float64Array {
  const isRaw = rateHz >= MIN_EMG_RATE_HZ && !isRectified(raw);
  return processEmg(raw, rateHz, {
    bandHz: isRaw ? usualBand(rateHz) : undefined,
    envelopeHz: USUAL_ENVELOPE_HZ,
  });
}

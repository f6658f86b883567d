// From a plate's channels to six values in its own axes: force and moment at the sensor, or for type 1 force,
// centre of pressure and free moment.
import { type BaselineSource, type ForcePlate, IDENTITY_CALIBRATION, plateFault } from '../forcePlate';
import { findBaseline, type PlateSamples } from './baseline';
import { lengthScales, newtonsIn, type PlateTrial } from './units';

/** Units and baselines are judged from this many samples at most, spread over the trial. */
const MAX_JUDGED_SAMPLES = 1 << 14;
/** A longer run of zeros at a trial's start or end is an empty plate whose noise was cut off. */
const MAX_PADDING_SHARE = 0.05;

export interface PlateSignals {
  /** As stored, with NaN where nothing was recorded. */
  readonly channels: readonly Float32Array[];
  /** For each of the six values, in newtons and the trial's length unit, a weight for each channel. */
  readonly weights: readonly (readonly number[])[];
  /** The change of unit that is part of the last three rows of `weights`. */
  readonly lengthScales: readonly number[];
}

/** Weights that give forces in newtons, and the rest as stored. */
function forceWeights(
  { analog }: PlateTrial,
  { type, channels, origin, calibration }: ForcePlate,
): number[][] {
  const newtons = channels.map((channel) => newtonsIn(analog.channels[channel].unit) ?? 1);
  if (type === 3) {
    // The channels are fx12, fx34, fy14, fy23 and fz1 to fz4. ORIGIN holds the sensors' half-spacings.
    const [a, b] = origin;
    return [
      [1, 1, 0, 0, 0, 0, 0, 0],
      [0, 0, 1, 1, 0, 0, 0, 0],
      [0, 0, 0, 0, 1, 1, 1, 1],
      [0, 0, 0, 0, b, b, -b, -b],
      [0, 0, 0, 0, -a, a, a, -a],
      [-b, b, a, -a, 0, 0, 0, 0],
    ].map((row) => row.map((weight, column) => weight * newtons[column]));
  }
  const matrix = (type === 4 ? calibration : undefined) ?? IDENTITY_CALIBRATION;
  return newtons.map((scale, row) =>
    newtons.map((_, column) => matrix[column * 6 + row] * (row < 3 ? scale : 1)),
  );
}

/** Adds up channels for the samples from `start`, as many as `total` holds. */
export function weighInto<Total extends Float32Array | Float64Array>(
  total: Total,
  channels: readonly Float32Array[],
  weights: readonly number[],
  start = 0,
): Total {
  total.fill(0);
  weights.forEach((weight, column) => {
    // A channel that plays no part must not pass on its NaN.
    if (weight === 0) return;
    const values = channels[column];
    for (let i = 0; i < total.length; i++) total[i] += weight * values[start + i];
  });
  return total;
}

const weighed = (channels: readonly Float32Array[], weights: readonly number[]): Float32Array =>
  weighInto(new Float32Array(channels[0].length), channels, weights);

function thinned(values: Float32Array): Float32Array {
  const spacing = Math.ceil(values.length / MAX_JUDGED_SAMPLES) || 1;
  return new Float32Array(Math.ceil(values.length / spacing)).map((_, i) => values[i * spacing]);
}

/**
 * A plate that is unplugged, or a recording that stops early, leaves stored zeros, which read as the converter's
 * full load on every channel. Just the first three are checked: they hold forces, which no change of length unit touches.
 */
function withoutUnrecorded(
  { analog }: PlateTrial,
  plate: ForcePlate,
  channels: Float32Array[],
): Float32Array[] {
  const [x, y, z] = plate.channels.map((channel) => analog.channels[channel].lowestReading);
  if (!x || !y || !z || !channels[2].includes(z)) return channels;
  const isUnrecorded = (i: number): boolean =>
    channels[0][i] === x && channels[1][i] === y && channels[2][i] === z;
  return channels.map((values) => values.map((value, i) => (isUnrecorded(i) ? NaN : value)));
}

/** The plate must have no `plateFault`. */
export function plateSignals(trial: PlateTrial, plate: ForcePlate): PlateSignals {
  const stored = plate.channels.map((channel) => trial.analog.read(channel));
  const channels = withoutUnrecorded(trial, plate, stored);
  const weights = forceWeights(trial, plate);
  if (plate.type === 3) return { channels, weights, lengthScales: [1, 1, 1] };
  const judged = channels.map(thinned);
  const readings = weights.map((row) => weighed(judged, row));
  const scales = lengthScales(trial, plate, readings);
  return {
    channels,
    weights: weights.map((row, at) => (at < 3 ? row : row.map((weight) => weight * scales[at - 3]))),
    lengthScales: scales,
  };
}

/** The samples between the zeros with which some programs pad a trial's ends. Those zeros hold no baseline. */
function unpaddedSpan(channels: readonly Float32Array[]): { start: number; end: number } {
  const { length } = channels[0];
  const zeroCount = (from: number, step: number): number => {
    for (let count = 0; count <= MAX_PADDING_SHARE * length; count++)
      if (channels.some((values) => values[from + count * step] !== 0)) return count;
    return 0;
  };
  return { start: zeroCount(0, 1), end: length - zeroCount(length - 1, -1) };
}

interface PlateBaseline {
  readonly source: BaselineSource;
  /** A channel's samples less its offset. `at` is its place among the plate's. */
  readonly zeroed: (at: number) => Float32Array;
}

/** What is still to be taken from a plate's channels for them to read zero when it is empty. */
export function baselineOf(
  { analog }: PlateTrial,
  plate: ForcePlate,
  { channels, weights }: PlateSignals,
): PlateBaseline {
  if (plate.zeroedBy) return { source: plate.zeroedBy, zeroed: (at) => channels[at] };
  const { firstIndex = 0, frameCount = 0 } = plate.baseline ?? {};
  const [start, end] = [firstIndex, firstIndex + frameCount].map((frame) => frame * analog.samplesPerFrame);
  const span = unpaddedSpan(channels);
  const samplesIn = (from: number, to: number): PlateSamples => {
    const part = channels.map((values) => thinned(values.subarray(from, to)));
    return { channels: part, normal: weighed(part, weights[2]) };
  };
  const { source, offsets } = findBaseline(
    samplesIn(0, channels[0].length),
    samplesIn(Math.max(start, span.start), Math.min(end, span.end)),
  );
  // Type 1 stores the centre of pressure itself, and a place has no baseline.
  const isPlace = (at: number): boolean => plate.type === 1 && (at === 3 || at === 4);
  function zeroed(at: number): Float32Array {
    const offset = offsets[at];
    if (!offset || isPlace(at)) return channels[at];
    const values = channels[at].slice();
    for (let i = span.start; i < span.end; i++) values[i] -= offset;
    return values;
  }
  return { source, zeroed };
}

/** Changes each plate whose loads can be computed. */
export function mapPlates(
  trial: PlateTrial,
  change: (plate: ForcePlate, signals: PlateSignals) => ForcePlate,
): ForcePlate[] {
  return trial.forcePlates.map((plate) =>
    plateFault(plate, trial.analog.channels.length) ? plate : change(plate, plateSignals(trial, plate)),
  );
}

// From a plate's channels to six values in its own axes: force and moment at the sensor, or for type 1 force,
// centre of pressure and free moment.
import { type ForcePlate, IDENTITY_CALIBRATION, plateFault } from '../forcePlate';
import { runAtOnce, type Steps } from '../slices';
import { type Baseline, findBaseline } from './baseline';
import { lengthScales, newtonsIn, type PlateTrial } from './units';

/** Units and baselines are judged from this many samples at most, spread over the trial. */
const MAX_JUDGED_SAMPLES = 1 << 14;

export interface PlateSignals {
  /** As stored. */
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

/** Adds up channels, less their offsets, for the samples from `start`, as many as `total` holds. */
export function weighInto<Total extends Float32Array | Float64Array>(
  total: Total,
  channels: readonly Float32Array[],
  weights: readonly number[],
  start = 0,
  offsets: readonly number[] = [],
): Total {
  total.fill(0);
  weights.forEach((weight, column) => {
    // A channel that plays no part must not pass on its NaN.
    if (weight === 0) return;
    const values = channels[column];
    const offset = offsets[column] ?? 0;
    for (let i = 0; i < total.length; i++) total[i] += weight * (values[start + i] - offset);
  });
  return total;
}

const weighed = (channels: readonly Float32Array[], weights: readonly number[]): Float32Array =>
  weighInto(new Float32Array(channels[0].length), channels, weights);

function thinned(values: Float32Array): Float32Array {
  const spacing = Math.ceil(values.length / MAX_JUDGED_SAMPLES) || 1;
  return new Float32Array(Math.ceil(values.length / spacing)).map((_, i) => values[i * spacing]);
}

/** The plate must have no `plateFault`. */
export function* plateSignals(trial: PlateTrial, plate: ForcePlate): Steps<PlateSignals> {
  const channels: Float32Array[] = [];
  for (const channel of plate.channels) yield channels.push(trial.analog.read(channel));
  const weights = forceWeights(trial, plate);
  if (plate.type === 3) return { channels, weights, lengthScales: [1, 1, 1] };
  const judged = channels.map(thinned);
  const readings = weights.map((row) => weighed(judged, row));
  yield;
  const scales = lengthScales(trial, plate, readings);
  return {
    channels,
    weights: weights.map((row, at) => (at < 3 ? row : row.map((weight) => weight * scales[at - 3]))),
    lengthScales: scales,
  };
}

/** What is still to be taken from a plate's channels for them to read zero when it is empty. */
export function baselineOf(
  { analog }: PlateTrial,
  plate: ForcePlate,
  { channels, weights }: PlateSignals,
): Baseline {
  if (plate.zeroedBy) return { source: plate.zeroedBy, offsets: channels.map(() => 0) };
  const { firstIndex = 0, frameCount = 0 } = plate.baseline ?? {};
  const [start, end] = [firstIndex, firstIndex + frameCount].map((frame) => frame * analog.samplesPerFrame);
  const [whole, named] = [channels, channels.map((values) => values.subarray(start, end))]
    .map((part) => part.map(thinned))
    .map((part) => ({ channels: part, normal: weighed(part, weights[2]) }));
  const { source, offsets } = findBaseline(whole, named);
  // Type 1 stores the centre of pressure itself, and a place has no baseline.
  const isPlace = (at: number): boolean => plate.type === 1 && (at === 3 || at === 4);
  return { source, offsets: offsets.map((offset, at) => (isPlace(at) ? 0 : offset)) };
}

/** Changes each plate whose loads can be computed. */
export function mapPlates(
  trial: PlateTrial,
  change: (plate: ForcePlate, signals: PlateSignals) => ForcePlate,
): ForcePlate[] {
  return trial.forcePlates.map((plate) =>
    plateFault(plate, trial.analog.channels.length)
      ? plate
      : change(plate, runAtOnce(plateSignals(trial, plate))),
  );
}

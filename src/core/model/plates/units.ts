import { vec3 } from 'gl-matrix';
import { quantile } from '../arithmetic';
import { type ForcePlate, IDENTITY_CALIBRATION } from '../forcePlate';
import type { MarkerTrial } from '../markerTrial';
import { LENGTH_UNITS, unitSpelt } from '../units';
import { STEP_NEWTONS } from './baseline';

const FORCE_SPELLINGS: readonly (readonly [RegExp, newtons: number])[] = [
  [/^(n|nt|newt|newtons?)$/, 1],
  [/^(kn|kilonewtons?)$/, 1000],
  [/^(dan|decanewtons?)$/, 10],
  [/^(mn|millinewtons?)$/, 0.001],
  [/^(lb[fs]?|pounds?(force)?)$/, 4.4482216152605],
  [/^(kgf?|kp)$/, 9.80665],
];

/** Moments that put the load more than this many diagonals from the sensor, or less, are in another unit. */
const LEVER_DIAGONALS = { max: 5, usual: 0.2, min: 0.001 } as const;
const USUAL_DIAGONAL_METRES = 0.75;

export type PlateTrial = Pick<MarkerTrial, 'forcePlates' | 'analog' | 'unit'>;

/** Separators vary (`N.m`, `N*m`, `N-m`, `[N m]`), and a `·` is lost when read in the wrong encoding. */
const lettersOf = (unit: string): string => unit.toLowerCase().replace(/[^a-z]/g, '');

/** Newtons in a force unit. */
export function newtonsIn(unit: string): number | undefined {
  const letters = lettersOf(unit);
  return FORCE_SPELLINGS.find(([spelling]) => spelling.test(letters))?.[1];
}

/** Newton metres in a moment unit, which names a force and a length in either order. */
function newtonMetresIn(unit: string): number | undefined {
  const letters = lettersOf(unit);
  for (let cut = 1; cut < letters.length; cut++) {
    const [head, tail] = [letters.slice(0, cut), letters.slice(cut)];
    const force = newtonsIn(head) ?? newtonsIn(tail);
    const length = unitSpelt(tail) ?? unitSpelt(head);
    if (force && length) return force * length.metres;
  }
  return undefined;
}

/** In metres or newton metres, the stated units of the last three channels of a six-channel plate. */
export function statedLengthUnits({ analog }: PlateTrial, plate: ForcePlate): (number | undefined)[] {
  return plate.channels.slice(3, 6).map((channel, place) => {
    const { unit } = analog.channels[channel];
    return plate.type === 1 && place < 2 ? unitSpelt(lettersOf(unit))?.metres : newtonMetresIn(unit);
  });
}

const diagonalOf = ({ corners }: ForcePlate): number => vec3.distance(corners[0], corners[2]);

/** The index of the size that is nearest to `target` by ratio. */
function nearest(sizes: readonly number[], target: number): number {
  const distances = sizes.map((size) => Math.abs(Math.log(size / target)));
  return Math.max(0, distances.indexOf(Math.min(...distances)));
}

/** Metres in the unit of a plate's corners. Where the trial has none, the plate's size shows it. */
export function plateMetres({ unit }: PlateTrial, plate: ForcePlate): number {
  if (unit) return unit.value.metres;
  const choices = [LENGTH_UNITS.mm, LENGTH_UNITS.cm, LENGTH_UNITS.m].map(({ metres }) => metres);
  return choices[nearest(choices, USUAL_DIAGONAL_METRES / diagonalOf(plate))];
}

/**
 * The factors that bring a plate's moments, or a type 1 plate's centre of pressure and free moment, to the
 * trial's length unit. Labels can be wrong: Vicon Workstation writes `Nm` over values in N·mm. So a unit that
 * puts the load metres away, or never a millimetre off the sensor, gives way to one that puts it on the plate.
 * `readings` are the plate's six values at some samples, with the forces in newtons.
 */
export function lengthScales(
  trial: PlateTrial,
  plate: ForcePlate,
  readings: readonly Float32Array[],
): readonly number[] {
  const metres = plateMetres(trial, plate);
  const labels = statedLengthUnits(trial, plate);
  const newtons = newtonsIn(trial.analog.channels[plate.channels[2]].unit) ?? 1;
  const stated = labels.map((label, place) => {
    if (label) return label / metres;
    return plate.type === 1 && place < 2 ? 1 : newtons;
  });
  const asStored = [1, 1, 1];
  // A matrix gives moments in the trial's unit, and the labels describe what goes into it.
  const isCalibrated = plate.calibration?.some((value, at) => value !== IDENTITY_CALIBRATION[at]);
  const isStoredFirst = labels.some(Boolean) && (isCalibrated || !trial.unit);
  const candidates = isStoredFirst ? [asStored, stated] : [stated, asStored];

  const [, , normal, first, second] = readings;
  const peak = normal.reduce((most, value) => (Math.abs(value) > most ? Math.abs(value) : most), 0);
  const levers: number[] = [];
  normal.forEach((value, i) => {
    if (!(Math.abs(value) > peak / 2)) return;
    const lever = Math.hypot(first[i], second[i]) / (plate.type === 1 ? 1 : Math.abs(value));
    if (lever > 0) levers.push(lever / diagonalOf(plate));
  });
  const lever = quantile(levers, 0.9);
  const reach = lever * candidates[0][0];
  if (lever === 0 || (reach > LEVER_DIAGONALS.min && reach < LEVER_DIAGONALS.max)) return candidates[0];

  // Noise or a fixed load is too little to go on for a unit that the file never names.
  if (peak > STEP_NEWTONS && levers.some((other) => other !== levers[0])) {
    for (const unit of [LENGTH_UNITS.m, LENGTH_UNITS.mm]) {
      candidates.push(asStored.map(() => unit.metres / metres));
    }
  }
  const reaches = candidates.map(([scale]) => lever * scale);
  return candidates[nearest(reaches, LEVER_DIAGONALS.usual)];
}

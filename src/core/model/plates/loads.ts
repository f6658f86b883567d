import { t } from '@vscode/l10n';
import { centreOf } from '../arithmetic';
import { type BaselineSource, type ForcePlate, plateAxes, plateFault } from '../forcePlate';
import type { Vec3 } from '../skeleton';
import { baselineOf, plateSignals, weighInto } from './signals';
import { plateMetres, type PlateTrial } from './units';

const RUN_SAMPLES = 1024;

/** Below this force along a plate's normal, noise decides the centre of pressure. */
export const UNLOADED_NEWTONS = 10;

/** Each array is analog samples × 3, in lab axes, newtons and the trial's length unit. */
export interface PlateLoads {
  readonly ok: true;
  readonly sampleCount: number;
  readonly force: Float32Array;
  /** NaN while the plate is unloaded. */
  readonly centreOfPressure: Float32Array;
  /** The moment about the plate's normal at the centre of pressure; NaN while the plate is unloaded. */
  readonly freeMoment: Float32Array;
  /** False unless removal was asked for and the plate is empty at some time. */
  readonly baselineRemoved: boolean;
  /** Absent unless removal was asked for. */
  readonly baselineSource?: BaselineSource;
}

export interface PlateRefusal {
  readonly ok: false;
  /** A sentence for the user. */
  readonly reason: string;
}

/** In plate axes: the centre of pressure, measured from the middle of the surface, and the free moment there. */
interface Pressure {
  x: number;
  y: number;
  freeMoment: number;
}

/** Finds the pressure at one sample of a plate's six values. */
type Solver = (values: readonly Float64Array[], sample: number, pressure: Pressure) => void;

/** Kistler's estimate of how far the bending of a plate moves the centre of pressure `along` one axis, in mm. */
function bendingError(p: readonly number[], at: number, along: number, across: number): number {
  const square = across * across;
  const cubic = (p[at] * square + p[at + 1]) * square + p[at + 2];
  const linear = (p[at + 3] * square + p[at + 4]) * square + p[at + 5];
  return (cubic * along * along + linear) * along;
}

/** From the sensor to the middle of the surface. A plate's z points down, so a positive one is stored backwards. */
function surfaceOf({ type, origin: [x, y, z] }: ForcePlate): Vec3 {
  if (type === 3) return [0, 0, -Math.abs(z)];
  return z > 0 ? [-x, -y, -z] : [x, y, z];
}

function solverFor(plate: ForcePlate, metres: number): Solver {
  if (plate.type === 1) {
    return (values, i, pressure) => {
      pressure.x = values[3][i];
      pressure.y = values[4][i];
      pressure.freeMoment = values[5][i];
    };
  }
  const surface = surfaceOf(plate);
  const { copPolynomial } = plate;
  const mm = metres * 1000;
  return (values, i, pressure) => {
    const fx = values[0][i];
    const fy = values[1][i];
    const fz = values[2][i];
    let x = (surface[2] * fx - values[4][i]) / fz;
    let y = (surface[2] * fy + values[3][i]) / fz;
    if (copPolynomial) {
      const errorX = bendingError(copPolynomial, 0, x * mm, y * mm);
      y -= bendingError(copPolynomial, 6, y * mm, x * mm) / mm;
      x -= errorX / mm;
    }
    pressure.x = x - surface[0];
    pressure.y = y - surface[1];
    pressure.freeMoment = values[5][i] - x * fy + y * fx;
  };
}

/** What one plate measured at every analog sample. Forces are rotated into lab axes and never flipped. */
export function plateLoads(
  trial: PlateTrial,
  plateIndex: number,
  options: { removeBaseline?: boolean } = {},
): PlateLoads | PlateRefusal {
  const { analog } = trial;
  const plate = trial.forcePlates[plateIndex];
  if (!plate) return { ok: false, reason: t`There is no force plate ${plateIndex + 1}.` };
  const fault = plateFault(plate, analog.channels.length);
  const axes = plateAxes(plate);
  if (fault || !axes)
    return { ok: false, reason: t`Force plate ${plateIndex + 1} ${String(fault?.reason)}.` };

  const [xAxis, yAxis, zAxis] = axes;
  const centre = centreOf(plate.corners);
  const signals = plateSignals(trial, plate);
  const { weights } = signals;
  const baseline = options.removeBaseline ? baselineOf(trial, plate, signals) : undefined;
  const channels = signals.channels.map((values, at) => baseline?.zeroed(at) ?? values);
  const sampleCount = channels[0].length;
  const force = new Float32Array(sampleCount * 3);
  const centreOfPressure = new Float32Array(sampleCount * 3);
  const freeMoment = new Float32Array(sampleCount * 3);

  const solve = solverFor(plate, plateMetres(trial, plate));
  const buffers = weights.map(() => new Float64Array(RUN_SAMPLES));
  const pressure: Pressure = { x: 0, y: 0, freeMoment: 0 };
  for (let start = 0; start < sampleCount; start += RUN_SAMPLES) {
    const count = Math.min(RUN_SAMPLES, sampleCount - start);
    const values = weights.map((row, at) => weighInto(buffers[at].subarray(0, count), channels, row, start));
    const [fx, fy, fz] = values;
    for (let sample = 0; sample < count; sample++) {
      solve(values, sample, pressure);
      const isLoaded = Math.abs(fz[sample]) >= UNLOADED_NEWTONS;
      for (let i = 0, at = (start + sample) * 3; i < 3; i++, at++) {
        force[at] = xAxis[i] * fx[sample] + yAxis[i] * fy[sample] + zAxis[i] * fz[sample];
        centreOfPressure[at] = isLoaded ? centre[i] + xAxis[i] * pressure.x + yAxis[i] * pressure.y : NaN;
        freeMoment[at] = isLoaded ? zAxis[i] * pressure.freeMoment : NaN;
      }
    }
  }
  return {
    ok: true,
    sampleCount,
    force,
    centreOfPressure,
    freeMoment,
    baselineRemoved: baseline !== undefined && baseline.source !== 'none',
    baselineSource: baseline?.source,
  };
}

import { t } from '@vscode/l10n';
import { mean } from '../model/arithmetic';
import { type ForcePlate, plateAxes, plateFault } from '../model/forcePlate';
import type { MarkerTrial } from '../model/markerTrial';
import type { Vec3 } from '../model/skeleton';
import { inRuns, runAtOnce, type Steps } from '../model/slices';
import { centreOf } from './staging/cloud';

const RUN_SAMPLES = 1024;

/** Below this force along a plate's normal, noise decides the centre of pressure. */
export const UNLOADED_NEWTONS = 10;

/** Each array is analog samples × 3, in lab axes and the file's units. */
export interface PlateLoads {
  readonly ok: true;
  readonly sampleCount: number;
  readonly force: Float32Array;
  /** NaN while the plate is unloaded. */
  readonly centreOfPressure: Float32Array;
  /** The moment about the plate's normal at the centre of pressure; NaN while the plate is unloaded. */
  readonly freeMoment: Float32Array;
  /** False unless removal was asked for and the file names baseline frames that it holds. */
  readonly baselineRemoved: boolean;
}

export interface PlateRefusal {
  readonly ok: false;
  /** A sentence for the user. */
  readonly reason: string;
}

/** In plate axes, with the centre of pressure (x, y) measured from the middle of the surface. */
interface LocalLoad {
  fx: number;
  fy: number;
  fz: number;
  x: number;
  y: number;
  freeMoment: number;
}

/** Turns one sample of a plate's channels into its load. */
type Solver = (signals: Float64Array, load: LocalLoad) => void;

/** `wrench` is force and moment at the sensor; `surface` leads from there to the middle of the surface. */
function solveWrench(wrench: Float64Array, surface: Vec3, load: LocalLoad): void {
  const fx = (load.fx = wrench[0]);
  const fy = (load.fy = wrench[1]);
  const fz = (load.fz = wrench[2]);
  const x = (surface[2] * fx - wrench[4]) / fz;
  const y = (surface[2] * fy + wrench[3]) / fz;
  load.x = x - surface[0];
  load.y = y - surface[1];
  load.freeMoment = wrench[5] - x * fy + y * fx;
}

function solveType1(signals: Float64Array, load: LocalLoad): void {
  load.fx = signals[0];
  load.fy = signals[1];
  load.fz = signals[2];
  load.x = signals[3];
  load.y = signals[4];
  load.freeMoment = signals[5];
}

/** ORIGIN holds the sensors' half-spacings, which keep their sign, and the surface's height. */
function type3Solver([a, b, height]: Vec3): Solver {
  const surface: Vec3 = [0, 0, -Math.abs(height)];
  const wrench = new Float64Array(6);
  return (signals, load) => {
    const [fx12, fx34, fy14, fy23, fz1, fz2, fz3, fz4] = signals;
    wrench[0] = fx12 + fx34;
    wrench[1] = fy14 + fy23;
    wrench[2] = fz1 + fz2 + fz3 + fz4;
    wrench[3] = b * (fz1 + fz2 - fz3 - fz4);
    wrench[4] = a * (fz2 + fz3 - fz1 - fz4);
    wrench[5] = b * (fx34 - fx12) + a * (fy14 - fy23);
    solveWrench(wrench, surface, load);
  };
}

function solverFor({ type, origin, calibration }: ForcePlate): Solver {
  if (type === 1) return solveType1;
  if (type === 3) return type3Solver(origin);
  // A plate's z points down, so a positive one means that the writer stored the vector backwards.
  const surface: Vec3 = origin[2] > 0 ? [-origin[0], -origin[1], -origin[2]] : origin;
  if (type === 2 || !calibration) return (signals, load) => solveWrench(signals, surface, load);
  const wrench = new Float64Array(6);
  return (signals, load) => {
    wrench.fill(0);
    for (let column = 0; column < 6; column++) {
      for (let row = 0; row < 6; row++) wrench[row] += calibration[column * 6 + row] * signals[column];
    }
    solveWrench(wrench, surface, load);
  };
}

/** Each channel's mean over the baseline frames, if the trial holds any of them. */
function baselineOf(
  plate: ForcePlate,
  channels: Float32Array[],
  samplesPerFrame: number,
): number[] | undefined {
  if (!plate.baseline) return undefined;
  const first = plate.baseline.firstIndex * samplesPerFrame;
  const end = Math.min(first + plate.baseline.frameCount * samplesPerFrame, channels[0].length);
  if (end <= first) return undefined;
  return channels.map((values, channel) => {
    // Type 1 stores the centre of pressure itself, and a place has no baseline.
    if (plate.type === 1 && (channel === 3 || channel === 4)) return 0;
    return mean(values.subarray(first, end));
  });
}

/** What one plate measured at every analog sample. Forces are rotated into lab axes and never flipped. */
export function plateLoads(...request: Parameters<typeof plateLoadSteps>): PlateLoads | PlateRefusal {
  return runAtOnce(plateLoadSteps(...request));
}

export function* plateLoadSteps(
  trial: Pick<MarkerTrial, 'forcePlates' | 'analog'>,
  plateIndex: number,
  options: { removeBaseline?: boolean } = {},
): Steps<PlateLoads | PlateRefusal> {
  const { analog } = trial;
  const plate = trial.forcePlates[plateIndex];
  if (!plate) return { ok: false, reason: t`There is no force plate ${plateIndex + 1}.` };
  const fault = plateFault(plate, analog.channels.length);
  const axes = plateAxes(plate);
  if (fault || !axes)
    return { ok: false, reason: t`Force plate ${plateIndex + 1} ${String(fault?.reason)}.` };

  const [xAxis, yAxis, zAxis] = axes;
  const centre = centreOf(plate.corners);
  const channels: Float32Array[] = [];
  for (const channel of plate.channels) yield channels.push(analog.read(channel));
  const baseline = options.removeBaseline ? baselineOf(plate, channels, analog.samplesPerFrame) : undefined;
  const sampleCount = channels[0].length;
  const force = new Float32Array(sampleCount * 3);
  const centreOfPressure = new Float32Array(sampleCount * 3);
  const freeMoment = new Float32Array(sampleCount * 3);

  const solve = solverFor(plate);
  const signals = new Float64Array(channels.length);
  const load: LocalLoad = { fx: 0, fy: 0, fz: 0, x: 0, y: 0, freeMoment: 0 };
  yield* inRuns(sampleCount, RUN_SAMPLES, (start, end) => {
    for (let sample = start; sample < end; sample++) {
      for (let i = 0; i < signals.length; i++) signals[i] = channels[i][sample] - (baseline?.[i] ?? 0);
      solve(signals, load);
      const isLoaded = Math.abs(load.fz) >= UNLOADED_NEWTONS;
      for (let i = 0, at = sample * 3; i < 3; i++, at++) {
        force[at] = xAxis[i] * load.fx + yAxis[i] * load.fy + zAxis[i] * load.fz;
        centreOfPressure[at] = isLoaded ? centre[i] + xAxis[i] * load.x + yAxis[i] * load.y : NaN;
        freeMoment[at] = isLoaded ? zAxis[i] * load.freeMoment : NaN;
      }
    }
  });
  return {
    ok: true,
    sampleCount,
    force,
    centreOfPressure,
    freeMoment,
    baselineRemoved: baseline !== undefined,
  };
}

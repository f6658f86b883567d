import { vec3 } from 'gl-matrix';
import { centreOf } from '../model/arithmetic';
import { plateAxes } from '../model/forcePlate';
import type { MarkerTrial } from '../model/markerTrial';
import type { Vec3 } from '../model/skeleton';
import { plateLoads } from '../model/plates/loads';

/** An arrow is a centre of pressure and then a force, in lab axes. */
export const ARROW_VALUES = 6;

/** A smaller force that acts outside its plate is an amplifier's offset. A larger one is a fault worth seeing. */
const DRIFT_NEWTONS = 50;

export interface PlateArrows {
  /** frames × plates × `ARROW_VALUES`; NaN where a plate is unloaded or unsupported. */
  readonly values: Float32Array;
  readonly peakNewtons: number;
  /** Per plate. */
  readonly baselineRemoved: readonly boolean[];
}

/**
 * What to draw at each frame's first analog sample. Files store either the force on the plate or the
 * reaction to it, and do not say which, so each arrow is turned to leave the plate on the side of `up`.
 */
export function plateArrows(
  trial: Pick<MarkerTrial, 'forcePlates' | 'analog' | 'unit' | 'frameCount'>,
  up: Vec3,
  removeBaseline: boolean,
): PlateArrows {
  const { forcePlates, frameCount, analog } = trial;
  const values = new Float32Array(frameCount * forcePlates.length * ARROW_VALUES).fill(NaN);
  let peakNewtons = 0;
  const baselineRemoved = forcePlates.map(() => false);
  for (const [plateIndex, plate] of forcePlates.entries()) {
    const loads = plateLoads(trial, plateIndex, { removeBaseline });
    const axes = loads.ok ? plateAxes(plate) : undefined;
    if (!loads.ok || !axes) continue;
    const { corners } = plate;
    const centre = centreOf(corners);
    const [halfX, halfY] = [1, 3].map((corner) => vec3.distance(corners[0], corners[corner]) / 2);
    const upward = vec3.dot(axes[2], up) < 0 ? -1 : 1;
    for (let frame = 0; frame < frameCount; frame++) {
      const from = frame * analog.samplesPerFrame * 3;
      const place = loads.centreOfPressure.subarray(from, from + 3);
      const force = loads.force.subarray(from, from + 3);
      const newtons = vec3.length(force);
      if (!Number.isFinite(newtons + vec3.length(place))) continue;
      const offset = vec3.subtract([0, 0, 0], place, centre);
      const isOutside =
        Math.abs(vec3.dot(offset, axes[0])) > halfX || Math.abs(vec3.dot(offset, axes[1])) > halfY;
      if (isOutside && newtons < DRIFT_NEWTONS) continue;
      const sign = vec3.dot(force, axes[2]) < 0 ? -upward : upward;
      const to = (frame * forcePlates.length + plateIndex) * ARROW_VALUES;
      values.set(place, to);
      for (let i = 0; i < 3; i++) values[to + 3 + i] = sign * force[i];
      peakNewtons = Math.max(peakNewtons, newtons);
    }
    baselineRemoved[plateIndex] = loads.baselineRemoved;
  }
  return { values, peakNewtons, baselineRemoved };
}

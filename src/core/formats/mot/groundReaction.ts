import { vec3 } from 'gl-matrix';
import { centreOf } from '../../model/arithmetic';
import type { PlateLoads } from '../../model/plates/loads';
import { pressingSign, STEP_NEWTONS } from '../../model/plates/baseline';
import type { ForcePlate } from '../../model/forcePlate';
import type { Vec3 } from '../../model/skeleton';
import type { Placement } from '../../model/placement';
import { mapVector } from '../../model/axisMap';
import { turnToYUp } from './opensimConventions';

/** What one plate does to the body, in OpenSim's axes and SI units. */
export interface GroundReaction {
  /** Whether the file holds the force on the plate. */
  readonly isReversed: boolean;
  readonly loadedCount: number;
  /** Samples that bear more than noise. */
  readonly pressedCount: number;
  /** Those of them that no foot explains: the plate pulls down, or is pressed outside its edges. */
  readonly doubtfulCount: number;
  /** Samples whose channels hold no number. */
  readonly missingCount: number;
  /** Never NaN, which would spread through the splines that OpenSim fits. */
  at(sample: number): { readonly force: Vec3; readonly point: Vec3; readonly torque: Vec3 };
}

const ZERO: Vec3 = [0, 0, 0];

const vectorAt = (values: Float32Array, sample: number): Vec3 => [
  values[sample * 3],
  values[sample * 3 + 1],
  values[sample * 3 + 2],
];
const isFinite3 = ([x, y, z]: Vec3): boolean => Number.isFinite(x + y + z);

function isOver({ corners }: ForcePlate, point: Vec3): boolean {
  const offset = vec3.subtract([0, 0, 0], point, corners[0]);
  return [corners[1], corners[3]].every((corner) => {
    const edge = vec3.subtract([0, 0, 0], corner, corners[0]);
    const along = vec3.dot(offset, edge);
    return along >= 0 && along <= vec3.squaredLength(edge);
  });
}

/** Files store either the force on the plate or the reaction to it, and do not say which. The ground pushes up. */
export function groundReaction(plate: ForcePlate, loads: PlateLoads, placement: Placement): GroundReaction {
  const { force, centreOfPressure, freeMoment, sampleCount } = loads;
  const { axis, sign: upSign } = placement.up.value;
  const { metres } = placement.unit.value;
  const isLoaded = (sample: number): boolean =>
    [force, centreOfPressure, freeMoment].every((values) => isFinite3(vectorAt(values, sample)));
  const upward = (sample: number): number => upSign * force[sample * 3 + axis];

  const sign = pressingSign(new Float32Array(sampleCount).map((_, sample) => upward(sample)));

  const counts = { loadedCount: 0, pressedCount: 0, doubtfulCount: 0, missingCount: 0 };
  for (let sample = 0; sample < sampleCount; sample++) {
    if (!isFinite3(vectorAt(force, sample))) counts.missingCount++;
    if (!isLoaded(sample)) continue;
    counts.loadedCount++;
    if (Math.abs(upward(sample)) < STEP_NEWTONS) continue;
    counts.pressedCount++;
    if (sign * upward(sample) < 0 || !isOver(plate, vectorAt(centreOfPressure, sample)))
      counts.doubtfulCount++;
  }

  const turn = turnToYUp(placement.up.value);
  const convert = ([x, y, z]: Vec3, factor: number): Vec3 =>
    mapVector(turn, [x * factor, y * factor, z * factor]);
  const unloaded = { force: ZERO, point: convert(centreOf(plate.corners), metres), torque: ZERO };
  return {
    ...counts,
    isReversed: sign < 0,
    at: (sample) =>
      isLoaded(sample)
        ? {
            force: convert(vectorAt(force, sample), sign),
            point: convert(vectorAt(centreOfPressure, sample), metres),
            torque: convert(vectorAt(freeMoment, sample), sign * metres),
          }
        : unloaded,
  };
}

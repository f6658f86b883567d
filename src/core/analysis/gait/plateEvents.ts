import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { centreOf } from '../../model/arithmetic';
import { plateAxes } from '../../model/forcePlate';
import { runsOf } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Vec3 } from '../../model/skeleton';
import type { Placement } from '../../model/placement';
import { plateLoads } from '../../model/plates/loads';
import { STEP_NEWTONS } from '../../model/plates/baseline';
import type { FootTracks } from './contacts';
import { filePoint } from './footTracks';
import type { Moment, Stance } from './stances';

/** The force along a plate's normal at which a foot lands and leaves. */
const CONTACT_NEWTONS = 20;
/** A load that begins or ends further than this from the foot's own event is another foot's, or part of a foot's. */
const MATCH_SECONDS = 0.1;
/** Markers stand off the shoe, so they may be this many metres beyond a plate's edge. */
const EDGE_METRES = 0.03;

export interface PlateEdges {
  readonly plate: number;
  /** Analog samples × 3, in newtons and lab axes, with the sign that the file stores. */
  readonly force: Float32Array;
  /** The frame indices between which it bears a step. */
  readonly loads: readonly (readonly [start: number, end: number])[];
  /** Frame indices at which loads begin and end. */
  readonly strike: readonly number[];
  readonly toeOff: readonly number[];
  /** For a point in the file's units and axes. */
  readonly isUnder: (point: Vec3) => boolean;
}

/** The force that presses on a plate, whichever way the file stores it. */
function pressing(force: Float32Array, normal: ReadonlyVec3): Float32Array {
  let load = 0;
  const along = new Float32Array(force.length / 3).map((_, i) => {
    const value = force[i * 3] * normal[0] + force[i * 3 + 1] * normal[1] + force[i * 3 + 2] * normal[2];
    if (Math.abs(value) > STEP_NEWTONS) load += value;
    return value;
  });
  const sign = load < 0 ? -1 : 1;
  return along.map((value) => sign * value);
}

/** When each usable plate is loaded. */
export function findPlateEdges(trial: MarkerTrial, placement: Placement): PlateEdges[] {
  const { samplesPerFrame } = trial.analog;
  const found: PlateEdges[] = [];
  for (const [plate, described] of trial.forcePlates.entries()) {
    const loads = plateLoads(trial, plate, { removeBaseline: true });
    const axes = plateAxes(described);
    if (!loads.ok || !axes) continue;
    const force = pressing(loads.force, axes[2]);
    const loaded = new Uint8Array(force.length).map((_, i) => Number(force[i] > CONTACT_NEWTONS));
    const steps = [...runsOf(loaded, 1)].filter(([start, end]) =>
      force.subarray(start, end).some((value) => value > STEP_NEWTONS),
    );
    const framesOf = (samples: number[]): number[] =>
      samples
        // A load that meets the trial's end, or samples with no value, was cut there.
        .filter((sample) => Number.isFinite(force[sample - 1] + force[sample]))
        .map((sample) => sample / samplesPerFrame);
    const centre = centreOf(described.corners);
    const offsetOf = (point: Vec3, axis: number): number =>
      Math.abs(vec3.dot(point, axes[axis]) - vec3.dot(centre, axes[axis]));
    const margin = EDGE_METRES / placement.unit.value.metres;
    found.push({
      plate,
      force: loads.force,
      loads: steps.map(([start, end]) => [start / samplesPerFrame, end / samplesPerFrame]),
      strike: framesOf(steps.map(([start]) => start)),
      toeOff: framesOf(steps.map(([, end]) => end)),
      isUnder: (point) =>
        [0, 1].every((axis) => offsetOf(point, axis) < offsetOf(described.corners[0], axis) + margin),
    });
  }
  return found;
}

/**
 * Takes each event from a plate that is under the end of the foot which lands or leaves. Strike and toe-off
 * are judged apart, so a foot across two plates gets one from each.
 */
export function timedByPlates(
  stance: Stance,
  foot: FootTracks,
  plates: readonly PlateEdges[],
  placement: Placement,
): Stance {
  const reach = MATCH_SECONDS * placement.frameRate.value;
  const timed = (kind: 'strike' | 'toeOff', part: keyof FootTracks, edge: number): Moment | undefined => {
    const own = stance[kind]?.frame ?? edge;
    const point = filePoint(foot[part], edge, placement);
    for (const { plate, isUnder, [kind]: frames } of plates) {
      const frame = isUnder(point) ? frames.find((at) => Math.abs(at - own) <= reach) : undefined;
      if (frame !== undefined) return { frame, plate };
    }
    return stance[kind];
  };
  return {
    ...stance,
    strike: timed('strike', 'heel', stance.start),
    toeOff: timed('toeOff', 'toe', stance.end - 1),
  };
}

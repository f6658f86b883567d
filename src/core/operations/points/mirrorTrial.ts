import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { mirroredMeasurements } from '../../analysis/cgm/measurements';
import { nameList } from '../../formats/text/phrases';
import type { Change } from '../../model/change';
import type { UpAxis } from '../../model/clipBase';
import type { ForcePlate } from '../../model/forcePlate';
import { spreadIndices } from '../../model/frames';
import { isSeen } from '../../model/geometry';
import { isMarker, type MarkerTrial, type SegmentRotations } from '../../model/markerTrial';
import { matchSides, mirroredNames } from '../../model/sides';
import { AXES, type Axis, type Vec3 } from '../../model/skeleton';
import { mirrorAnalog, mirrorEvent, namesIn, sourcesByName, sourcesOf } from '../mirrorSignals';
import { findTwins } from '../skeleton/counterparts';
import { locatorsOf } from './moveTrial';

/** Of Fx, Fy, Fz, Mx, My and Mz. */
const LOAD_SIGNS = [-1, 1, 1, 1, -1, -1];

function largest(axes: readonly Axis[], sizes: readonly number[]): Axis {
  return axes.reduce((best, axis) => (sizes[axis] > sizes[best] ? axis : best));
}

/** The level axis along which left and right lie further apart, so that a walk keeps its direction. */
function sidewaysAxis(trial: MarkerTrial, pointSources: readonly number[], up: UpAxis): Axis {
  const { points, positionsAt } = locatorsOf(trial);
  const sources = points === trial.points ? pointSources : sourcesByName(namesIn(points));
  const spreads = [0, 0, 0];
  for (const positions of spreadIndices(trial.frameCount).map(positionsAt)) {
    sources.forEach((source, point) => {
      const across = vec3.subtract([0, 0, 0], positions[point], positions[source]);
      // As directions, so that the feet, which are a stride apart, do not outweigh the trunk.
      if (isSeen(across)) for (const axis of AXES) spreads[axis] += vec3.normalize(across, across)[axis] ** 2;
    });
  }
  return largest(
    AXES.filter((axis) => axis !== up.axis),
    spreads,
  );
}

/** Rearranges each frame's values, `width` to an item. */
function traded<Values extends Float32Array | Uint8Array>(
  values: Values,
  sources: readonly number[],
  width: number,
): Values {
  return values.map((_, at) => {
    const item = Math.floor(at / width) % sources.length;
    return values[at + (sources[item] - item) * width];
  }) as Values;
}

/** A reflected pose is left-handed, so its own sideways axis is reversed too: the one that points to its other side. */
function mirrorSegments(rotations: SegmentRotations, frameCount: number, axis: Axis): SegmentRotations {
  const sources = sourcesByName(rotations.names);
  const alignments = AXES.map((each): number => (each === axis ? Number.MIN_VALUE : 0));
  for (const frame of spreadIndices(frameCount)) {
    const matrices = rotations.read(frame, 1);
    const column = (segment: number, index: number): Float32Array =>
      matrices.subarray(segment * 16 + index * 4, segment * 16 + index * 4 + 3);
    sources.forEach((source, segment) => {
      const across = vec3.subtract([0, 0, 0], column(segment, 3), column(source, 3));
      vec3.normalize(across, across);
      for (const own of AXES) alignments[own] += vec3.dot(across, column(segment, own)) ** 2 || 0;
    });
  }
  const ownAxis = largest(AXES, alignments);
  const isNegated = (at: number): boolean => (at % 4 === axis) !== ((at >> 2) % 4 === ownAxis);
  return {
    ...rotations,
    read: (first, count) =>
      traded(rotations.read(first, count), sources, 16).map((value, at) =>
        isNegated(at) ? 0 - value : value,
      ),
  };
}

/** The plate's own x is reversed, so that its axes stay right-handed. */
function mirrorPlate(plate: ForcePlate, axis: Axis): ForcePlate {
  const negated = (vector: Vec3, along: Axis): Vec3 => {
    const [x, y, z] = vector.map((value, at) => (at === along ? 0 - value : value));
    return [x, y, z];
  };
  return {
    ...plate,
    corners: plate.corners.map((corner, at) => negated(plate.corners[at ^ 1] ?? corner, axis)),
    // In type 3 it holds the sensors' spacing.
    origin: plate.type === 3 ? plate.origin : negated(plate.origin, 0),
    calibration:
      plate.type === 4
        ? plate.calibration?.map((value, at) => value * LOAD_SIGNS[at % 6] + 0)
        : plate.calibration,
  };
}

/**
 * Reflects the trial in an upright plane through the origin. Left and right points trade samples and keep their names;
 * one that has no other side takes that side's name. Model outputs follow conventions that the file does not state.
 */
export function mirrorTrial(trial: MarkerTrial, up: UpAxis): Change {
  const { points, rotations, readResiduals, readCameraMasks } = trial;
  const sources = sourcesOf(findTwins(trial));
  const axis = sidewaysAxis(trial, sources, up);
  const factors = points.flatMap((point) =>
    AXES.map((each) => (!isMarker(point) ? NaN : each === axis ? -1 : 1)),
  );
  const sides = matchSides(namesIn(points));
  const renamed = points.map((point, index) =>
    sources[index] === index &&
    sides[index].side !== 'centre' &&
    sides[index].counterpart < 0 &&
    isMarker(point)
      ? { ...point, name: mirroredNames(point.name)[0] }
      : point,
  );
  const { analog, notes } = mirrorAnalog(trial.analog, trial.forcePlates);
  const lone = points.filter((point, index) => point !== renamed[index]);
  if (lone.length > 0)
    notes.push(t`The other side has no match for ${nameList(namesIn(lone))}, renamed for that side.`);
  if (points.length > 0 && sources.every((source, index) => source === index))
    notes.push(t`No left point pairs with a right one, so each point is mirrored in itself.`);
  if (!points.every(isMarker))
    notes.push(
      t`Model outputs, such as angles and moments, cannot be mirrored, and are left empty. Run the model again.`,
    );
  return {
    notes,
    clip: {
      ...trial,
      points: renamed,
      readPositions: (first, count) =>
        traded(trial.readPositions(first, count), sources, 3).map(
          (value, at) => value * factors[at % factors.length] + 0,
        ),
      readResiduals: readResiduals && ((first, count) => traded(readResiduals(first, count), sources, 1)),
      readCameraMasks:
        readCameraMasks && ((first, count) => traded(readCameraMasks(first, count), sources, 1)),
      analog,
      events: trial.events.map(mirrorEvent),
      forcePlates: trial.forcePlates.map((plate) => mirrorPlate(plate, axis)),
      rotations: rotations && mirrorSegments(rotations, trial.frameCount, axis),
      c3dHead: trial.c3dHead && mirroredMeasurements(trial.c3dHead),
    },
  };
}

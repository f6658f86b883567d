import type { UpAxis } from '../../model/clip';
import type { MarkerTrial } from '../../model/markerTrial';
import { AXES } from '../../model/skeleton';
import { directionOf, isSameUp } from '../../model/upAxis';
import { type AxisMap, mapVector, turnBetween } from '../../model/axisMap';

/** Maps the vectors that start every `stride` values. */
function mapped(
  map: AxisMap,
  values: Float32Array,
  stride: number,
  moves: (index: number) => boolean,
): Float32Array {
  const out = values.slice();
  for (let at = 0; at < values.length; at += stride) {
    if (moves(at / stride)) out.set(mapVector(map, [values[at], values[at + 1], values[at + 2]]), at);
  }
  return out;
}

/** Turns markers, plates and segments. Analog channels are in their devices' own axes, and model outputs in theirs. */
export function turnTrial(trial: MarkerTrial, from: UpAxis, to: UpAxis): MarkerTrial {
  const up = { value: to, source: 'user' } as const;
  if (isSameUp(from, to)) return { ...trial, up };
  const map = turnBetween(from, to);
  const { points, rotations, c3dHead } = trial;
  const axes = c3dHead?.axes ?? AXES.map((axis) => directionOf({ axis, sign: 1 }));
  const isMarker = (index: number): boolean => points[index % points.length].kind === 'marker';
  return {
    ...trial,
    up,
    readPositions: (first, count) => mapped(map, trial.readPositions(first, count), 3, isMarker),
    c3dHead: c3dHead && { ...c3dHead, axes: axes.map((axis) => mapVector(map, axis)) },
    forcePlates: trial.forcePlates.map((plate) => ({
      ...plate,
      corners: plate.corners.map((corner) => mapVector(map, corner)),
    })),
    rotations: rotations && {
      ...rotations,
      read: (first, count) => mapped(map, rotations.read(first, count), 4, () => true),
    },
  };
}

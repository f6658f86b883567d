// Reading and writing a trial's samples, for the operations that fill, filter and mend them.
import { fullTurnOf, nearestAngle } from '../model/angles';
import type { Change, SampleStore } from '../model/change';
import type { MarkerTrial, TrialPoint } from '../model/markerTrial';
import { AXES } from '../model/skeleton';

export type Position = [number, number, number];

/** Every point's position in every frame, as it was before the edit. */
export class Tracks {
  readonly frameCount: number;
  private readonly pointCount: number;
  private readonly positions: Float32Array;

  constructor(trial: MarkerTrial) {
    this.frameCount = trial.frameCount;
    this.pointCount = trial.points.length;
    this.positions = trial.readPositions(0, trial.frameCount);
  }

  /** NaN in a gap. */
  coordinate(frame: number, point: number, axis: number): number {
    return this.positions[(frame * this.pointCount + point) * 3 + axis];
  }

  /** One coordinate in every frame, as a copy. */
  series(point: number, axis: number): Float64Array {
    const values = new Float64Array(this.frameCount);
    for (let frame = 0; frame < values.length; frame++) values[frame] = this.coordinate(frame, point, axis);
    return values;
  }

  /** False outside the trial too. */
  has(frame: number, point: number): boolean {
    return Number.isFinite(this.coordinate(frame, point, 0));
  }

  position(frame: number, point: number): Position {
    const at = (frame * this.pointCount + point) * 3;
    return [this.positions[at], this.positions[at + 1], this.positions[at + 2]];
  }

  /** NaN if either is in a gap. */
  distance(frame: number, a: number, b: number): number {
    let squares = 0;
    for (let axis = 0; axis < 3; axis++)
      squares += (this.coordinate(frame, a, axis) - this.coordinate(frame, b, axis)) ** 2;
    return Math.sqrt(squares);
  }

  /** x, y and z of each point in turn. */
  pose(frame: number, points: readonly number[]): number[] {
    const pose: number[] = [];
    for (const point of points) pose.push(...this.position(frame, point));
    return pose;
  }
}

/** A full turn, if the point holds angles, whether or not the file lists it among them. */
export function pointTurn(point: TrialPoint): number | undefined {
  return fullTurnOf(/angles?$/i.test(point.name) ? { ...point, kind: 'angle' } : point);
}

/** What to add to each value, in whole turns, so that none is over half a turn from the last that is present. */
export function wholeTurns(values: ArrayLike<number>, fullTurn: number | undefined): Float64Array {
  const turns = new Float64Array(values.length);
  for (let i = 0, last = NaN; fullTurn !== undefined && i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    last = Number.isNaN(last) ? values[i] : nearestAngle(values[i], last, fullTurn);
    turns[i] = last - values[i];
  }
  return turns;
}

/** Writes a position that was not measured, and marks it so. */
export function setComputed(
  store: SampleStore,
  frame: number,
  point: number,
  position: readonly number[],
): void {
  for (const axis of AXES) store.setCoordinate(frame, point, axis, position[axis]);
  store.markComputed(frame, point);
}

/** Runs `write` on a copy of the trial's samples, for the clip and the notes. A format can run it again on its own. */
export function editSamples(trial: MarkerTrial, write: (store: SampleStore) => string[]): Change {
  const { frameCount, analog, readResiduals, readCameraMasks } = trial;
  const pointCount = trial.points.length;
  const computed = new Uint8Array(frameCount * pointCount);
  const channels = new Map<number, Float32Array>();
  let positions: Float32Array | undefined;
  const notes = write({
    trial,
    setCoordinate(frame, point, axis, value) {
      (positions ??= trial.readPositions(0, frameCount).slice())[(frame * pointCount + point) * 3 + axis] =
        value;
    },
    markComputed(frame, point) {
      computed[frame * pointCount + point] = 1;
    },
    mapChannel(channel, map) {
      const before = analog.read(channel);
      const after = map(new Float64Array(before), 1);
      channels.set(
        channel,
        before.map((value, i) => (Number.isFinite(after[i]) ? after[i] : value)),
      );
    },
  });
  const unlessComputed = (first: number) => (value: number, at: number) =>
    computed[first * pointCount + at] ? 0 : value;
  const edited: MarkerTrial = {
    ...trial,
    readPositions: (first, count) =>
      positions?.slice(first * pointCount * 3, (first + count) * pointCount * 3) ??
      trial.readPositions(first, count),
    readResiduals:
      readResiduals && ((first, count) => readResiduals(first, count).map(unlessComputed(first))),
    readCameraMasks:
      readCameraMasks && ((first, count) => readCameraMasks(first, count).map(unlessComputed(first))),
    analog: { ...analog, read: (channel) => channels.get(channel)?.slice() ?? analog.read(channel) },
  };
  return {
    clip: positions || channels.size > 0 ? edited : trial,
    edits: [{ kind: 'samples', write }],
    notes,
  };
}

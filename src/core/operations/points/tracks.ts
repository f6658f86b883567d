import type { MarkerTrial } from '../../model/markerTrial';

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

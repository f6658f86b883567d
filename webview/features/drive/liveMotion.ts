import { interpolateJoint } from '../../../src/core/model/interpolate';
import { FRAME_RATE, TURN, VELOCITY_FORWARD } from '../../../src/core/pfnn/body';
import { Character } from '../../../src/core/pfnn/character/character';
import type { Model } from '../../../src/core/pfnn/model';
import type { FloorPlace, Steered } from '../../state/viewerState';

/** How long the camera's place, its turn and the readout take to catch up. */
const PLACE_SECONDS = 0.12;
const YAW_SECONDS = 0.7;
const PACE_SECONDS = 0.5;

/** A character that steps at the rate of its training, and has a pose for any moment between two steps. */
export class LiveMotion {
  /** Channel values at the present moment. */
  readonly values: Float64Array;
  /** Follows the character without the sway of its steps. */
  readonly trailing: Steered = { x: 0, z: 0, yaw: 0, seconds: 0, pivots: [] };
  readonly pace = { speed: 0, turn: 0, isRunning: false };
  private readonly character: Character;
  /** The last two frames, and how far the present is from the one to the other. */
  private readonly between: { values: Float64Array; fromStart: number; toStart: number; fraction: number };
  private readonly placeBefore: FloorPlace = { x: 0, z: 0, yaw: 0 };

  constructor(
    readonly model: Model,
    private readonly onFrame: (values: Float64Array) => void,
  ) {
    const { columnCount } = model.body.skeleton;
    this.character = new Character(model);
    this.values = this.character.step(0, 0).slice();
    const values = new Float64Array(2 * columnCount);
    values.set(this.values, columnCount);
    this.between = { values, fromStart: 0, toStart: columnCount, fraction: 1 };
  }

  advance(seconds: number, speed: number, turn: number): void {
    const { between, trailing, placeBefore: before } = this;
    const { skeleton } = this.model.body;
    for (between.fraction += seconds * FRAME_RATE; between.fraction >= 1; between.fraction--)
      this.step(speed, turn);
    for (const joint of skeleton.joints) interpolateJoint(skeleton, joint, between, this.values, 0);

    const { x, z, yaw } = this.character.poser.place;
    const { fraction } = between;
    trailing.seconds += seconds;
    const share = 1 - Math.exp(-seconds / PLACE_SECONDS);
    trailing.x += share * (before.x + fraction * (x - before.x) - trailing.x);
    trailing.z += share * (before.z + fraction * (z - before.z) - trailing.z);
    trailing.yaw += (1 - Math.exp(-seconds / YAW_SECONDS)) * (yaw - trailing.yaw);
  }

  private step(speed: number, turn: number): void {
    const { character, between, pace } = this;
    Object.assign(this.placeBefore, character.poser.place);
    const values = character.step(speed, turn);
    between.values.copyWithin(0, between.toStart).set(values, between.toStart);
    const { frame, running } = character.controller;
    pace.isRunning = running > 0.5;
    this.trailing.pivots = character.feet.pivots;
    pace.speed += (frame[VELOCITY_FORWARD] - pace.speed) / (PACE_SECONDS * FRAME_RATE);
    pace.turn += (frame[TURN] - pace.turn) / (PACE_SECONDS * FRAME_RATE);
    this.onFrame(values);
  }
}

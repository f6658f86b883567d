// From a player's target speed and turn to frames: which gait the network is asked for, and how fast that is played.
import { clamp } from '../../model/arithmetic';
import { smoothStep } from '../../model/geometry';
import { FRAME_RATE, HEIGHT, layoutOf, TURN, VELOCITY_FORWARD, VELOCITY_LEFT } from '../body';
import { MIN_RUN_SPEED } from '../data/trainingWindows';
import { type Model, Predictor } from '../model';

/** In m/s² and rad/s²: the limits at which the controls approach their targets. */
const ACCELERATION = 2.5;
const TURN_ACCELERATION = 5;
/** The same for the share of its own speed at which a gait is played. */
const SHARE_CHANGE = 1;
/** A walk that is sped up takes this power of the share from longer strides, and the rest from quicker ones. */
const STRIDE_POWER = 0.5;
/** How quickly, and how far, a control is raised or lowered while the network misses the target. */
const TRIM_PER_SECOND = 0.5;
const MAX_SPEED_TRIM = 0.3;
const MAX_TURN_TRIM = 0.5;
/** Metres a second under which the character is meant to stand. */
export const STANDING_SPEED = 0.2;
/** Metres a second. Between these a network blends its walk and its run, and that has the footfalls of neither. */
const PURE = { walk: 1.5, run: 2.6 };
/** Metres a second: a walk breaks into a run above the first, and goes back below the second. */
const BREAKS = { up: 1.95, down: 1.8 };

const within = (value: number, limit: number): number => clamp(value, -limit, limit);

export class Controller {
  /** The latest frame at `FRAME_RATE`, not normalised. */
  readonly frame: Float32Array;
  private readonly predictor: Predictor;
  /** The network's last four frames, oldest first, and how far the present is from the second to the third. */
  private readonly recent: Float32Array[];
  private fraction = 0;
  private wantsRun = false;
  /** What the network is asked for, and the share of that speed at which it is played. */
  private speed = 0;
  private turn = 0;
  private share = 1;
  /** A share of the speed, and radians a second. */
  private speedTrim = 0;
  private turnTrim = 0;

  constructor(private readonly model: Model) {
    this.predictor = new Predictor(model);
    this.frame = model.start.frame.slice();
    this.recent = [0, 1, 2, 3].map(() => this.frame.slice());
  }

  /** From 0 in a walk to 1 in a run. */
  get running(): number {
    return smoothStep(PURE.walk, PURE.run, Math.abs(this.speed));
  }

  get isMeantToStand(): boolean {
    return this.speed === 0 && this.turn === 0;
  }

  /** One frame on: metres a second ahead, radians a second to the left. */
  step(targetSpeed: number, targetTurn: number): Float32Array {
    const { frame, recent } = this;
    const [least, greatest] = this.model.speeds;
    const target = clamp(targetSpeed, least, greatest);
    const speed = this.gaitSpeed(target);
    this.share += within((speed === target ? 1 : target / speed) - this.share, SHARE_CHANGE / FRAME_RATE);
    const stride = Math.max(1, this.share) ** STRIDE_POWER;
    const tempo = this.share / stride;
    for (this.fraction += tempo; this.fraction >= 1; this.fraction--) {
      recent.push(...recent.splice(0, 1));
      recent[3].set(this.predict(speed, targetTurn / tempo));
    }
    // A cubic B-spline, which also evens out the network's jitter, and by as much on a frame as between two.
    const [along, left] = [this.fraction, 1 - this.fraction];
    const weights = [
      left ** 3,
      4 - 6 * along ** 2 + 3 * along ** 3,
      4 - 6 * left ** 2 + 3 * left ** 3,
      along ** 3,
    ];
    frame.fill(0);
    recent.forEach((each, at) => {
      for (let i = 0; i < frame.length; i++) frame[i] += (weights[at] / 6) * each[i];
    });
    const { mean, body } = this.model;
    const { contacts } = layoutOf(body);
    for (let i = HEIGHT; i < contacts; i++) frame[i] += (stride - 1) * (frame[i] - mean[i]);
    frame[VELOCITY_LEFT] *= tempo;
    frame[VELOCITY_FORWARD] *= this.share;
    frame[TURN] *= tempo;
    return frame;
  }

  /** The speed nearest to the target at which the network has a pure gait. */
  private gaitSpeed(target: number): number {
    const [least, greatest] = this.model.speeds;
    const [size, limit] = [Math.abs(target), target < 0 ? -least : greatest];
    const runs = limit > MIN_RUN_SPEED;
    this.wantsRun = runs && size > (this.wantsRun ? BREAKS.down : BREAKS.up);
    if (!runs) return target;
    const pure = this.wantsRun ? Math.max(size, PURE.run) : Math.min(size, PURE.walk);
    return clamp(Math.sign(target) * pure, least, greatest);
  }

  private predict(speed: number, turn: number): Float32Array {
    const speedGap = speed - this.speed;
    this.speed += within(speedGap, ACCELERATION / FRAME_RATE);
    this.turn += within(turn - this.turn, TURN_ACCELERATION / FRAME_RATE);
    const frame = this.predictor.step(this.speed * (1 + this.speedTrim), this.turn + this.turnTrim);
    const gain = TRIM_PER_SECOND / FRAME_RATE;
    // The body lags a changing speed. Trimming for that would overshoot, perhaps into another gait.
    if (Math.abs(this.speed) > STANDING_SPEED && Math.abs(speedGap) < ACCELERATION / FRAME_RATE)
      this.speedTrim = within(
        this.speedTrim + gain * (1 - frame[VELOCITY_FORWARD] / this.speed),
        MAX_SPEED_TRIM,
      );
    this.turnTrim = within(this.turnTrim + gain * (this.turn - frame[TURN]), MAX_TURN_TRIM);
    return frame;
  }
}

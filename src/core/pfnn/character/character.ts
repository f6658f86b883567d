import { t } from '@vscode/l10n';
import type { SkeletonClip } from '../../model/clip';
import { Refusal } from '../../model/refusal';
import { type CharacterRig, FRAME_RATE, layoutOf, TURN, VELOCITY_FORWARD, VELOCITY_LEFT } from '../body';
import { type Model, conditionOf } from '../model';
import { predict } from '../network/network';
import { FootLock } from './footLock';
import { Poser } from './poser';

/** In deviations. No capture goes so far, and a network that strays cannot run away. */
const FURTHEST = 8;

const within = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/** The network, fed with its own frames and phase. */
export class Predictor {
  /** The latest frame, not normalised. */
  readonly frame: Float32Array;
  private readonly past: Float32Array;

  /** `frames` are the past ones, oldest first; a single one stands for them all. */
  constructor(
    private readonly model: Model,
    frames = model.start.frame,
    public phase = model.start.phase,
  ) {
    const { mean, deviation, network } = model;
    const { size } = layoutOf(model.body);
    this.past = new Float32Array(network.history * size).map(
      (_, i) => (frames[i % frames.length] - mean[i % size]) / deviation[i % size],
    );
    this.frame = frames.slice(-size);
  }

  step(speed: number, turn: number): Float32Array {
    const { model, past, frame } = this;
    const next = predict(model.network, past, conditionOf(model, this.phase, speed, turn));
    for (let i = 0; i < next.length; i++) {
      next[i] = within(next[i], FURTHEST);
      frame[i] = next[i] * model.deviation[i] + model.mean[i];
    }
    past.copyWithin(0, next.length).set(next, past.length - next.length);
    this.phase =
      (this.phase + Math.max(0, frame[layoutOf(model.body).phaseStep]) / FRAME_RATE) % (2 * Math.PI);
    return frame;
  }
}

/** A wish is reached at no more than this, a second: a body neither starts nor turns at once. */
const ACCELERATION = 2.5;
const TURN_ACCELERATION = 5;
/** How quickly, and how far, a control is raised or lowered while the network misses the wish. */
const TRIM_PER_SECOND = 0.5;
const GREATEST_SPEED_TRIM = 0.3;
const GREATEST_TURN_TRIM = 0.5;
/** Metres a second under which the character is meant to stand. */
const STANDING_SPEED = 0.2;
/** Metres that a standing foot may be held from where the network has it. */
const WIDEST_STANCE = 0.08;

/** A figure to steer. The network makes every frame, root and all; the controls are its one input from outside. */
export class Character {
  readonly poser: Poser;
  readonly predictor: Predictor;
  private readonly feet: readonly FootLock[];
  private speed = 0;
  private turn = 0;
  /** A share of the speed, and radians a second. */
  private speedTrim = 0;
  private turnTrim = 0;

  constructor(private readonly model: Model) {
    const { body } = model;
    this.predictor = new Predictor(model);
    this.poser = new Poser(body);
    this.feet = body.legs.map((leg) => new FootLock(body, leg, this.poser));
  }

  /** One frame on, at `FRAME_RATE`: metres a second ahead, radians a second to the left. The values are reused. */
  step(wishedSpeed: number, wishedTurn: number): Float64Array {
    const [least, greatest] = this.model.speeds;
    const speedGap = Math.max(least, Math.min(greatest, wishedSpeed)) - this.speed;
    this.speed += within(speedGap, ACCELERATION / FRAME_RATE);
    this.turn += within(wishedTurn - this.turn, TURN_ACCELERATION / FRAME_RATE);
    const frame = this.predictor.step(this.speed * (1 + this.speedTrim), this.turn + this.turnTrim);
    const gain = TRIM_PER_SECOND / FRAME_RATE;
    // The body lags a changing speed. Trimming for that would overshoot, perhaps into another gait.
    if (Math.abs(this.speed) > STANDING_SPEED && Math.abs(speedGap) < ACCELERATION / FRAME_RATE)
      this.speedTrim = within(
        this.speedTrim + gain * (1 - frame[VELOCITY_FORWARD] / this.speed),
        GREATEST_SPEED_TRIM,
      );
    this.turnTrim = within(this.turnTrim + gain * (this.turn - frame[TURN]), GREATEST_TURN_TRIM);

    const isDown = (contact: number): boolean => frame[layoutOf(this.model.body).contacts + contact] > 0.5;
    // A standing network is never quite still, and over minutes its creep would drag the feet along.
    const isMeantToStand = this.speed === 0 && this.turn === 0;
    if (isMeantToStand && isDown(0) && isDown(2) && Math.abs(frame[VELOCITY_FORWARD]) < STANDING_SPEED) {
      frame[VELOCITY_LEFT] = frame[VELOCITY_FORWARD] = frame[TURN] = 0;
      this.closeStance();
    }
    this.poser.advance(frame);
    this.feet.forEach((foot, side) => foot.apply(isDown(2 * side), isDown(2 * side + 1)));
    return this.poser.values;
  }

  /** Carries the figure to the origin, facing ahead, in mid-stride: a held foot stays held. */
  returnToOrigin(): void {
    const carrying = this.poser.returnToOrigin();
    for (const foot of this.feet) foot.carry(carrying);
  }

  /** A stop in mid-stride would leave the held feet far apart, so they are brought in, one at a time. */
  private closeStance(): void {
    const [left, right] = this.feet;
    const further = left.displacement > right.displacement ? left : right;
    if (!left.isClosing && !right.isClosing && further.displacement > WIDEST_STANCE) further.close();
  }
}

/** Frames of channel values as a clip on the body's skeleton, in its units. */
export function clipOf({ skeleton, unit, up }: CharacterRig, values: Float32Array): SkeletonClip {
  const stated = <T>(value: T): { value: T; source: 'stated' } => ({ value, source: 'stated' });
  const frameCount = values.length / skeleton.columnCount;
  return {
    kind: 'skeleton',
    format: 'pfnn',
    skeleton,
    values,
    frameCount,
    firstFrame: 1,
    frameRate: stated(FRAME_RATE),
    unit: stated(unit),
    up: stated(up),
  };
}

/** Before a generated clip begins, so that it begins at its speed. */
const RUN_UP_SECONDS = 4;

/** Steady motion from the origin. Throws `Refusal` for a body that cannot move, such as one without bone lengths. */
export function generateClip(model: Model, seconds: number, speed: number, turn: number): SkeletonClip {
  const { columnCount } = model.body.skeleton;
  const character = new Character(model);
  for (let frame = 0; frame < RUN_UP_SECONDS * FRAME_RATE; frame++) character.step(speed, turn);
  character.returnToOrigin();
  const values = new Float32Array(Math.max(1, Math.round(seconds * FRAME_RATE)) * columnCount);
  for (let at = 0; at < values.length; at += columnCount) values.set(character.step(speed, turn), at);
  if (!values.every(Number.isFinite))
    throw new Refusal('bad-model', t`The model is damaged: the motion that it makes is not finite.`);
  return clipOf(model.body, values);
}

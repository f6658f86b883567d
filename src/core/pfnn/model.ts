import { clamp } from '../model/arithmetic';
import { type CharacterRig, FRAME_RATE, layoutOf, TURN, VELOCITY_FORWARD } from './body';
import { type Network, predict } from './network/network';

/** All that is needed to drive a character. */
export interface Model {
  readonly body: CharacterRig;
  readonly network: Network;
  /** Per entry of a frame: the network sees (value − mean) / deviation. */
  readonly mean: Float32Array;
  readonly deviation: Float32Array;
  /** Where a character begins: the slowest frame that was trained on, not normalised, and its phase. */
  readonly start: { readonly frame: Float32Array; readonly phase: number };
  /** The least and the greatest speed that it was trained on, in metres a second. */
  readonly speeds: readonly [least: number, greatest: number];
}

/** The network's condition for the frame after one at `phase`. Speed and turn are scaled as the root's are. */
export function conditionOf(
  { mean, deviation }: Pick<Model, 'mean' | 'deviation'>,
  phase: number,
  speed: number,
  turn: number,
): Float32Array {
  const scaled = (value: number, entry: number): number => (value - mean[entry]) / deviation[entry];
  return Float32Array.of(
    Math.sin(phase),
    Math.cos(phase),
    scaled(speed, VELOCITY_FORWARD),
    scaled(turn, TURN),
  );
}

/** In deviations. No capture goes so far, and a network that strays cannot run away. */
const MAX_DEVIATIONS = 8;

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
      next[i] = clamp(next[i], -MAX_DEVIATIONS, MAX_DEVIATIONS);
      frame[i] = next[i] * model.deviation[i] + model.mean[i];
    }
    past.copyWithin(0, next.length).set(next, past.length - next.length);
    this.phase =
      (this.phase + Math.max(0, frame[layoutOf(model.body).phaseStep]) / FRAME_RATE) % (2 * Math.PI);
    return frame;
  }
}

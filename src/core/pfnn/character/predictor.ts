import { clamp } from '../../model/arithmetic';
import { FRAME_RATE, layoutOf } from '../body';
import { conditionOf, type Model } from '../model';
import { predict } from '../network/network';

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

import { TURN, VELOCITY_FORWARD, type CharacterRig } from './body';
import type { Network } from './network/network';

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
export function writeCondition(
  { mean, deviation }: Pick<Model, 'mean' | 'deviation'>,
  phase: number,
  speed: number,
  turn: number,
  out: Float32Array,
  at = 0,
): Float32Array {
  out[at] = Math.sin(phase);
  out[at + 1] = Math.cos(phase);
  out[at + 2] = (speed - mean[VELOCITY_FORWARD]) / deviation[VELOCITY_FORWARD];
  out[at + 3] = (turn - mean[TURN]) / deviation[TURN];
  return out;
}

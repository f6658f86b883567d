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

import { vec3 } from 'gl-matrix';
import type { SkeletonClip } from '../model/clip';
import { layoutOf } from './body';
import { clipOf } from './character/character';
import { Poser } from './character/poser';
import type { Take } from './data/take';
import { type Model, Predictor } from './model';

const VALIDATION_FRAMES = 200;

/** A held-out take beside the network's version of it. The clips share their first frame, at the origin. */
export interface Validation {
  readonly name: string;
  readonly truth: SkeletonClip;
  /** Without foot locking. */
  readonly network: SkeletonClip;
  /** Per frame, in metres: the mean distance between the same joints of the two. */
  readonly errors: Float32Array;
  /** The same with the roots made to coincide, so without the drift of the path. */
  readonly poseErrors: Float32Array;
  /** Per frame, in metres: the distance between the roots. */
  readonly rootErrors: Float32Array;
}

function validateTake(model: Model, { name, frames, phases, controls, frameCount }: Take): Validation {
  const { body } = model;
  const { movingJoints, skeleton, unit } = body;
  const { size } = layoutOf(body);
  const first = model.network.history - 1;
  const count = Math.min(VALIDATION_FRAMES, frameCount - first);
  const predictor = new Predictor(model, frames.subarray(0, (first + 1) * size), phases[first]);
  const posers = [new Poser(body), new Poser(body)];
  const values = posers.map(() => new Float32Array(count * skeleton.columnCount));
  const [errors, poseErrors, rootErrors] = [0, 1, 2].map(() => new Float32Array(count));
  const [drift, gap]: vec3[] = [0, 1].map(() => [0, 0, 0]);
  const share = unit.metres / movingJoints.length;

  for (let frame = 0; frame < count; frame++) {
    const at = first + frame;
    const truth = frames.subarray(at * size, (at + 1) * size);
    posers[0].advance(truth);
    posers[1].advance(frame === 0 ? truth : predictor.step(controls[at * 2 - 2], controls[at * 2 - 1]));
    posers.forEach((poser, side) => values[side].set(poser.values, frame * skeleton.columnCount));
    const [real, made] = posers.map(({ pose }) => pose.origins);
    vec3.subtract(drift, made[movingJoints[0]], real[movingJoints[0]]);
    rootErrors[frame] = vec3.length(drift) * unit.metres;
    for (const joint of movingJoints) {
      errors[frame] += share * vec3.length(vec3.subtract(gap, made[joint], real[joint]));
      poseErrors[frame] += share * vec3.distance(gap, drift);
    }
  }
  const [truth, network] = values.map((all) => clipOf(body, all));
  return { name, truth, network, errors, poseErrors, rootErrors };
}

/**
 * Runs the network from each take's first frames under the take's controls, on its own frames and phase. A take
 * that is no longer than the network's history leaves nothing to predict, and has no result.
 */
export function validate(model: Model, takes: readonly Take[]): Validation[] {
  return takes
    .filter(({ frameCount }) => frameCount > model.network.history)
    .map((take) => validateTake(model, take));
}

import { t } from '@vscode/l10n';
import { mean as meanOf } from '../model/arithmetic';
import { Refusal } from '../model/refusal';
import { HEIGHT, layoutOf, TURN, VELOCITY_FORWARD, VELOCITY_LEFT } from './body';
import { drawExamples, Example } from './data/example';
import type { TakeSet } from './data/takeSet';
import { speedOf, trainingWindows, usableWindows, type Window } from './data/trainingWindows';
import { type Model, conditionOf } from './model';
import { Rollout } from './network/rollout';
import { Random } from './random';

interface Parameters {
  readonly values: Float32Array;
  readonly gradients: Float32Array;
}

const BETA_1 = 0.9;
const BETA_2 = 0.99;
const EPSILON = 1e-8;
/** A rollout that runs away gives a gradient that would undo much training. */
const MAX_GRADIENT_NORM = 1;

class Adam {
  private readonly moments: readonly (readonly Float32Array[])[];
  private stepCount = 0;

  constructor(private readonly all: readonly Parameters[]) {
    this.moments = all.map(({ values }) => [0, 1].map(() => new Float32Array(values.length)));
  }

  step(learningRate: number): void {
    let sum = 0;
    for (const { gradients } of this.all)
      for (let i = 0; i < gradients.length; i++) sum += gradients[i] * gradients[i];
    const shrink = Math.min(1, MAX_GRADIENT_NORM / Math.sqrt(sum));
    this.stepCount++;
    const rate = (learningRate * Math.sqrt(1 - BETA_2 ** this.stepCount)) / (1 - BETA_1 ** this.stepCount);
    this.all.forEach(({ values, gradients }, index) => {
      const [means, squares] = this.moments[index];
      for (let i = 0; i < values.length; i++) {
        // The tiny term keeps the moments of a dead unit out of the slow subnormal range.
        const gradient = gradients[i] * shrink + 1e-15;
        const mean = (means[i] = BETA_1 * means[i] + (1 - BETA_1) * gradient);
        const square = (squares[i] = BETA_2 * squares[i] + (1 - BETA_2) * gradient * gradient);
        values[i] -= (rate * mean) / (Math.sqrt(square) + EPSILON);
      }
    });
  }
}

export interface TrainingOptions {
  readonly seed: number;
  readonly steps: number;
  /** Past frames that the network sees. */
  readonly history: number;
  /** Frames that it predicts in a row, each from its own earlier ones. */
  readonly rollout: number;
  /** The deviation of the noise on its input, in deviations of each entry. */
  readonly noise: number;
  readonly predictsChange: boolean;
}

export const DEFAULT_TRAINING: TrainingOptions = {
  seed: 1,
  steps: 2500,
  history: 2,
  rollout: 8,
  noise: 0.1,
  predictsChange: false,
};

export interface TrainingProgress {
  readonly step: number;
  /** The mean since the last report. */
  readonly loss: number;
  /** On held-out files, without noise; absent if there are none. */
  readonly validationLoss?: number;
}

const BATCH = 32;
const LEARNING_RATE = 0.002;
const WARM_UP_STEPS = 50;
const STEPS_PER_REPORT = 25;
const VALIDATION_BATCHES = 4;
const NOISE_TABLE = 1 << 16;

function lossWeightsOf({ body }: TakeSet): Float32Array {
  const { contacts, phaseStep, size } = layoutOf(body);
  const weights = new Float32Array(size).fill(1).fill(2, contacts);
  weights[VELOCITY_FORWARD] = 40;
  weights[TURN] = 10;
  weights[phaseStep] = 20;
  weights[VELOCITY_LEFT] = weights[HEIGHT] = 4;
  return weights;
}

function fillRow(rollout: Rollout, set: TakeSet, row: number, { frames, phases, controls }: Example): void {
  const { frameSize, history } = rollout.shape;
  const { truth, frameWidth, conditions } = rollout;
  const { mean, deviation } = set;
  for (let frame = 0; frame < history + conditions.length; frame++) {
    const [from, to] = [frame * frameSize, row * truth.stride + frame * frameWidth];
    for (let i = 0; i < frameSize; i++) truth.values[to + i] = (frames[from + i] - mean[i]) / deviation[i];
  }
  conditions.forEach(({ values, stride }, step) => {
    const last = history + step - 1;
    values.set(conditionOf(set, phases[last], controls[last * 2], controls[last * 2 + 1]), row * stride);
  });
}

function startOf(windows: readonly Window[], frameSize: number): Model['start'] {
  const movement = ({ take, start }: Window): number =>
    Math.hypot(
      take.controls[start * 2],
      take.controls[start * 2 + 1],
      take.frames[start * frameSize + VELOCITY_FORWARD],
    );
  const { take, start } = windows.reduce((best, other) => (movement(other) < movement(best) ? other : best));
  return {
    frame: take.frames.slice(start * frameSize, (start + 1) * frameSize),
    phase: take.phases[start] % (2 * Math.PI),
  };
}

/** To a centimetre a second, so that the sway of a standing clip is 0, without a sign. */
const rounded = (speed: number): number => Math.round(speed * 100) / 100 + 0;

/** Reports every few steps; leaving the loop cancels. The same takes and options give the same model. */
export function* train(set: TakeSet, options: TrainingOptions): Generator<TrainingProgress, Model> {
  const { body, mean, deviation } = set;
  const frameSize = layoutOf(body).size;
  const length = options.history + options.rollout;
  const windows = trainingWindows(set.training, body, length);
  const heldOut = usableWindows(set.validation, body, length);
  if (windows.length === 0)
    throw new Refusal('no-takes', t`No clip has ${length} frames in a row of standing, walking or running.`);

  const random = new Random(options.seed);
  const rollout = new Rollout({ ...options, frameSize, batch: BATCH }, lossWeightsOf(set));
  for (const { weights } of rollout.layers) {
    const spread = Math.sqrt(1 / weights.rows);
    for (let i = 0; i < weights.values.length; i++) weights.values[i] = spread * random.normal();
  }
  const adam = new Adam(
    rollout.layers.flatMap(({ weights, weightGradients, biases, biasGradients }) => [
      { values: weights.values, gradients: weightGradients.values },
      { values: biases, gradients: biasGradients },
    ]),
  );
  const { frameWidth, noise } = rollout;
  const noiseTable = new Float32Array(NOISE_TABLE + frameSize).map(() => options.noise * random.normal());
  const example = new Example(body, options.history, length);
  const examples = drawExamples(windows, example, random);

  function validate(): number {
    noise.fill(0);
    let sum = 0;
    for (let row = 0; row < VALIDATION_BATCHES * BATCH; row++) {
      const window = heldOut[Math.floor((row * heldOut.length) / (VALIDATION_BATCHES * BATCH))];
      fillRow(rollout, set, row % BATCH, example.copy(window));
      if (row % BATCH === BATCH - 1) sum += rollout.forward();
    }
    return sum / VALIDATION_BATCHES;
  }

  const losses: number[] = [];
  for (let step = 1; step <= options.steps; step++) {
    for (let row = 0; row < BATCH; row++) fillRow(rollout, set, row, examples.next().value);
    for (let at = 0; at < noise.length; at += frameWidth) {
      const from = random.index(NOISE_TABLE);
      noise.set(noiseTable.subarray(from, from + frameSize), at);
    }
    losses.push(rollout.forward());
    rollout.backward();
    const cosineDecay = 0.01 + 0.495 * (1 + Math.cos((Math.PI * step) / options.steps));
    adam.step(LEARNING_RATE * Math.min(1, step / WARM_UP_STEPS) * cosineDecay);
    if (step % STEPS_PER_REPORT > 0 && step < options.steps) continue;
    const loss = meanOf(losses.splice(0));
    if (!Number.isFinite(loss))
      throw new Refusal('no-takes', t`Training diverged at step ${step}. Try the default options.`);
    yield { step, loss, validationLoss: heldOut.length > 0 ? validate() : undefined };
  }
  const speeds = Float32Array.from(
    windows.flatMap((window) => (window.pace?.shares ?? [1]).map((share) => share * speedOf(window))),
  ).sort();
  return {
    body,
    network: rollout.toNetwork(),
    mean,
    deviation,
    start: startOf(windows, frameSize),
    speeds: [rounded(speeds[0]), rounded(speeds[speeds.length - 1])],
  };
}

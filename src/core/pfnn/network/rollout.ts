import { columnsOf, Matrices, type Matrix, padded } from './matrices';
import { CONDITION_SIZE, layerSizes, type Network, WIDTH } from './network';

/** A layer under training, which works on a batch of rows at once. */
class DenseLayer {
  readonly weights: Matrix;
  readonly biases: Float32Array;
  readonly weightGradients: Matrix;
  readonly biasGradients: Float32Array;
  private readonly transposed: Matrix;

  constructor(
    private readonly matrices: Matrices,
    inputs: number,
    outputs: number,
    private readonly rectifies: boolean,
  ) {
    this.weights = matrices.create(inputs, outputs);
    this.weightGradients = matrices.create(inputs, outputs);
    this.transposed = matrices.create(outputs, inputs);
    this.biases = new Float32Array(outputs);
    this.biasGradients = new Float32Array(outputs);
  }

  forward(input: Matrix, output: Matrix): void {
    const { rows, columns, stride, values } = output;
    for (let row = 0; row < rows; row++) values.set(this.biases, row * stride);
    this.matrices.addProduct(output, input, this.weights);
    if (!this.rectifies) return;
    for (let row = 0; row < rows; row++) {
      // Half of the values are negative, at random, so a branch would be mispredicted.
      for (let at = row * stride, end = at + columns; at < end; at++)
        values[at] = (values[at] + Math.abs(values[at])) / 2;
    }
  }

  /** Before the backward passes of a batch. */
  beginGradients(): void {
    const { rows, columns, values } = this.weights;
    const transposed = this.transposed.values;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++)
        transposed[column * rows + row] = values[row * columns + column];
    }
    this.weightGradients.values.fill(0);
    this.biasGradients.fill(0);
  }

  /** Adds to the layer's gradients and to `inputGradients`. `outputGradients` is laid out as `output`, and is overwritten. */
  backward(input: Matrix, output: Matrix, outputGradients: Matrix, inputGradients?: Matrix): void {
    const { rows, columns, stride, values } = outputGradients;
    const { biasGradients, rectifies } = this;
    for (let row = 0; row < rows; row++) {
      for (let column = 0, at = row * stride; column < columns; column++, at++) {
        if (rectifies) values[at] *= +(output.values[at] > 0);
        biasGradients[column] += values[at];
      }
    }
    this.matrices.addProduct(this.weightGradients, input, outputGradients, { transposesA: true });
    if (inputGradients) this.matrices.addProduct(inputGradients, outputGradients, this.transposed);
  }
}

export interface RolloutShape {
  readonly frameSize: number;
  readonly history: number;
  readonly rollout: number;
  /** A multiple of 4. */
  readonly batch: number;
  readonly predictsChange: boolean;
}

/** Each layer's input and output at one step, or the loss's gradients with respect to them. */
interface Wiring {
  readonly inputs: readonly Matrix[];
  readonly outputs: readonly Matrix[];
  readonly owned: readonly Matrix[];
}

/** The network run for several steps on its own predictions, and the gradient back through all of them. */
export class Rollout {
  readonly layers: readonly DenseLayer[];
  /** A frame's size with its padding. */
  readonly frameWidth: number;
  /** batch × (history + rollout) frames: the truth, to be filled in. */
  readonly truth: Matrix;
  /** The same shape: what is added to each frame before the network sees it. */
  readonly noise: Float32Array;
  /** Per step, batch × the condition, to be filled in. */
  readonly conditions: readonly Matrix[];
  private readonly seen: Matrix;
  private readonly seenGradients: Matrix;
  private readonly steps: readonly Wiring[];
  private readonly gradients: readonly Wiring[];

  /** `lossWeights` has one for each entry of a frame. */
  constructor(
    readonly shape: RolloutShape,
    private readonly lossWeights: Float32Array,
  ) {
    const { history, rollout, batch } = shape;
    const width = (this.frameWidth = padded(shape.frameSize));
    const sizes = layerSizes(width, history, padded(CONDITION_SIZE));
    const weightCount = sizes.reduce((sum, [inputs, outputs]) => sum + inputs * outputs, 0);
    const matrices = new Matrices(
      3 * weightCount + batch * (3 * (history + rollout) * width + 2 * rollout * (7 * WIDTH + width)),
    );
    this.layers = sizes.map(
      ([inputs, outputs], index) => new DenseLayer(matrices, inputs, outputs, index < sizes.length - 1),
    );
    [this.truth, this.seen, this.seenGradients] = [0, 1, 2].map(() =>
      matrices.create(batch, (history + rollout) * width),
    );
    this.noise = new Float32Array(this.truth.values.length);
    this.conditions = Array.from({ length: rollout }, () => matrices.create(batch, padded(CONDITION_SIZE)));
    const wire = (frames: Matrix, step: number): Wiring => {
      const owned = [WIDTH, WIDTH, 2 * WIDTH, WIDTH, WIDTH, width].map((columns) =>
        matrices.create(batch, columns),
      );
      const [ofHistory, ofCondition, joined, first, second, next] = owned;
      const past = columnsOf(frames, step * width, history * width);
      const [left, right] = [0, WIDTH].map((start) => columnsOf(joined, start, WIDTH));
      return {
        owned,
        inputs: [past, ofHistory, this.conditions[step], ofCondition, joined, first, second],
        outputs: [ofHistory, left, ofCondition, right, first, second, next],
      };
    };
    this.steps = this.conditions.map((_, step) => wire(this.seen, step));
    this.gradients = this.conditions.map((_, step) => wire(this.seenGradients, step));
  }

  /** The weighted mean square error of every prediction. */
  forward(): number {
    const { frameSize, history, batch, predictsChange } = this.shape;
    const { frameWidth: width, noise, lossWeights } = this;
    const { stride, values: truth } = this.truth;
    const seen = this.seen.values;
    for (let row = 0; row < batch; row++) {
      for (let at = row * stride, end = at + history * width; at < end; at++)
        seen[at] = truth[at] + noise[at];
    }
    let loss = 0;
    this.steps.forEach(({ inputs, outputs }, step) => {
      this.layers.forEach((layer, index) => layer.forward(inputs[index], outputs[index]));
      const next = outputs[outputs.length - 1].values;
      let sum = 0;
      for (let row = 0; row < batch; row++) {
        for (let i = 0, at = row * stride + (history + step) * width; i < frameSize; i++, at++) {
          const value = predictsChange ? (next[row * width + i] += seen[at - width]) : next[row * width + i];
          sum += lossWeights[i] * (value - truth[at]) * (value - truth[at]);
          seen[at] = value + noise[at];
        }
      }
      loss += sum;
    });
    return loss * this.lossScale;
  }

  /** After `forward`: sets each layer's gradients. */
  backward(): void {
    const { frameSize, history, rollout, batch, predictsChange } = this.shape;
    const { frameWidth: width, layers, lossWeights } = this;
    const { stride, values: truth } = this.truth;
    const seenGradients = this.seenGradients.values.fill(0);
    const scale = 2 * this.lossScale;
    for (const layer of layers) layer.beginGradients();
    for (let step = rollout - 1; step >= 0; step--) {
      const { inputs, outputs } = this.steps[step];
      const gradients = this.gradients[step];
      for (const { values } of gradients.owned) values.fill(0);
      const [next, nextGradients] = [outputs, gradients.outputs].map((all) => all[all.length - 1].values);
      for (let row = 0; row < batch; row++) {
        for (let i = 0, at = row * stride + (history + step) * width; i < frameSize; i++, at++) {
          const gradient = seenGradients[at] + scale * lossWeights[i] * (next[row * width + i] - truth[at]);
          nextGradients[row * width + i] = gradient;
          if (predictsChange) seenGradients[at - width] += gradient;
        }
      }
      for (let index = layers.length - 1; index >= 0; index--) {
        // The condition is given, so it has no gradient.
        const inputGradients = inputs[index] === this.conditions[step] ? undefined : gradients.inputs[index];
        layers[index].backward(inputs[index], outputs[index], gradients.outputs[index], inputGradients);
      }
    }
  }

  /** A copy of the weights, without their padding. */
  toNetwork(): Network {
    const { frameSize, history, predictsChange } = this.shape;
    const layers = layerSizes(frameSize, history).map(([inputs, outputs], index) => {
      const { weights: source, biases } = this.layers[index];
      const weights = new Float32Array(inputs * outputs);
      for (let input = 0; input < inputs; input++) {
        const row =
          index === 0 ? Math.floor(input / frameSize) * this.frameWidth + (input % frameSize) : input;
        weights.set(
          source.values.subarray(row * source.stride, row * source.stride + outputs),
          input * outputs,
        );
      }
      return { inputs, outputs, weights, biases: biases.slice(0, outputs) };
    });
    return { history, predictsChange, layers };
  }

  private get lossScale(): number {
    const { frameSize, rollout, batch } = this.shape;
    return 1 / (frameSize * rollout * batch);
  }
}

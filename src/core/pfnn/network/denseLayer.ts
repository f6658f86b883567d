import type { Matrices, Matrix } from './matrices';

/** A layer under training, which works on a batch of rows at once. */
export class DenseLayer {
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

  /** Adds to the layer's gradients and to `byInput`. `byOutput` is laid out as `output`, and is spent. */
  backward(input: Matrix, output: Matrix, byOutput: Matrix, byInput?: Matrix): void {
    const { rows, columns, stride, values } = byOutput;
    const { biasGradients, rectifies } = this;
    for (let row = 0; row < rows; row++) {
      for (let column = 0, at = row * stride; column < columns; column++, at++) {
        if (rectifies) values[at] *= +(output.values[at] > 0);
        biasGradients[column] += values[at];
      }
    }
    this.matrices.addTransposedProduct(this.weightGradients, input, byOutput);
    if (byInput) this.matrices.addProduct(byInput, byOutput, this.transposed);
  }
}

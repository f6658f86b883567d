import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import wabt from 'wabt';
import { KERNEL_BASE64 } from '../../../src/core/pfnn/network/kernelBytes';
import { columnsOf, Matrices, type Matrix } from '../../../src/core/pfnn/network/matrices';
import { CONDITION_SIZE, predict } from '../../../src/core/pfnn/network/network';
import { Rollout } from '../../../src/core/pfnn/network/rollout';
import { Random } from '../../../src/core/pfnn/random';

function scatter(values: Float32Array, random: Random, deviation = 1): void {
  for (let i = 0; i < values.length; i++) values[i] = deviation * random.normal();
}

describe('the kernel', () => {
  it('has the bytes that kernel.wat assembles to', async () => {
    const source = readFileSync('src/core/pfnn/network/kernel.wat', 'utf8');
    const { buffer } = (await wabt()).parseWat('kernel.wat', source).toBinary({});
    expect(KERNEL_BASE64).toBe(Buffer.from(buffer).toString('base64'));
  });

  const SIZES = [
    [4, 1, 8],
    [8, 13, 24],
    [32, 128, 136],
  ];
  describe.each([false, true])('transposed: %s', (transposed) => {
    it.each(SIZES)(
      'adds a plain %i × %i × %i product, and leaves the columns beside it',
      (rows, depth, columns) => {
        const random = new Random(1);
        const matrices = new Matrices(1 << 16);
        const wide = (height: number, width: number): Matrix => {
          const matrix = matrices.create(height, width + 16);
          scatter(matrix.values, random);
          return matrix;
        };
        const a = transposed ? columnsOf(wide(depth, rows), 8, rows) : columnsOf(wide(rows, depth), 8, depth);
        const b = columnsOf(wide(depth, columns), 8, columns);
        const whole = wide(rows, columns);
        const entry = ({ values, stride }: Matrix, row: number, column: number) =>
          values[row * stride + column];
        const expected = Array.from(whole.values);
        for (let row = 0; row < rows; row++) {
          for (let column = 0; column < columns; column++) {
            for (let k = 0; k < depth; k++) {
              const factor = transposed ? entry(a, k, row) : entry(a, row, k);
              expected[row * whole.stride + 8 + column] += factor * entry(b, k, column);
            }
          }
        }
        matrices.addProduct(columnsOf(whole, 8, columns), a, b, { transposesA: transposed });
        expect(Math.max(...expected.map((value, i) => Math.abs(value - whole.values[i])))).toBeLessThan(1e-4);
      },
    );
  });
});

describe.each([false, true])('a rollout with predictsChange %s', (predictsChange) => {
  // The frame is not a multiple of 8, so it is padded.
  const shape = { frameSize: 11, history: 2, rollout: 3, batch: 4, predictsChange };
  const { frameSize, history, batch } = shape;
  const lossWeights = Float32Array.from({ length: frameSize }, (_, i) => 1 + (i % 3));

  function randomRollout(): Rollout {
    const random = new Random(7);
    const rollout = new Rollout(shape, lossWeights);
    for (const { weights, biases } of rollout.layers) {
      scatter(weights.values, random, Math.sqrt(2 / weights.rows));
      scatter(biases, random, 0.1);
    }
    for (let at = 0; at < rollout.noise.length; at += rollout.frameWidth) {
      scatter(rollout.truth.values.subarray(at, at + frameSize), random);
      scatter(rollout.noise.subarray(at, at + frameSize), random, 0.1);
    }
    for (const { values, stride } of rollout.conditions)
      for (let at = 0; at < values.length; at += stride)
        scatter(values.subarray(at, at + CONDITION_SIZE), random);
    return rollout;
  }

  it('has the gradient that finite differences give, in every layer', () => {
    const rollout = randomRollout();
    const random = new Random(3);
    // Twice, as gradients left from one batch must not reach the next.
    for (let pass = 0; pass < 2; pass++) {
      rollout.forward();
      rollout.backward();
    }
    const parameters = rollout.layers.flatMap((layer) => [
      [layer.weights.values, layer.weightGradients.values],
      [layer.biases, layer.biasGradients],
    ]);
    for (const [index, [values, gradients]] of parameters.entries()) {
      const pairs = Array.from({ length: 24 }, () => {
        const at = random.index(values.length);
        const kept = values[at];
        const [above, below] = [3e-4, -3e-4].map((step) => {
          values[at] = kept + step;
          return { value: values[at], loss: rollout.forward() };
        });
        values[at] = kept;
        return [(above.loss - below.loss) / (above.value - below.value), gradients[at]];
      });
      // Rounding to float32, and a ReLU that bends within the step, each leave a little.
      const miss = Math.hypot(...pairs.map(([measured, derived]) => measured - derived));
      expect(miss / Math.hypot(...pairs.map(([measured]) => measured)), `array ${index}`).toBeLessThan(0.02);
    }
  });

  it('has the loss of `predict` fed with its own frames', () => {
    const rollout = randomRollout();
    const network = rollout.toNetwork();
    let sum = 0;
    for (let row = 0; row < batch; row++) {
      const frameOf = (values: Float32Array, frame: number): Float32Array =>
        values.subarray(row * rollout.truth.stride + frame * rollout.frameWidth).slice(0, frameSize);
      const noisy = (values: Float32Array, frame: number): number[] =>
        Array.from(frameOf(rollout.noise, frame), (noise, i) => values[i] + noise);
      const seen = [0, 1].flatMap((frame) => noisy(frameOf(rollout.truth.values, frame), frame));
      rollout.conditions.forEach(({ values, stride }, step) => {
        const past = Float32Array.from(seen.slice(-history * frameSize));
        const condition = values.subarray(row * stride, row * stride + CONDITION_SIZE);
        const next = predict(network, past, condition);
        frameOf(rollout.truth.values, history + step).forEach((truth, i) => {
          sum += lossWeights[i] * (next[i] - truth) ** 2;
        });
        seen.push(...noisy(next, history + step));
      });
    }
    expect(rollout.forward() / (sum / (batch * shape.rollout * frameSize))).toBeCloseTo(1, 5);
  });
});

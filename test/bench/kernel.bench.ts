// The matrix kernel beside TensorFlow.js's WASM back end, each on one thread, on the products of a training step.
import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { layoutOf } from '../../src/core/pfnn/body';
import { Matrices, padded, type Matrix } from '../../src/core/pfnn/network/matrices';
import { CONDITION_SIZE, layerSizes } from '../../src/core/pfnn/network/network';
import { Random } from '../../src/core/pfnn/random';
import { DEFAULT_TRAINING } from '../../src/core/pfnn/training';
import { bestSeconds, report } from './measure';

const BATCH = 32;
const JOINTS = 22;
const REPEATS = 40;

if (!(await tf.setBackend('wasm'))) throw new Error("TensorFlow.js's WASM back end did not start.");

const matrices = new Matrices(1 << 21);
const random = new Random(1);
function operand(rows: number, columns: number): { ours: Matrix; theirs: tf.Tensor2D } {
  const ours = matrices.create(rows, columns);
  ours.values.set(ours.values.map(() => random.normal()));
  return { ours, theirs: tf.tensor2d(ours.values.slice(), [rows, columns]) };
}

const frameWidth = padded(layoutOf({ movingJoints: Array(JOINTS).fill(0) }).size);
const sizes = layerSizes(frameWidth, DEFAULT_TRAINING.history, padded(CONDITION_SIZE));
// A layer's forward pass, its gradient by the input, and its gradient by the weights. Both sides are handed
// weights that are transposed already; the last product transposes its left side.
const products = sizes.flatMap(([inputs, outputs]) =>
  [
    { a: operand(BATCH, inputs), b: operand(inputs, outputs), transposes: false },
    { a: operand(BATCH, outputs), b: operand(outputs, inputs), transposes: false },
    { a: operand(BATCH, inputs), b: operand(BATCH, outputs), transposes: true },
  ].map((product) => {
    const { a, b, transposes } = product;
    return { ...product, c: matrices.create(transposes ? a.ours.columns : a.ours.rows, b.ours.columns) };
  }),
);
type Product = (typeof products)[number];

function runOurs({ a, b, c, transposes }: Product): void {
  c.values.fill(0);
  matrices.addProduct(c, a.ours, b.ours, { transposesA: transposes });
}
const runTheirs = ({ a, b, transposes }: Product): tf.Tensor => tf.matMul(a.theirs, b.theirs, transposes);

for (const product of products) {
  runOurs(product);
  const theirs = runTheirs(product).dataSync();
  if (!product.c.values.every((value, i) => Math.abs(value - theirs[i]) < 1e-3))
    throw new Error('The two products differ.');
}

async function gigaflops(chosen: readonly Product[], run: (product: Product) => void): Promise<number> {
  const operations = chosen.reduce((sum, { b, c }) => sum + 2 * c.rows * c.columns * b.ours.rows, 0);
  const seconds = await bestSeconds(() => {
    for (let repeat = 0; repeat < REPEATS; repeat++) chosen.forEach(run);
  }, 5);
  return (REPEATS * operations) / seconds / 1e9;
}

async function compare(chosen: readonly Product[]): Promise<{ ratio: number; detail: string }> {
  const ours = await gigaflops(chosen, runOurs);
  const theirs = await gigaflops(chosen, (product) => runTheirs(product).dispose());
  return { ratio: ours / theirs, detail: `${ours.toFixed(1)} GFLOP/s against ${theirs.toFixed(1)}` };
}

const { ratio, detail } = await compare(products);
report("a training step's products, times as fast as TensorFlow.js", ratio, { atLeast: 3 }, detail);
for (const transposes of [false, true]) {
  const part = await compare(products.filter((product) => product.transposes === transposes));
  console.log(`       those ${transposes ? 'with' : 'without'} a transpose: ${part.detail}`);
}

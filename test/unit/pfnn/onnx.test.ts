import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, it } from 'vitest';
import { Predictor } from '../../../src/core/pfnn/model';
import { encodeOnnx } from '../../../src/core/pfnn/onnx';
import { briefModel, smallSet } from './sampleTakes';

env.wasm.numThreads = 1;
const set = smallSet();
const size = set.mean.length;

it.each([
  { history: 2, predictsChange: false },
  { history: 3, predictsChange: true },
])('onnxruntime gives our next frame for a batch, with %j', async (options) => {
  const model = briefModel(set, options);
  const rows = [
    { start: 5, phase: 0.4, controls: [0.8, 0.5] },
    { start: 40, phase: 4, controls: [1.5, -0.3] },
  ].map((row) => ({
    ...row,
    past: set.validation[0].frames.slice(row.start * size, (row.start + options.history) * size),
  }));
  const tensor = (valuesOf: (row) => number[], ...sizes: number[]): Tensor =>
    new Tensor('float32', rows.flatMap(valuesOf), [rows.length, ...sizes]);
  const session = await InferenceSession.create(encodeOnnx(model));
  const { next } = await session.run({
    history: tensor(({ past }) => [...past], options.history, size),
    phase: tensor(({ phase }) => [phase], 1),
    controls: tensor(({ controls }) => controls, 2),
  });
  await session.release();

  const ours = rows.flatMap(({ past, phase, controls: [speed, turn] }) => [
    ...new Predictor(model, past, phase).step(speed, turn),
  ]);
  expect(next.dims).toEqual([rows.length, size]);
  expect(Math.max(...ours.map((value, i) => Math.abs(value - Number(next.data[i]))))).toBeLessThan(1e-5);
});

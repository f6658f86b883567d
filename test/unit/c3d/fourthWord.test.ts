import { expect, it } from 'vitest';
import { readC3d } from '../../../src/core/formats/c3d/readC3d';
import { buildC3d } from '../../support/c3dBytes';

it.each([
  [0, 0, 0],
  [-0, 0, 0],
  [0.9, 0, 0],
  [1, 1, 0],
  [258.75, 2, 1],
  [32_767, 255, 127],
  [65_536 + 515, 3, 2],
  [NaN, 0, 0],
  [32_768, NaN, 0],
  [65_535, NaN, 0],
  [-0.5, NaN, 0],
  [-1, NaN, 0],
  [256, 0, 1],
])('a fourth word stored as the float %d has %d steps and the cameras %d', (word, steps, mask) => {
  const { trial } = readC3d(buildC3d({ scale: -0.5, data: [1, 2, 3, word] }));
  expect([...trial.readPositions(0, 1)]).toEqual(Number.isNaN(steps) ? [NaN, NaN, NaN] : [1, 2, 3]);
  expect([trial.readResiduals(0, 1)[0], trial.readCameraMasks(0, 1)[0]]).toEqual([steps / 2, mask]);
});

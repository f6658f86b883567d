import { expect, it } from 'vitest';
import type { MarkerTrial } from '../../../src/core/model/markerTrial';
import { runAtOnce, SharedSteps } from '../../../src/core/model/slices';
import { clipFrom, shareClip } from '../../../src/platform/sharedMemory';
import { analog, labTrial, markers, segments } from '../../support/labTrial';

it('takes up shared steps where another caller gave up', () => {
  const taken = [];
  const work = new SharedSteps(function* () {
    for (const step of [1, 2, 3]) yield taken.push(step);
    return 'done';
  });
  work.result().next();
  expect([runAtOnce(work.result()), runAtOnce(work.result())]).toEqual(['done', 'done']);
  expect(taken).toEqual([1, 2, 3]);
});

it('gives every caller the error of shared steps', () => {
  const work = new SharedSteps(function* () {
    yield;
    throw new Error('broken');
  });
  expect(() => runAtOnce(work.result())).toThrow('broken');
  expect(() => runAtOnce(work.result())).toThrow('broken');
});

it('posts a trial with its samples', () => {
  const parts = [
    markers(2, { 1: [[1, 2]] }),
    analog([[1], [2], [3]]),
    segments({ hip: (frame) => [frame, 0, 0] }),
  ];
  const trial = labTrial(3, ...parts);
  const posted = clipFrom(structuredClone(runAtOnce(shareClip(trial)))) as MarkerTrial;
  expect(posted.readPositions(1, 2)).toEqual(trial.readPositions(1, 2));
  expect([...posted.analog.read(0)]).toEqual([1, 2, 3]);
  expect(posted.rotations.read(2, 1)[12]).toBe(2);
  expect(posted.readResiduals).toBeUndefined();
});

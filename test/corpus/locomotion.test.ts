// MOCAP_SEEDS=3,4 tries other seeds.
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  expectWalk,
  steadyMinute,
  train,
  TRAINING_MILLISECONDS,
  useModelFolder,
  WALKS,
} from '../support/trainedCharacter';

const SEEDS = (process.env.MOCAP_SEEDS ?? '7').split(',');
const RUNS = [
  [2.6, 0],
  [3, 0.5],
  [3, -0.5],
  [3.5, 0],
];

useModelFolder();

// In the capture, the head is at least 1.55 m above the lower ankle in a straight walk, and 1.41 m in a run.
describe.each(SEEDS)('trained on the locomotion set with seed %s', (seed) => {
  beforeAll(() => train(join(process.env.MOCAP_CORPUS, 'locomotion'), seed), TRAINING_MILLISECONDS);

  it.each(WALKS)('walks at %f m/s and %f rad/s', (speed, turn) => expectWalk(speed, turn, 1.48));

  it.each(RUNS)('runs at %f m/s and %f rad/s', async (speed, turn) => {
    const { stepsPerSecond, lowestHead } = await steadyMinute(speed, turn);
    expect(lowestHead).toBeGreaterThan(1.3);
    expect(stepsPerSecond).toBeGreaterThan(3);
    expect(stepsPerSecond).toBeLessThan(4);
  });
});

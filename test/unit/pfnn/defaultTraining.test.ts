import { beforeAll, describe, expect, it } from 'vitest';
import {
  expectWalk,
  generated,
  train,
  TRAINING_MILLISECONDS,
  useModelFolder,
  WALKS,
} from '../../support/trainedCharacter';

useModelFolder();

// The samples' head is at least 1.44 m above the lower ankle in an easy walk.
describe('trained on the sample walks', () => {
  beforeAll(() => train('samples/walks', '1'), TRAINING_MILLISECONDS);

  it.each(WALKS)('walks at %f m/s and %f rad/s', (speed, turn) => expectWalk(speed, turn, 1.38));

  it('stands at speed 0', async () => {
    const { speed, stepsPerSecond } = await generated('--seconds 20 --speed 0');
    expect([speed, stepsPerSecond]).toEqual([expect.closeTo(0, 2), 0]);
  });
});

import { describe, expect, it } from 'vitest';
import { readPositions } from '../../../src/core/model/positions';
import { VELOCITY_FORWARD } from '../../../src/core/pfnn/body';
import { takeSetOf } from '../../../src/core/pfnn/data/takeSet';
import { validate } from '../../../src/core/pfnn/validation';
import { briefModel, sampleWalks, smallSet } from './sampleTakes';

it('holds out whole files, with their mirror images, and the seed picks them', () => {
  const names = ['slow-left', 'easy-straight', 'fast-right'];
  const clips = sampleWalks(...names);
  const heldOut = [1, 2, 3, 4, 5].map((seed) => {
    const { training, validation } = takeSetOf(clips, { mirror: true, seed });
    expect(validation).toHaveLength(1);
    const others = names.filter((name) => name !== validation[0].name);
    expect(training.map(({ name }) => name)).toEqual([...others, ...others]);
    return validation[0].name;
  });
  expect(new Set(heldOut).size).toBeGreaterThan(1);
});

describe('validation', () => {
  const set = smallSet();
  const trained = briefModel(set, { history: 3 });
  const size = set.mean.length;

  /** A figure that glides straight ahead in one pose. */
  function glide(frameCount: number, speed: number) {
    const frame = set.training[0].frames.slice(0, size).fill(0, 0, 3);
    frame[VELOCITY_FORWARD] = speed;
    const frames = new Float32Array(frameCount * size).map((_, i) => frame[i % size]);
    const [phases, controls] = [new Float64Array(frameCount), new Float32Array(2 * frameCount)];
    return { name: 'glide', isMirrored: false, frameCount, frames, phases, controls };
  }

  // With no weights, the network gives the mean.
  const layers = trained.network.layers.map((layer) => ({
    ...layer,
    weights: layer.weights.map(() => 0),
    biases: layer.biases.map(() => 0),
  }));
  const model = { ...trained, mean: glide(1, 1.3).frames, network: { ...trained.network, layers } };

  it('finds 1 cm more drift each frame in a network that is 0.3 m/s too fast', () => {
    const [{ truth, network, errors, poseErrors, rootErrors }] = validate(model, [glide(300, 1)]);
    expect([truth.frameCount, network.frameCount, errors.length]).toEqual([200, 200, 200]);
    expect(readPositions(network, 0, 1)).toEqual(readPositions(truth, 0, 1));
    for (const frame of [0, 1, 199]) {
      expect(errors[frame]).toBeCloseTo(0.01 * frame, 4);
      expect(rootErrors[frame]).toBeCloseTo(0.01 * frame, 4);
      expect(poseErrors[frame]).toBeCloseTo(0, 4);
    }
    expect(readPositions(network, 199, 1)[2] - readPositions(truth, 199, 1)[2]).toBeCloseTo(199, 2);
  });

  it('ends with a short take, and has no result for one that leaves nothing to predict', () => {
    expect(validate(model, [glide(3, 1), glide(4, 1)]).map(({ truth }) => truth.frameCount)).toEqual([2]);
  });
});

// What the model holds and few files do: segments, quaternion channels, and a skeleton's events and signals.
import { expect, it } from 'vitest';
import { POINTS_ALONE } from '../../../src/core/model/markerTrial';
import { applyOperations } from '../../../src/core/operations';
import { rig, Y_UP } from './rigs';

const after = (clip, ...requests) => applyOperations(clip, requests).clip;

it('mirrors segments into right-handed poses of their other side', () => {
  // The left foot is turned about Y, from X towards -Z, by the angle of a 3-4-5 triangle.
  const left = [0.8, 0, -0.6, 0, 0, 1, 0, 0, 0.6, 0, 0.8, 0, 10, 5, 1, 1];
  const right = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -12, 6, 1, 1];
  const trial = {
    ...rig([], [[]]),
    ...POINTS_ALONE,
    kind: 'markers',
    points: [],
    up: { value: Y_UP, source: 'user' },
    readPositions: () => new Float32Array(0),
    rotations: {
      names: ['l_foot', 'r_foot'],
      samplesPerFrame: 1,
      read: () => Float32Array.from([...left, ...right]),
    },
  };
  expect(after(trial, { kind: 'mirror' }).rotations.read(0, 1)).toEqual(
    Float32Array.from([...right.with(12, 12), 0.8, 0, 0.6, 0, 0, 1, 0, 0, -0.6, 0, 0.8, 0, -10, 5, 1, 1]),
  );
  expect([...after(trial, { kind: 'centre' }).rotations.read(0, 1).subarray(12, 15)]).toEqual([11, 5, 0]);
});

const withSignals = rig([{ channels: 'x' }], [[0], [1], [2], [3], [4]], {
  events: [{ label: 'Foot Strike', context: 'Left', frame: 5, time: 0.4 }],
  analog: {
    channels: [{ name: 'contact', description: '', unit: '' }],
    samplesPerFrame: 1,
    rate: 10,
    read: () => Float32Array.of(0, 10, 20, 30, 40),
  },
});

it("keeps a skeleton's events and signals in step with its frames", () => {
  const clip = after(
    withSignals,
    { kind: 'crop', firstFrame: 3 },
    { kind: 'resample', frameRate: 20 },
    { kind: 'mirror' },
  );
  expect([...clip.analog.read(0)]).toEqual([20, 25, 30, 35, 40]);
  expect(clip.events).toEqual([
    { label: 'Foot Strike', context: 'Right', frame: clip.firstFrame + 4, time: 0.4 },
  ]);
});

it('zeroes a root that turns by a quaternion, and gives it no rotation order', () => {
  const clip = rig([{ channels: 'XYZX' }], [[0.6, 0, 0, 0.8]]);
  clip.skeleton.joints[0].channels.forEach(
    (channel, i) => (channel.kind = i < 3 ? 'quaternion' : 'quaternionW'),
  );
  expect([...after(clip, { kind: 'zeroRoot' }).values]).toEqual([0, 0, 0, 1]);
  expect(() => after(clip, { kind: 'rotationOrder', order: 'ZXY' })).toThrow('no rotation order');
});

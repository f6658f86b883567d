import { cpSync } from 'node:fs';
import { expect, it } from 'vitest';
import { useCli } from '../support/cli';
import { runJudge } from '../support/judges';
import { LEG_BVH } from '../support/legFiles';

const { at, mocap, save } = useCli();

const READ_DATASET = `
import json, sys, numpy as np
d = np.load(json.load(sys.stdin), allow_pickle=False)
files, features = d['files'], list(d['features'])
frames = np.concatenate([d['train_history'], d['train_future']], axis=1)
left = np.char.endswith(files[d['train_file']], 'easy-left.bvh')
controls = lambda rows: d['train_controls'][rows].mean(axis=(0, 1)).tolist()
print(json.dumps({
    'shapes': {name: d[name].shape for name in d.files},
    'training': sorted(set(files[d['train_file']])), 'validation': sorted(set(files[d['validation_file']])),
    'leftOut': d['left_out'].tolist(), 'starts': d['train_start'][:3].tolist(),
    'overlaps': bool(np.array_equal(frames[0, 4:], frames[1, :-4])),
    'phaseFits': bool(((d['train_phase'] >= 0) & (d['train_phase'] < 2 * np.pi)).all()),
    'left': controls(left & ~d['train_mirrored']), 'mirrored': controls(left & d['train_mirrored']),
    'speed': float(frames[left][..., features.index('velocity_forward')].mean()),
}))`;

it('writes windows that NumPy loads, split by file', () => {
  cpSync('samples/walks', at('walks'), { recursive: true });
  save({ 'leg.bvh': LEG_BVH.replace('0.008333', '0.25') });
  const { status, stderr } = mocap('dataset walks leg.bvh gone.bvh --out set.npz --mirror');
  expect(status, stderr).toBe(0);
  const read = runJudge<Record<string, never[]>>(READ_DATASET, at('set.npz'));
  expect(read).toMatchObject({
    shapes: {
      train_history: [704, 16, 141],
      train_future: [704, 20, 141],
      train_phase: [704, 36],
      train_controls: [704, 36, 2],
      validation_history: [44, 16, 141],
      mean: [141],
      deviation: [141],
      features: [141],
    },
    leftOut: ['gone.bvh', 'leg.bvh'],
    starts: [0, 4, 8],
    overlaps: true,
    phaseFits: true,
    left: [expect.closeTo(1.05, 1), expect.closeTo(0.6, 1)],
    mirrored: [expect.closeTo(1.05, 1), expect.closeTo(-0.6, 1)],
    speed: expect.closeTo(1.05, 1),
  });
  expect([read.training.length, new Set([...read.training, ...read.validation]).size]).toEqual([16, 18]);
});

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { readArrays } from '../../../src/core/formats/arrays/readArrays';
import { ClipLoader } from '../../../src/platform/clipLoader';
import { nodeFiles } from '../../../src/platform/nodeFiles';
import { npy } from '../../support/npyBytes';

const counting = (count) => Array.from({ length: count }, (_, index) => index);
const codes = (bytes, options = {}) => readArrays(bytes, options).problems.map(({ code }) => code);
const SMALL = npy([2, 2, 3], counting(12));

/** The left side of someone who stands facing +Z, in metres. */
// prettier-ignore
const PLACES = {
  pelvis: [0, 0.95, 0], spine: [0, 1.18, 0], spine1: [0, 1.06, 0], spine2: [0, 1.2, 0], spine3: [0, 1.27, 0],
  neck: [0, 1.46, 0], nose: [0, 1.57, 0.08], head: [0, 1.62, 0], eye: [0.03, 1.61, 0.07], ear: [0.08, 1.6, 0],
  collar: [0.08, 1.38, 0], shoulder: [0.18, 1.42, 0], elbow: [0.22, 1.14, 0], wrist: [0.23, 0.9, 0.04],
  hand: [0.23, 0.82, 0.05], hip: [0.1, 0.92, 0], knee: [0.1, 0.5, 0.02], ankle: [0.1, 0.08, 0], foot: [0.1, 0.02, 0.13],
};
const SMPL =
  'pelvis Lhip Rhip spine1 Lknee Rknee spine2 Lankle Rankle spine3 Lfoot Rfoot neck Lcollar Rcollar head Lshoulder Rshoulder Lelbow Relbow Lwrist Rwrist';
const ORDERS = {
  'SMPL 22': SMPL,
  'SMPL 24': `${SMPL} Lhand Rhand`,
  'Human3.6M 17':
    'pelvis Rhip Rknee Rankle Lhip Lknee Lankle spine neck nose head Lshoulder Lelbow Lwrist Rshoulder Relbow Rwrist',
  'Human3.6M 32':
    'pelvis Rhip Rknee Rankle Rfoot Rfoot Lhip Lknee Lankle Lfoot Lfoot pelvis spine neck nose head neck Lshoulder Lelbow Lwrist Lwrist Lhand Lhand Lhand neck Rshoulder Relbow Rwrist Rwrist Rhand Rhand Rhand',
  'COCO 17':
    'nose Leye Reye Lear Rear Lshoulder Rshoulder Lelbow Relbow Lwrist Rwrist Lhip Rhip Lknee Rknee Lankle Rankle',
};
const poseOf = (order) =>
  order.split(' ').map((name) => {
    const [x, y, z] = PLACES[name.replace(/^[LR]/, '')];
    return [name.startsWith('R') ? -x : x, y, z];
  });

test.each(Object.entries(ORDERS))('%s is recognised and stood upright in any axes', (layout, order) => {
  const views = [
    [([x, y, z]) => [x, y, z], 1, 1, 'm'],
    [([x, y, z]) => [x * 1000, -z * 1000, y * 1000], 2, 1, 'mm'],
    [([x, y, z]) => [x, 1 - y, 5 - z], 1, -1, 'm'],
    [([x, y, z]) => [x, 0.95 - y, -z], 1, -1, 'm'],
  ];
  for (const [turn, axis, sign, unit] of views) {
    const pose = poseOf(order).map(turn);
    const { clip } = readArrays(npy([pose.length, 3], pose.flat()));
    expect(clip.body.layout).toEqual({ value: layout, source: 'assumed' });
    const placement = placeClip(clip);
    expect([placement.up.value, placement.unit.value.name]).toEqual([{ axis, sign }, unit]);
  }
});

test('rows of 66 are positions only if they make a body', () => {
  const pose = poseOf(SMPL).flat();
  expect(readArrays(npy([2, 66], [...pose, ...pose])).clip.frameCount).toBe(2);
  const rotations = counting(132).map((index) => Math.sin(index * index));
  expect(readArrays(npy([2, 66], rotations)).problems[0].message).toMatch(
    /\(2, 66\).*frames × joints × 3.*rotations/,
  );
  expect(readArrays(npy([2, 22, 3], rotations)).clip.body).toBeUndefined();
});

test('items count through each array, and one that is lacking is an error', () => {
  const file = zipSync({ 'a.npy': SMALL, 'b.npy': npy([2, 1, 2, 3], counting(12)) });
  const { clip } = readArrays(file, { item: 2 });
  expect(clip.item).toEqual({ index: 2, count: 3, name: 'b[1]' });
  expect([...clip.readPositions(0, 1)]).toEqual([6, 7, 8, 9, 10, 11]);
  expect(codes(file, { item: 3 })).toEqual(['array-item']);
});

test('a cut file keeps its whole frames, whatever count it declares', () => {
  const { clip, problems } = readArrays(npy([1e12, 2, 3], counting(16)));
  expect([clip.frameCount, problems[0].code]).toEqual([2, 'array-truncated']);
});

test('parents that loop are ignored with a warning', () => {
  expect(codes(zipSync({ 'positions.npy': SMALL, 'parents.npy': npy([2], [1, 0]) }))).toEqual([
    'array-metadata',
  ]);
});

test('a changed byte and a zip bomb are refused', () => {
  const stored = Buffer.from(zipSync({ 'a.npy': SMALL }, { level: 0 }));
  stored[stored.indexOf(SMALL) + SMALL.length - 1] ^= 1;
  expect(codes(stored)).toEqual(['array-archive']);

  const noise = counting(40000).map((index) => Math.sin(index));
  const bomb = Buffer.from(zipSync({ 'a.npy': npy([1e7, 2, 3], noise) }, { level: 1 }));
  bomb.writeUInt32LE(1e8, bomb.lastIndexOf('PK\x01\x02') + 24);
  expect(codes(bomb)).toEqual(['array-too-large']);
});

test('damage never throws, and no clip comes with a reason', () => {
  const files = [SMALL, zipSync({ 'positions.npy': SMALL, 'rate.npy': npy([], [60]) })];
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  const property = fc.property(
    fc.constantFrom(...files),
    changes,
    fc.option(fc.nat(300)),
    (file, edits, end) => {
      const bytes = Uint8Array.from(file);
      for (const [at, value] of edits) bytes[at % bytes.length] = value;
      const { clip, problems } = readArrays(bytes.subarray(0, end ?? undefined));
      if (clip) expect(clip.readPositions(0, clip.frameCount).length).toBeLessThanOrEqual(12);
      else expect(problems[0].severity).toBe('error');
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a folder search passes over arrays that are not motion', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'mocap-arrays-'));
  const files = {
    'motion.npy': SMALL,
    'cut.npz': zipSync({ 'a.npy': SMALL }).subarray(0, 40),
    'mean.npy': npy([263], counting(263)),
    'picture.npy': npy([1, 256, 3], counting(768)),
    'pickled.npy': npy([], [], '|O'),
    'weights.npz': zipSync({ 'w.npy': npy([2, 4], counting(8)) }),
  };
  const accepted = [];
  for (const [name, bytes] of Object.entries(files)) {
    writeFileSync(join(folder, name), bytes);
    if (await new ClipLoader(nodeFiles).accepts(join(folder, name))) accepted.push(name);
  }
  rmSync(folder, { recursive: true });
  expect(accepted).toEqual(['motion.npy', 'cut.npz']);
});

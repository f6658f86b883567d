import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as api from '../../src/api';

const bytesOf = (text) => new TextEncoder().encode(text);
/** The root moves 1 along X and turns 90° about Z, which swings the hand from +X to +Y. */
const arm = (rootX = 0) =>
  bytesOf(`HIERARCHY
ROOT Shoulder
{
  OFFSET 0 0 0
  CHANNELS 4 Xposition Yposition Zposition Zrotation
  JOINT Hand
  {
    OFFSET 2 0 0
    CHANNELS 0
    End Site
    {
      OFFSET 1 0 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
${rootX} 0 0 0
${rootX + 1} 0 0 90
`);
const clipOf = async (...request) => (await api.parseClip(...request)).clip;
const rounded = (values) => Array.from(values, (value) => Math.round(value * 1e4) / 1e4 + 0);

it('gives names and positions, and refuses frames that the clip lacks', async () => {
  const clip = await clipOf('arm.BVH', arm());
  expect(api.namesOf(clip)).toEqual(['Shoulder', 'Hand']);
  expect(rounded(api.positionsOf(clip))).toEqual([0, 0, 0, 2, 0, 0, 1, 0, 0, 1, 2, 0]);
  expect(rounded(api.positionsOf(clip, 1))).toEqual([1, 0, 0, 1, 2, 0]);
  expect(() => api.positionsOf(clip, 1, 2)).toThrow('frameCount is 2; expected a whole number from 0 to 1.');
  expect(() => api.positionsOf(clip, -1)).toThrow(RangeError);
  expect(() => api.findGait(clip, { feet: [0, 2].map((heel) => ({ heel, toe: 0 })) })).toThrow(RangeError);
});

it('keeps stated facts apart from guesses', async () => {
  expect(api.factsOf(await clipOf('arm.bvh', arm()))).toMatchObject({
    frameRate: { value: 2, source: 'stated' },
    unit: { source: 'assumed' },
  });
  expect(api.factsOf(await clipOf('arm.bvh', arm(), { frameRate: 50, unit: 'in', up: '-Z' }))).toEqual({
    frameRate: { value: 50, source: 'user' },
    unit: { value: { name: 'in', metres: 0.0254 }, source: 'user' },
    up: { value: { axis: 2, sign: -1 }, source: 'user' },
  });
  await expect(clipOf('arm.bvh', arm(), { unit: 'yard' })).rejects.toThrow('unit is "yard"; expected one of');
});

it('rejects for a file that cannot be opened, and gives problems for bad content', async () => {
  await expect(api.readClip('samples/none.bvh')).rejects.toThrow(/Cannot read none\.bvh: ENOENT/);
  await expect(api.readClip('samples/walk.amc', { skeleton: 'none.asf' })).rejects.toThrow(/none\.asf/);
  const { clip, problems } = await api.parseClip('trial.c3d', bytesOf('not a trial'));
  expect(clip).toBeUndefined();
  expect(problems).toMatchObject([{ severity: 'error' }]);
});

it('finds the skeleton of an AMC, or takes its bytes', async () => {
  const skeleton = readFileSync('samples/walk.asf');
  const given = await api.parseClip('walk.amc', readFileSync('samples/walk.amc'), { skeleton });
  const found = await api.readClip('samples/walk.amc');
  expect([...given.problems, ...given.skeletonProblems]).toEqual([]);
  expect(api.namesOf(given.clip)).toContain('lfemur');
  expect(api.positionsOf(given.clip)).toEqual(api.positionsOf(found.clip));
});

it('compares two clips', async () => {
  const [a, b] = await Promise.all([0, 3].map((x) => clipOf('arm.bvh', arm(x), { unit: 'm', up: 'Y' })));
  const { meanError, rootAlignedMeanError } = api.compareClips(a, b);
  expect(rounded([meanError, rootAlignedMeanError])).toEqual([3, 0]);
});

it('gives the loads of a plate, or a reason', async () => {
  const { clip } = await api.readClip('samples/walk.c3d');
  expect(api.plateLoads(clip, 1)).toMatchObject({ ok: true, sampleCount: clip.frameCount * 10 });
  expect(api.plateLoads(clip, 2)).toEqual({ ok: false, reason: 'There is no force plate 3.' });
});

it('exports pieces that stay whole when they are collected, and refuses an unknown format', async () => {
  const clip = await clipOf('arm.bvh', arm());
  const { pieces } = await api.exportClip(clip, 'C:\\out\\arm.npy');
  const values = new Float32Array(new Uint8Array(Buffer.concat([...pieces]).subarray(-24)).buffer);
  expect(rounded(values)).toEqual([1, 0, 0, 1, 2, 0]);
  await expect(api.exportClip(clip, 'arm.dae')).rejects.toThrow(api.ExportRefused);
  await expect(api.exportClip(clip, 'arm.mot')).rejects.toThrow(api.ExportRefused);
});

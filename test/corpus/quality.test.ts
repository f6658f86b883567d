import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findQuality } from '../../src/core/analysis/quality/scanQuality';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { ClipLoader } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';

const corpus = process.env.MOCAP_CORPUS;
const motionsIn = (folder) =>
  readdirSync(join(corpus, folder), { recursive: true })
    .filter((name) => /\.(bvh|amc)$/.test(name))
    .map((name) => `${folder}/${name}`);
const load = async (file) => (await new ClipLoader(nodeFiles).load(join(corpus, file))).clip;
const scan = (clip) => (clip ? findQuality(clip, placeClip(clip)) : []);

/** Model-labelled from their values: a reel of hard cuts, a hand-made file, and a contorted pose. */
const NOT_GOOD_CAPTURES = [
  'bvh/poser-truncated-last-row.bvh',
  'acclaim/handmade/skel.amc',
  'acclaim/tabs-units/test.amc',
];

it.each(motionsIn('locomotion'))('finds nothing in %s', async (file) => {
  expect(scan(await load(file))).toEqual([]);
});

it('finds a flaw, other than a T-pose, in no more than one good capture in eight', async () => {
  const flagged = [];
  let count = 0;
  for (const file of ['bvh', 'acclaim'].flatMap(motionsIn)) {
    const clip = NOT_GOOD_CAPTURES.includes(file) ? undefined : await load(file);
    if (!(clip?.frameCount > 1)) continue;
    count++;
    if (scan(clip).some(({ code }) => code !== 'inserted-t-pose' && code !== 'not-scanned'))
      flagged.push(file);
  }
  expect(count).toBeGreaterThan(30);
  expect(flagged.length, flagged.join(', ')).toBeLessThanOrEqual(count / 8);
}, 120_000);

it('finds the T-pose that the cgspeed conversion puts first', async () => {
  expect(scan(await load('bvh/cmu-cgspeed-walk.bvh'))).toMatchObject([
    { code: 'inserted-t-pose', start: 0, end: 1 },
  ]);
});

it.each(['a01-stand', 'b03-walk', 'b15-walk-turn-around', 'c03-run'])(
  'finds a pop and a freeze put into %s',
  async (name) => {
    const clip = await load(`locomotion/${name}.bvh`);
    const { columnCount, joints } = clip.skeleton;
    clip.values[8 * columnCount + joints.find((joint) => joint.name === 'LeftUpLeg').firstColumn] += 60;
    for (let frameIndex = 20; frameIndex < 28; frameIndex++)
      clip.values.copyWithin(frameIndex * columnCount, 19 * columnCount, 20 * columnCount);
    expect(scan(clip)).toMatchObject([
      { code: 'sudden-pop', start: 8, end: 9 },
      { code: 'frozen-motion', start: 20, end: 28 },
    ]);
  },
);

import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseClip, saveClip } from '../../../src/api';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { findQuality } from '../../../src/core/analysis/quality/scanQuality';
import { FlawedWalk } from '../../support/flawedWalk';
import { armFile } from '../../support/gltfFiles';

const walk = () => new FlawedWalk(readFileSync('samples/walk.bvh', 'utf8'));

async function findingsIn(glb: Uint8Array) {
  const { clip } = await parseClip('a.glb', glb);
  return findQuality(clip, placeClip(clip)).map(({ code, start }) => [code, start]);
}

async function asGlb({ text }: FlawedWalk): Promise<Buffer> {
  const { pieces } = await saveClip(await parseClip('a.bvh', Buffer.from(text)), 'a.glb');
  return Buffer.concat([...pieces]);
}

it("finds a capture's faults in a rig", async () => {
  expect(await findingsIn(await asGlb(walk().tPose(0, 1).pop(60).freeze(120, 150)))).toEqual([
    ['inserted-t-pose', 0],
    ['sudden-pop', 60],
    ['frozen-motion', 120],
  ]);
});

it('takes a pose that a rig holds for no fault', async () => {
  expect(await findingsIn(await asGlb(walk().freeze(200, 263)))).toEqual([]);
});

it('says that it does not scan a rig that is no body', async () => {
  expect(await findingsIn(armFile().glb())).toEqual([['not-scanned', 0]]);
});

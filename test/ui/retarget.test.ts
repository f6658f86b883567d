import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { parseClip, readClip } from '../../src/api';
import { sampleClip } from '../../src/core/pfnn/character/character';
import { decodeModel } from '../../src/core/pfnn/modelFile';
import { describeClip, sliceFrames } from '../../src/extension/viewer/wireClip';
import { characterOf } from '../../src/extension/worker/readScene';
import { retarget } from '../../src/extension/worker/retargeting';
import { clipFrom } from '../../src/platform/sharedMemory';
import { launchViewer } from '../support/viewerPage';

const { clip: walk } = await readClip('samples/walk.bvh');
const { clip: hero } = await readClip('samples/character.glb', { withSkin: true });
/** Twice its size, so that it outruns the clip. */
const GIANT = { unit: { name: '2 m', metres: 2 } };

let browser;
beforeAll(async () => void (browser = await launchViewer()));
afterAll(() => browser?.close());

/** Answers as the host does, with the meshes unasked. */
async function playOnHero({ post }, clip, source: string, isLive = false): Promise<void> {
  const { result } = retarget([clip, hero], { overrides: { source: {}, target: GIANT }, isLive });
  const [moved, character] = [clipFrom(result.clip), characterOf(hero.skin)];
  const { placement, pairing } = result;
  await post({ type: 'characterChoice', choice: { title: 'hero.glb', isOn: true } });
  await post({
    type: 'retargeted',
    source,
    clip: describeClip(moved, { source: 'hero', revision: 100, title: 'hero.glb', placement, character }),
    frames: sliceFrames(moved, 0, moved.frameCount),
    pairing,
  });
  for (const [id, bytes] of character.bytes)
    await post({ type: 'chunk', id, start: 0, bytes: bytes.slice() });
}

const figuresIn = (page) =>
  page
    .locator('mocap-viewer')
    .evaluate(({ viewer }) =>
      viewer.state.figures.map(({ isConcealed, centre }) => ({ isConcealed, centre: centre.toArray() })),
    );

it('brings the clip to the side of the character for pairing, which the keyboard can do', async () => {
  const viewer = await browser.open();
  const { page, sent, errors } = viewer;
  await viewer.show(walk, 'walk.bvh');
  await playOnHero(viewer, walk, 'walk.bvh');
  await page.locator('canvas.scene').press('End');
  await expect.poll(() => figuresIn(page)).toMatchObject([{ isConcealed: true }, { isConcealed: false }]);
  const apart = async () => {
    const [own, other] = (await figuresIn(page)).map(({ centre }) => centre);
    return Math.hypot(own[0] - other[0], own[2] - other[2]);
  };
  expect(await apart()).toBeGreaterThan(4);

  await viewer.post({ type: 'run', command: 'show.pairs' });
  await expect.poll(() => figuresIn(page)).toMatchObject([{ isConcealed: false }, { isConcealed: false }]);
  expect(await apart()).toBeLessThan(3);
  await page.getByRole('listbox').press('Home');
  await page.getByRole('listbox').press('ArrowDown');
  await page.getByRole('combobox', { name: 'Moved by' }).selectOption('no joint');
  await expect
    .poll(() => sent.findLast(({ type }) => type === 'retarget')?.request)
    .toEqual({ kind: 'correct', target: 'Spine', pair: { source: null } });
  expect(errors).toEqual([]);
  await page.close();
});

it("shows which of Mixamo's joints each pair has, in a side pane of the usual width", async () => {
  const text = readFileSync('samples/walk.bvh', 'utf8').replace(/(?<=ROOT |JOINT )/g, 'mixamorig:');
  const { clip } = await parseClip('mixamo.bvh', new TextEncoder().encode(text));
  const viewer = await browser.open();
  await viewer.show(clip, 'mixamo.bvh');
  await playOnHero(viewer, clip, 'mixamo.bvh');
  await viewer.post({ type: 'run', command: 'show.pairs' });
  const source = viewer.page.locator('[title$="← mixamorig:LeftForeArm"] .note');
  expect(await source.evaluate((it) => [it.textContent, it.scrollWidth - it.clientWidth])).toEqual([
    'LeftForeArm',
    0,
  ]);
  await viewer.page.getByRole('tab', { name: 'Joints' }).click();
  await viewer.page.getByRole('treeitem', { name: 'LeftForeArm', exact: true }).waitFor();
  await viewer.page.close();
});

it('steers the character, and the camera keeps up with its longer stride', async () => {
  const viewer = await browser.open({ width: 500, height: 400 });
  const { page, post, errors } = viewer;
  const bytes = new Uint8Array(gunzipSync(readFileSync('test/fixtures/stored/model1.pfnn.gz')));
  const model = decodeModel(bytes);
  const clip = sampleClip(model);
  const wire = describeClip(clip, { source: 'model', revision: 1, title: 'model' });
  await post({ type: 'clip', clip: wire, frames: sliceFrames(clip, 0, clip.frameCount), model: bytes });
  await playOnHero(viewer, clip, 'model', true);
  await page.keyboard.down('ArrowUp');
  const travel = async () => (await figuresIn(page)).map(({ centre: [x, , z] }) => Math.hypot(x, z));
  await expect.poll(async () => (await travel())[0]).toBeGreaterThan(4);
  const [own, character] = await travel();
  expect(character / own).toBeCloseTo(2, 0);
  const offCentre = await page.locator('mocap-viewer').evaluate(({ viewer: { state } }) => {
    const { steered, featured } = state;
    return Math.hypot(
      steered.x + featured.lead.x - featured.centre.x,
      steered.z + featured.lead.z - featured.centre.z,
    );
  });
  expect(offCentre).toBeLessThan(1);
  expect(errors).toEqual([]);
  await page.close();
});

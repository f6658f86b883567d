import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { readerFor } from '../../src/core/formats';
import { boundsOf, countPixels, decodePng, type Rgb } from '../support/editor/pixels';
import { GREEN, gltfIo, isGreen, isRed, pngOf, signpost } from '../support/signpostCharacter';
import { launchViewer } from '../support/viewerPage';

let browser;
let viewer;
let page;

async function clipOf(document, item = 0) {
  const bytes = await gltfIo.writeBinary(document);
  const { read } = await readerFor('.glb').load();
  return (await read({ name: 'signpost.glb', bytes: async () => bytes }, { withSkin: true, item })).clip;
}

const arrived = () => page.locator('mocap-viewer[data-waiting-for-meshes=false]').waitFor();
const picture = async () => decodePng(await page.locator('canvas.scene').screenshot());
const chunkRequests = () => viewer.sent.filter(({ type }) => type === 'needChunk');

/** The box around the pixels of one colour. */
async function boxOf(matches: (colour: Rgb) => boolean) {
  const { left, right, top, bottom } = boundsOf(await picture(), matches);
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    top,
    width: right - left + 1,
    height: bottom - top + 1,
  };
}

/** From the front and without perspective, where lengths can be read off the pixels. */
async function showFromFront(clip, name: string, ...keys: string[]): Promise<void> {
  await viewer.show(clip, name);
  await arrived();
  for (const key of [...keys, '7']) await page.keyboard.press(key);
}

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 440, height: 480 });
  page = viewer.page;
  await page.evaluate(() => {
    const alive = (window.alive = new Set());
    const gl = WebGL2RenderingContext.prototype;
    for (const kind of ['Buffer', 'Texture']) {
      const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
      gl[`create${kind}`] = function () {
        const made = create.call(this);
        return (alive.add(made), made);
      };
      gl[`delete${kind}`] = function (made) {
        return (alive.delete(made), remove.call(this, made));
      };
    }
  });
});
afterEach(() => expect(viewer.errors).toEqual([]));
afterAll(() => browser?.close());

it('plays the skeleton while the meshes are on their way, and a capture waits for them', async () => {
  const release = viewer.holdReplies();
  await viewer.show(await clipOf(signpost({ columns: 10_000 })), 'slow.glb');
  await page.keyboard.press('End');
  await page.locator('mocap-viewer[data-frame="30"]').waitFor();
  await page.getByRole('progressbar', { name: 'Loading the mesh' }).waitFor();
  expect(countPixels(await picture(), isRed)).toBe(0);
  expect(chunkRequests().reduce((sum, { count }) => sum + count, 0)).toBeLessThan(600_000);

  await viewer.post({ type: 'run', command: 'savePng' });
  await page.getByRole('dialog', { name: 'Capturing' }).waitFor();
  release();
  await expect.poll(() => viewer.sent.some(({ type }) => type === 'save')).toBe(true);
  const saved = PNG.sync.read(Buffer.from(viewer.sent.find(({ type }) => type === 'save').bytes));
  expect(countPixels(saved, isRed)).toBeGreaterThan(1000);
});

it('draws the skinned and the rigid board, which follow the frame and the take', async () => {
  await showFromFront(await clipOf(signpost()), 'signpost.glb', 'Shift+O', 'f');
  const [post, upright] = [await boxOf(isGreen), await boxOf(isRed)];
  const metre = post.height;
  expect(post.width / metre).toBeCloseTo(0.4, 1);
  expect((post.y - upright.y) / metre).toBeCloseTo(1, 1);

  const before = chunkRequests().length;
  for (const [item, way] of [
    [0, -1],
    [2, 1],
  ]) {
    await viewer.show(await clipOf(signpost(), item), 'signpost.glb');
    for (const key of ['End', 'q', 'q']) await page.keyboard.press(key);
    const [{ x, height }, arm] = [await boxOf(isGreen), await boxOf(isRed)];
    expect(arm.width / arm.height).toBeCloseTo(2.5, 0);
    expect((arm.x - x) / height).toBeCloseTo(0.5 * way, 1);
  }
  expect(chunkRequests()).toHaveLength(before);
});

it('picks the joint that moves a part of the mesh', async () => {
  const corner = await page.locator('canvas.scene').boundingBox();
  const [arm, post] = [await boxOf(isRed), await boxOf(isGreen)];
  // Near the boards' edges, where no bone is.
  const places = {
    1: [arm.x, arm.top + 2],
    0: [post.x - post.width / 2 + 2, post.y],
    '': [post.x - post.width, post.y],
  };
  for (const [joint, [x, y]] of Object.entries(places)) {
    await page.mouse.click(corner.x + x, corner.y + y);
    await page.locator(`mocap-viewer[data-selected="${joint}"]`).waitFor();
  }
});

it('switches between the mesh, the bones and both', async () => {
  const meshPixels = async () => countPixels(await picture(), isRed);
  const whole = await meshPixels();
  await page.getByRole('button', { name: 'Bones' }).click();
  expect(await meshPixels()).toBe(0);
  await page.keyboard.press('m');
  await page.getByRole('button', { name: 'Both', pressed: true }).waitFor();
  expect((await meshPixels()) / whole).toSatisfy((share) => share > 0.5 && share < 0.98);
  expect(viewer.sent.at(-1)).toEqual({ type: 'remember', settings: { characterView: 'both' } });
  await page.keyboard.press('m');
  expect(await meshPixels()).toBe(whole);
});

it('cuts out what a mask hides, and leaves the plain colour for a damaged image', async () => {
  await showFromFront(await clipOf(signpost({ image: pngOf(GREEN, [0, 255, 0, 0]) })), 'masked.glb');
  const [half, arm] = [await boxOf(isGreen), await boxOf(isRed)];
  expect([half.height / arm.height, (half.y - arm.y) / arm.height]).toEqual(
    [0.5, 0.75].map((it) => expect.closeTo(it, 1)),
  );

  await showFromFront(await clipOf(signpost({ image: pngOf(GREEN).slice(0, 40) })), 'damaged.glb');
  expect(
    countPixels(await picture(), (colour) => Math.min(...colour) === 255) / (arm.width * arm.height),
  ).toBeCloseTo(1, 1);
});

it('skins by more than four bones', async () => {
  const clip = await clipOf(signpost());
  const board = clip.skin.meshes.find(({ influences }) => influences);
  // The fifth bone holds the board 2.5 to the right, and has a fifth of the weight.
  const still = board.inverseBinds.slice(0, 16);
  Object.assign(board, {
    joints: [0, 0, 0, 0, 0],
    inverseBinds: Float32Array.from(
      [still, still, still, still, still.with(12, 2.5)].flatMap((it) => [...it]),
    ),
    influences: {
      perVertex: 5,
      bones: new Uint16Array(20).map((_, i) => i % 5),
      weights: new Float32Array(20).fill(0.2),
    },
  });
  await showFromFront(clip, 'five.glb');
  const [post, arm] = [await boxOf(isGreen), await boxOf(isRed)];
  expect((arm.x - post.x) / post.height).toBeCloseTo(0.5, 1);
});

it.each([0.01, 100])('frames a mesh that is %d times the size of its bones', async (scale) => {
  const clip = await clipOf(signpost({ takes: [] }));
  for (const mesh of clip.skin.meshes)
    mesh.positions.forEach((value, i) => (mesh.positions[i] = value * scale));
  await viewer.show(clip, `${scale}.glb`);
  await arrived();
  const [{ height }, post, arm] = [await picture(), await boxOf(isGreen), await boxOf(isRed)];
  expect(arm.top).toBeGreaterThan(0);
  expect((post.height + arm.height) / height).toSatisfy((share) => share > 0.6 && share < 0.95);
});

it('shows meshes that have no skeleton, says so, and frees those of earlier files', async () => {
  const counts = [];
  for (const columns of [2, 3, 4]) {
    const document = signpost({ takes: [], columns });
    document.getRoot().listSkins()[0].dispose();
    await viewer.show(await clipOf(document), `still-${columns}.glb`);
    await arrived();
    await page.getByText('No skeleton or animation').waitFor();
    expect(countPixels(await picture(), isRed)).toBeGreaterThan(1000);
    counts.push(await page.evaluate(() => window.alive.size));
  }
  expect(counts).toEqual([counts[0], counts[0], counts[0]]);
});

import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { bvhFormat } from '../../src/core/formats/bvh/bvhFormat';
import { readText } from '../../src/core/formats/text/readText';
import { launchViewer } from '../support/viewerPage';

const FRAME_COUNT = 3000;
const limb = (name, offset, end) =>
  `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 0\nEnd Site\n{\nOFFSET ${end}\n}\n}`;
/** A stiff figure, 170 cm tall, that glides 30 m along Z. */
const { clip } = readText(
  bvhFormat,
  [
    'HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition',
    limb('LeftLeg', '15 0 0', '0 -90 0'),
    limb('RightLeg', '-15 0 0', '0 -90 0'),
    limb('Head', '0 60 0', '0 20 0'),
    `}\nMOTION\nFrames: ${FRAME_COUNT}\nFrame Time: 0.01`,
    ...Array.from({ length: FRAME_COUNT }, (_, index) => `0 90 ${index}`),
  ].join('\n'),
);

let browser;
let viewer;
const sent = (type) => viewer.sent.filter((message) => message.type === type);
const press = (key) => viewer.page.keyboard.press(key);
const state = () => expect.poll(() => viewer.state());

beforeAll(async () => void (browser = await launchViewer()));
afterAll(() => browser.close());
beforeEach(async () => {
  viewer = await browser.open({ width: 400, height: 440 });
  await viewer.show(clip, 'glide.bvh');
});
afterEach(async () => {
  await viewer.page.close();
  expect(viewer.errors).toEqual([]);
});

it('keeps the figure in view when the cursor jumps, and answers only a pick with a reveal', async () => {
  await press('f');
  await press('a');
  await viewer.post({ type: 'cursor', source: 'glide.bvh', cursor: { frameIndex: 2500 } });
  await state().toMatchObject({ frame: '2500' });
  const { x, y } = await viewer.positionOf(1);
  await viewer.page.mouse.click(x, y);
  await expect
    .poll(() => sent('reveal').map(({ cursor }) => cursor))
    .toEqual([{ frameIndex: 2500, jointIndex: 1 }]);
});

it('stops on the last frame when it does not loop', async () => {
  for (const key of ['o', 'End', 'Shift+ArrowLeft', 'Space']) await press(key);
  await expect.poll(() => sent('reveal').map(({ cursor }) => cursor.frameIndex)).toEqual([2999, 2989, 2999]);
  await state().toMatchObject({ frame: '2999', playing: 'false' });
});

it('returns to its frame and camera after a reload', async () => {
  for (const key of ['Shift+ArrowRight', 'a', 'e']) await press(key);
  await state().toMatchObject({ frame: '10' });
  await viewer.page.screenshot();
  const { x, y } = await viewer.positionOf(1);
  await viewer.page.reload();
  await viewer.setTheme('dark');
  await viewer.show(clip, 'glide.bvh');
  await state().toMatchObject({ frame: '10' });
  expect(await viewer.positionOf(1)).toEqual({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) });
});

it('sends a typed frame rate as an override', async () => {
  await viewer.page.getByRole('button', { name: '100 fps' }).click();
  await viewer.page.getByLabel('Frames per second').fill('60');
  await press('Enter');
  await expect.poll(() => sent('override').map(({ overrides }) => overrides)).toEqual([{ frameRate: 60 }]);
});

it('draws the same picture once a lost context is restored', async () => {
  const scene = viewer.page.locator('canvas.scene');
  const before = await scene.screenshot();
  const context = await scene.evaluateHandle((canvas) =>
    canvas.getContext('webgl2').getExtension('WEBGL_lose_context'),
  );
  await context.evaluate((extension) => extension.loseContext());
  await viewer.page.getByText('was interrupted').waitFor();
  await context.evaluate((extension) => extension.restoreContext());
  await expect.poll(async () => (await scene.screenshot()).equals(before)).toBe(true);
});

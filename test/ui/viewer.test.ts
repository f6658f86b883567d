import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from 'vitest';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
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
const { trial } = readC3d(readFileSync('samples/walk.c3d'));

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

it('sends a chosen unit and up axis as overrides', async () => {
  await viewer.page.getByLabel('Length unit').selectOption('mm');
  await viewer.page.getByLabel('Up axis').selectOption('−Z up');
  await expect
    .poll(() => sent('override').map(({ overrides }) => overrides))
    .toMatchObject([{ unit: { metres: 0.001 } }, { up: { axis: 2, sign: -1 } }]);
});

it('stores the file of a notice and its lock, and passes on its buttons', async () => {
  const action = { label: 'Choose', action: 'chooseSkeleton' };
  await viewer.post({ type: 'notice', title: 'No skeleton', message: '', source: 'run.amc', action });
  await viewer.post({ type: 'lock', locked: true });
  await viewer.page.getByRole('button', { name: 'Choose' }).click();
  await viewer.page.getByRole('button', { name: 'Lock to this file', pressed: true }).click();
  await expect
    .poll(() => sent('action').map(({ action }) => action))
    .toEqual(['chooseSkeleton', 'toggleLock']);
  expect(await viewer.page.evaluate(() => JSON.parse(sessionStorage.state))).toMatchObject({
    source: 'run.amc',
    locked: true,
  });
});

it('says so where there is no WebGL, and still steps', async () => {
  await viewer.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await viewer.page.reload();
  await viewer.show(clip, 'glide.bvh');
  await viewer.page.getByText('needs WebGL 2').waitFor();
  await press('End');
  await state().toMatchObject({ frame: '2999' });
  expect(viewer.errors.splice(0)).toEqual([expect.stringContaining('WebGL context')]);
});

it('redraws in each high contrast theme', async () => {
  const corner = () =>
    viewer.page.evaluate(async () => {
      // The drawing buffer can be read only within the frame that draws it, which a class change asks for.
      document.body.classList.toggle('redraw');
      await Promise.resolve();
      await new Promise(requestAnimationFrame);
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(document.querySelector('canvas.scene'), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data];
    });
  await viewer.setTheme('high-contrast');
  expect(await corner()).toEqual([0, 0, 0, 255]);
  await viewer.setTheme('high-contrast-light');
  expect(await corner()).toEqual([255, 255, 255, 255]);
});

it('marks a held joint in its frame only', async () => {
  const held = new Uint8Array(clip.values.length).fill(1, 3, 4);
  await viewer.show({ ...clip, held }, 'held.bvh');
  await press('ArrowRight');
  await press('1');
  const marked = viewer.page.getByRole('treeitem').filter({ hasText: 'held' }).locator('.name');
  await expect.poll(() => marked.allTextContents()).toEqual(['Hips']);
  await press('ArrowRight');
  await expect.poll(() => marked.count()).toBe(0);
});

it('walks, folds and filters the tree with keys, leaving the frame alone', async () => {
  const rows = () => expect.poll(() => viewer.page.locator('[role=treeitem] .name').allTextContents());
  await press('1');
  await viewer.page.getByRole('tree').focus();
  for (const key of ['End', 'ArrowUp']) await press(key);
  await state().toMatchObject({ selected: '2', frame: '0' });
  for (const key of ['ArrowLeft', 'ArrowLeft']) await press(key);
  await rows().toEqual(['Hips']);
  await viewer.page.getByLabel('Filter joints').fill('leg');
  await rows().toEqual(['LeftLeg', 'RightLeg']);
  await press('Enter');
  await state().toMatchObject({ selected: '1', frame: '0' });
});

it('scrubs while dragged, even off the track, and stops on release', async () => {
  const { mouse } = viewer.page;
  const { x, y, height } = await viewer.page.getByRole('slider').boundingBox();
  await mouse.move(x + 50, y + height / 2);
  await mouse.down();
  await mouse.move(399, 100, { steps: 3 });
  await mouse.up();
  await mouse.move(x + 50, y + height / 2);
  await state().toMatchObject({ frame: '2999' });
  await expect.poll(() => sent('reveal').at(-1)?.cursor.frameIndex).toBe(2999);
});

it('jumps to an event, counts problems past the listed ones, and shows markup as text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const points = trial.points.map((point) => ({ ...point, name }));
  const events = [{ ...trial.events[0], context: '', label: name, time: 0.5, frame: 51 }];
  const problems = Array(250).fill({ severity: 'warning', code: 'odd', message: name, offset: 0 });
  await viewer.show({ ...trial, points, events, firstFrame: 1 }, name, problems);
  const pane = viewer.page.getByRole('tabpanel');
  await press('2');
  await pane.getByText(name).click();
  await state().toMatchObject({ frame: String(trial.frameRate.value / 2) });
  await press('1');
  await expect.poll(() => pane.getByRole('treeitem').first().textContent()).toContain(name);
  await viewer.page.getByRole('button', { name: '250 problems' }).click();
  await expect.poll(() => pane.getByText(name).count()).toBe(200);
  expect(await viewer.page.locator('img').count()).toBe(0);
});

it('lists and selects among 3,000 joints', { timeout: 600_000 }, async () => {
  // Drawn in software on a busy machine, one frame of this figure takes many seconds.
  const timeout = 180_000;
  viewer.page.setDefaultTimeout(timeout);
  const limbs = Array.from({ length: 3000 }, (_, index) => limb(`J${index}`, `${index / 30} 50 0`, '0 9 0'));
  const text = `HIERARCHY\nROOT Base\n{\nOFFSET 0 0 0\nCHANNELS 0\n${limbs.join('\n')}\n}`;
  await viewer.show(readText(bvhFormat, text).clip, 'comb.bvh');
  await press('1');
  await viewer.page.locator('[role=tree]').press('End');
  await expect.poll(() => viewer.state(), { timeout }).toMatchObject({ selected: '3000' });
  const last = viewer.page.locator('[role=treeitem][aria-selected=true]');
  expect(await last.textContent()).toContain('J2999');
  expect((await last.boundingBox()).y).toBeLessThan(440);
  await viewer.page.getByText('J2998', { exact: true }).waitFor();
  expect(await viewer.page.locator('[role=treeitem]').count()).toBeLessThan(300);
});

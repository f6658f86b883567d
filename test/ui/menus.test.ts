import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { launchViewer } from '../support/viewerPage';

const { trial } = readC3d(readFileSync('samples/walk.c3d'));

let browser;
let viewer;
let page;
const press = (key: string) => page.keyboard.press(key);
const button = (name: string) => page.getByRole('toolbar').getByRole('button', { name, exact: true });
const stateOf = (field: string) =>
  page.locator('mocap-viewer').evaluate((root, name) => root.viewer.state[name], field);
const focused = () =>
  expect.poll(() => page.evaluate(() => document.activeElement.getAttribute('data-command')));

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 400, height: 400 });
  ({ page } = viewer);
  await viewer.show(trial, 'walk.c3d', [
    { severity: 'warning', code: 'c3d.test', message: 'A warning', offset: 0 },
  ]);
});
afterEach(() => expect(viewer.errors).toEqual([]));
afterAll(() => browser?.close());

it('groups a menu, goes through it by keys, and leaves out what does not apply', async () => {
  await button('Show').press('Enter');
  await focused().toBe('trails');
  expect(await page.locator('[role=menu] .heading').allTextContents()).toEqual([
    'Motion',
    'Markers',
    'Forces',
    'Camera',
  ]);
  await press('ArrowRight');
  await focused().toBe('links');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowDown']) await press(key);
  await focused().toBe('sideView');
  expect(await stateOf('frameIndex')).toBe(0);
  await press('Escape');
});

it('fits a full toolbar in 400 pixels, with a way in to the panes', async () => {
  await viewer.post({ type: 'lock', locked: false });
  await button('Lock to this file').waitFor();
  const { x, width } = await button('Side pane').boundingBox();
  expect(x + width).toBeLessThanOrEqual(400);
  await button('Plots').click();
  await page.getByRole('tab', { name: 'Gaps' }).waitFor();
  await button('Plots').click();
  await page.getByRole('tab', { name: 'Gaps' }).waitFor({ state: 'detached' });
});

it('leaves the second key of a chord to the editor', async () => {
  for (const key of ['ControlOrMeta+K', 'l']) await press(key);
  expect(await stateOf('labels')).toBe(false);
  for (const key of ['ControlOrMeta+K', 'ControlOrMeta+K', 'l']) await press(key);
  expect(await stateOf('labels')).toBe(true);
});

it.each([
  ['Russian L', { key: 'д', code: 'KeyL', keyCode: 76 }, 'labels', false],
  ['Russian Shift+O', { key: 'Щ', code: 'KeyO', keyCode: 79, shiftKey: true }, 'orthographic', true],
  ['Russian ]', { key: 'ъ', code: 'BracketRight', keyCode: 221 }, 'speed', 2],
  ['Arabic Shift+O, a sign', { key: '×', code: 'KeyO', keyCode: 79, shiftKey: true }, 'orthographic', false],
  ['Dvorak L, in the place of P', { key: 'l', code: 'KeyP', keyCode: 76 }, 'labels', true],
])('takes a key of another layout: %s', async (_, init, field, value) => {
  await page.locator('canvas.scene').dispatchEvent('keydown', init);
  expect(await stateOf(field)).toBe(value);
});

it('keeps the selection on its markers when another goes, and drops one that goes', async () => {
  const withoutFirst = (from: typeof trial) => ({
    ...from,
    points: from.points.slice(1),
    readPositions: (first: number, count: number) =>
      from.readPositions(first, count).filter((_, at) => Math.floor(at / 3) % from.points.length > 0),
  });
  await page.locator('mocap-viewer').evaluate((root) => root.viewer.state.set({ selected: 1 }));
  await viewer.show(withoutFirst(trial), 'walk.c3d');
  expect(await stateOf('selected')).toBe(0);
  await viewer.show(withoutFirst(withoutFirst(trial)), 'walk.c3d');
  expect(await stateOf('selected')).toBeUndefined();
});

it('leaves a chord’s second key alone in a list too, and hides a group there on any layout', async () => {
  await page.setViewportSize({ width: 800, height: 400 });
  const points = trial.points.map((point, at) => ({ ...point, name: `${at % 2 ? 'A' : 'B'}:${point.name}` }));
  await viewer.show({ ...trial, points, subjects: ['A', 'B'] }, 'two.c3d');
  const tree = page.getByRole('tree');
  await tree.press('Home');
  for (const key of ['ControlOrMeta+K', 'ArrowDown']) await press(key);
  expect(await stateOf('selected')).toBeUndefined();
  await tree.dispatchEvent('keydown', { key: 'р', code: 'KeyH', keyCode: 72 });
  await expect.poll(() => page.locator('mocap-legend').textContent()).toMatch(/\d+ hidden/);
});

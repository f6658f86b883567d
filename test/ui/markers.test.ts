import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { launchViewer } from '../support/viewerPage';

const { trial } = readC3d(readFileSync('samples/walk.c3d'));
const indexOf = (label) => trial.points.findIndex(({ name }) => name === label);

let browser;
let viewer;
const press = (key) => viewer.page.keyboard.press(key);
const legend = () => expect.poll(() => viewer.page.locator('mocap-legend').textContent());
const row = (name) => viewer.page.getByRole('treeitem').filter({ hasText: name });
const isDrawn = (name) => expect.poll(async () => Boolean(await viewer.positionOf(indexOf(name))));

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 760, height: 420 });
  await viewer.show(trial, 'walk.c3d');
});
afterAll(() => browser.close());

it('hides and isolates markers, by eye and by key', async () => {
  await row('LFHD').getByRole('button', { name: 'Hide LFHD' }).click();
  await isDrawn('LFHD').toBe(false);
  await legend().toContain('1 hidden');

  await row('C7').click();
  await row('T10').click({ modifiers: ['ControlOrMeta'] });
  await press('Shift+H');
  await isDrawn('RTOE').toBe(false);
  await isDrawn('C7').toBe(true);
  await press('Shift+H');
  await isDrawn('LFHD').toBe(true);

  await press('h');
  await viewer.show(trial, 'walk.c3d');
  await legend().toContain('2 hidden');
  await isDrawn('T10').toBe(false);
  await press('h');
  await isDrawn('T10').toBe(true);
});

it('draws a preset, and sends edits of it to be remembered', async () => {
  const lastLinks = () =>
    expect.poll(() => viewer.sent.findLast(({ type }) => type === 'override')?.overrides.links);
  await legend().toContain('links: Plug-in Gait');
  await row('LFHD').click();
  await row('RFHD').click({ modifiers: ['Shift'] });
  await press('j');
  await lastLinks().toEqual([{ from: 'LFHD', to: 'RFHD', linked: false }]);
  await legend().toContain('edited');
  await press('j');
  await lastLinks().toEqual([{ from: 'LFHD', to: 'RFHD', linked: true }]);
  await press('Shift+J');
  await lastLinks().toEqual([]);
  await press('Shift+L');
  await legend().not.toContain('links');
  expect(viewer.errors).toEqual([]);
});

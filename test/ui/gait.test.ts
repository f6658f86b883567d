import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { readText } from '../../src/core/formats/text/readText';
import { launchViewer } from '../support/viewerPage';

const { trial } = readC3d(readFileSync('samples/walk.c3d'));

const ARM = `HIERARCHY
ROOT Shoulder { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation
JOINT Elbow { OFFSET 30 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 25 0 0 } } }
MOTION
Frames: 2
Frame Time: 0.1
0 0 0 0 0 0
0 0 0 45 0 0
`;

let browser;
let viewer;
const press = (key) => viewer.page.keyboard.press(key);
const tab = () => expect.poll(() => viewer.page.locator('mocap-gait').innerText());
const sent = (wanted) => viewer.sent.filter(({ type }) => type === wanted);
const row = (name) => viewer.page.getByRole('treeitem').filter({ hasText: name });

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 760, height: 520 });
  await viewer.show(trial, 'walk.c3d');
});
afterAll(() => browser.close());

it('asks for nothing until it is shown, and then measures the walk', async () => {
  expect(viewer.asked).not.toContain('gait');
  await press('Shift+Z');
  await viewer.page.locator('mocap-gait canvas').waitFor();
  const speed = viewer.page.getByRole('row', { name: 'Speed' }).getByRole('cell').first();
  // The sample is generated at this speed.
  expect(Number(await speed.innerText())).toBeCloseTo(1.25, 1);
  expect(await viewer.page.locator('.gait-strip path').count()).toBe(3);
});

it('offers the events that the file lacks, as one edit', async () => {
  const byTime = trial.events.toSorted((a, b) => a.time - b.time);
  const lacking = byTime.slice(3, 5);
  await viewer.show({ ...trial, events: byTime.filter((event) => !lacking.includes(event)) }, 'walk.c3d');
  await viewer.page.getByRole('button', { name: 'Add 2 events' }).click();
  const events = lacking.map(({ label, context, time }) => ({
    label,
    context,
    time: expect.closeTo(time, 1),
  }));
  await expect.poll(() => sent('edit')).toMatchObject([{ edit: { kind: 'addEvents', events } }]);
});

it('sends corrected feet to be remembered, and swaps the sides when given the other foot', async () => {
  await row('RHEE').click();
  await row('RTOE').click({ modifiers: ['ControlOrMeta'] });
  await press('(');
  await expect
    .poll(() => sent('override').at(-1)?.overrides.feet)
    .toEqual([
      { side: 'left', heel: 'RHEE', toe: 'RTOE' },
      { side: 'right', heel: 'LHEE', toe: 'LTOE' },
    ]);
  await viewer.page.getByRole('button', { name: 'Find automatically' }).click();
  await expect.poll(() => sent('override').at(-1)?.overrides.feet).toEqual([]);
});

it('says so where nobody steps, and leaves the timeline when closed', async () => {
  await viewer.show({ ...trial, frameCount: 3, events: [], forcePlates: [] }, 'partialParse.c3d');
  await tab().toMatch(/no (steps|feet)/i);
  await press('Shift+Z');
  await viewer.page.locator('.gait-strip').waitFor({ state: 'detached' });
  expect(viewer.errors).toEqual([]);
});

it('has no buttons for a figure without legs, whose feet can still be set by key', async () => {
  const buttons = () => expect.poll(() => viewer.page.locator('.pane-buttons button').allInnerTexts());
  await viewer.show(trial, 'walk.c3d');
  await buttons().toEqual(['Plots', 'Gaps', 'Gait', 'Cycles']);
  await viewer.show(readText(bvhFormat, ARM).clip, 'arm.bvh');
  await buttons().toEqual(['Plots']);
  await press('Shift+Z');
  await tab().toContain('Found no pair of feet');
});

it.each([470, 400])('shows the measures without scrolling in a pane %i pixels wide', async (width) => {
  await viewer.page.setViewportSize({ width, height: 560 });
  await viewer.show(trial, 'walk.c3d');
  const last = await viewer.page.getByRole('row', { name: 'Foot slide' }).boundingBox();
  const pane = await viewer.page.locator('mocap-gait').boundingBox();
  expect(last.y + last.height).toBeLessThanOrEqual(pane.y + pane.height);
  expect(last.x + last.width).toBeLessThanOrEqual(width);
});

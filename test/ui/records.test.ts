import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { floats, read, texts, ints } from '../support/c3dBytes';
import { launchViewer } from '../support/viewerPage';

const HOSTILE = '=<img src=x onerror=alert(1)>';
const FRAME_COUNT = 101;

/** Three markers at the corners of a right angle, gliding 2 mm a frame at 50 Hz, from frame 11. (0, 0, 0) is a gap. */
function trialWith({ gain = 0.1, strikeSeconds = 0.6 } = {}) {
  const frame = (x) =>
    [
      [x + 300, 0, 0, (0b110 << 8) | 2],
      [x, 0, 0, 0],
      [x, 0, 400, 0],
    ].flat();
  return read({
    points: 3,
    first: 11,
    last: 10 + FRAME_COUNT,
    data: Array.from({ length: FRAME_COUNT }, (_, index) => frame(10 + index * 2)).flat(),
    parameters: {
      'POINT:LABELS': texts(HOSTILE, 'B', 'C'),
      'POINT:UNITS': texts('mm'),
      'EVENT:USED': ints(2),
      'EVENT:LABELS': texts(HOSTILE, 'Strike'),
      'EVENT:CONTEXTS': texts('Left', 'Right'),
      'EVENT:TIMES': floats([0, 1.2, 0, strikeSeconds], [2, 2]),
      [`LAB:${HOSTILE}`]: texts(HOSTILE, 'plain'),
      'LAB:GAINS': floats(Array(40).fill(1).with(30, gain)),
    },
  });
}

let browser;
let viewer;
let page;
const show = ({ trial, file }) => viewer.show(trial, 'trial.c3d', [], file);
const last = (type) => expect.poll(() => viewer.sent.findLast((message) => message.type === type));
const button = (name) => page.getByRole('tabpanel').getByRole('button', { name });
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
async function enter(locator, text) {
  await locator.fill(text);
  await locator.press('Enter');
}

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 640, height: 400 });
  page = viewer.page;
  await show(trialWith());
});
afterAll(() => browser.close());
afterEach(async () => {
  expect(await page.locator('img').count()).toBe(0);
  expect(viewer.errors).toEqual([]);
});
const openTab = (key) => page.locator('canvas.scene').press(key);

it('edits a parameter in place, and keeps focus and scroll through the new revision', async () => {
  await openTab('4');
  await button('LAB').focus();
  for (const key of ['ArrowRight', 'End', 'Enter']) await page.keyboard.press(key);
  const cell = page.getByLabel('GAINS (31)');
  await enter(cell, 'much');
  await page.getByRole('alert').getByText('is not a number').waitFor();
  await enter(cell, '2,5');
  await last('edit').toMatchObject({ edit: { kind: 'setParameter', values: { 30: 2.5 } } });
  const before = await cell.boundingBox();
  await show(trialWith({ gain: 2.5 }));
  await expect.poll(() => cell.inputValue()).toBe('2.5');
  expect([await hasFocus(cell), (await cell.boundingBox()).y]).toEqual([true, before.y]);
});

it('finds text, copies it inert, and edits a locked value only after a second step', async () => {
  const { trial, file } = trialWith();
  await show({
    trial,
    file: { ...file, records: file.records.map((record) => ({ ...record, locked: true })) },
  });
  await openTab('4');
  await page.getByLabel('Search parameters').fill('PLAIN');
  await expect.poll(() => page.locator('.fold .name').allTextContents()).toEqual(['LAB', HOSTILE]);
  await page.locator('.fold.parameter').click();
  await button('Copy').click();
  await last('copy').toMatchObject({ text: `'${HOSTILE}\nplain` });
  const cell = page.getByLabel(`${HOSTILE} (2)`);
  expect(await cell.isEditable()).toBe(false);
  await button('Edit anyway').click();
  await enter(cell, 'fancy');
  await last('edit').toMatchObject({ edit: { values: [HOSTILE, 'fancy'] } });
});

it('jumps to, moves, adds and deletes events', async () => {
  await openTab('2');
  await button('Strike').click();
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '20' });
  expect(await page.locator('tr[aria-current=true]').textContent()).toContain('Strike');
  const frame = page.getByLabel('Frame of Right Strike');
  await enter(frame, '101');
  await last('edit').toMatchObject({ edit: { kind: 'moveEvent', event: 1, time: 2 } });
  await show(trialWith({ strikeSeconds: 2 }));
  await expect.poll(() => page.locator('tbody button').allInnerTexts()).toEqual([HOSTILE, 'Strike']);
  expect(await hasFocus(frame)).toBe(true);
  await button('Move the event to the playhead').click();
  await last('edit').toMatchObject({ edit: { event: 1, time: 0.6 } });
  await button('Add an event').click();
  await last('prompt').toMatchObject({ kind: 'addEvents', focus: { frameIndex: 20 } });
  await button(HOSTILE).press('Delete');
  await last('edit').toMatchObject({ edit: { kind: 'deleteEvents', events: [0] } });
});

it('moves an event whose triangle is dragged, and not one that is clicked', async () => {
  viewer.sent.length = 0;
  await page.locator('.mark.event.right').click();
  await page.locator('.mark.event.left').hover();
  await page.mouse.down();
  await page.mouse.move(1, 300, { steps: 2 });
  await page.mouse.up();
  await expect
    .poll(() => viewer.sent.filter(({ type }) => type === 'edit').map(({ edit }) => edit))
    .toEqual([{ kind: 'moveEvent', event: 0, time: 0.2 }]);
});

it('shows the details of one marker, the distance of two and the angle of three', async () => {
  const card = () => expect.poll(() => page.getByLabel('Marker details').locator('dd').allTextContents());
  const pick = (index) =>
    page.locator('mocap-viewer').evaluate((root, at) => root.viewer.playback.pick(at, true), index);
  await openTab('Home');
  await pick(0);
  await card().toEqual(['310.0 mm', '0.0 mm', '0.0 mm', '100 mm/s', '2.00 mm', '2 3']);
  await pick(1);
  await card().toEqual(expect.arrayContaining(['computed', '300.0 mm']));
  await pick(2);
  await card().toContain('90.0°');
});

it('widens the side pane by key and by drag', async () => {
  const width = async () => (await page.locator('mocap-side-pane').boundingBox()).width;
  const sash = page.getByRole('separator', { name: 'Side pane width' });
  const before = await width();
  await sash.press('ArrowLeft');
  await expect.poll(width).toBe(before + 40);
  await sash.hover();
  await page.mouse.down();
  await page.mouse.move(240, 200);
  await page.mouse.up();
  await expect.poll(width).toBe(400);
});

it('opens a half-typed cell again after a reload, unless the file has the value by then', async () => {
  const cell = page.getByLabel('Time of Right Strike');
  const reloadWith = async (trial) => {
    await page.reload();
    await show(trial);
  };
  await show(trialWith());
  await page.getByRole('tab', { name: 'Events' }).click();
  await cell.fill('0.8');
  await reloadWith(trialWith());
  await expect.poll(() => cell.inputValue()).toBe('0.8');
  expect(await hasFocus(cell)).toBe(true);

  await reloadWith(trialWith({ strikeSeconds: 0.8 }));
  await expect.poll(() => cell.inputValue()).toBe('0.800');
  // As an undo does.
  await show(trialWith());
  await expect.poll(() => cell.inputValue()).toBe('0.600');
});

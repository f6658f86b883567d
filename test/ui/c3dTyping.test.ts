import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeC3d } from '../../scripts/samples/writeC3d';
import { read } from '../support/c3dBytes';
import { C3dWindow } from '../support/editor/c3dWindow';
import { launchEditor, type Editor } from '../support/editor/launchEditor';

/** Five seconds at 100 Hz. X zigzags between 0 and 10 mm, which any low-pass flattens to 5. */
const trial = writeC3d({
  frameRate: 100,
  frameCount: 500,
  points: [{ name: 'HEEL' }, { name: 'TOE' }],
  positions: Float32Array.from({ length: 500 * 6 }, (_, at) =>
    at % 3 === 0 ? (Math.floor(at / 6) % 2) * 10 : 100,
  ),
  events: [{ label: 'Foot Strike', context: 'Left', time: 1 }],
  parameters: [{ key: 'LAB:ROOM', type: 'char', value: ['north'] }],
});

let editor: Editor;
let window: C3dWindow;

beforeAll(async () => {
  editor = await launchEditor({ files: { 'early.c3d': trial }, openAtStart: 'early.c3d' });
  window = new C3dWindow(editor);
});
afterAll(() => editor?.close());

const field = (label: string) => window.viewer.frame.getByLabel(label, { exact: true }).and(inputs());
const inputs = () => window.viewer.frame.locator('input');
const timeCell = () => field('Time of Left Foot Strike');
const savedTime = (name: string) => read(window.onDisk(name)).trial.events[0].time;
const binaryPage = () => editor.page.locator('.monaco-editor-pane-placeholder:visible');

async function showTab(name: string): Promise<void> {
  const tab = window.viewer.frame.getByRole('tab', { name });
  if (!(await tab.isVisible())) await window.viewer.scene.press('2');
  await tab.click();
}

async function typeOver(cell: ReturnType<typeof field>, text: string): Promise<void> {
  await cell.click();
  await editor.press('ControlOrMeta+A');
  await editor.type(text);
}

async function openEvents(name: string): Promise<void> {
  await window.open(name, trial);
  await showTab('Events');
}

it('turns the tab of a C3D that was opened before the extension started into its editor', async () => {
  await editor.page.locator('iframe.webview').waitFor({ timeout: 100_000 });
  await window.shows('early.c3d');
  await expect.poll(() => window.tabs('early.c3d').count()).toBe(1);

  await editor.runCommand('View: Close All Editors');
  await editor.runCommand('Go to File...');
  await editor.pick('early.c3d');
  await window.shows('early.c3d');
});

it('leaves a C3D in the text editor once the user has chosen that, also after a reload', async () => {
  await editor.runCommand('View: Reopen Editor With...');
  await editor.pick('Text Editor');
  await binaryPage().waitFor();
  await editor.runCommand('View: Split Editor Right');
  await editor.openFile('walk.amc');
  const started = editor.page.locator('.statusbar-item[id$="mocap.skeleton"]');
  await started.waitFor();
  await editor.reloadWindow();
  await started.waitFor({ timeout: 100_000 });
  await editor.runCommand('Mocap: Discard Kept C3D Originals…');
  await window.notification('No originals are kept').waitFor();
  expect([await binaryPage().count(), await editor.page.locator('iframe.webview').count()]).toEqual([1, 0]);
  await editor.runCommand('View: Close All Editors');
  await editor.runCommand('Notifications: Clear All Notifications');
}, 240_000);

it('undoes and redoes the typing in a field, and leaves the edits to the file', async () => {
  await openEvents('undo.c3d');
  await typeOver(timeCell(), '2');
  await editor.press('Enter');
  await expect.poll(() => timeCell().inputValue()).toBe('2.000');

  for (const [tab, label, before] of [
    ['Events', 'Time of Left Foot Strike', '2.000'],
    ['Markers', 'Filter markers', ''],
    ['Parameters', 'Search parameters', ''],
  ]) {
    await showTab(tab);
    await typeOver(field(label), '3');
    for (const [key, expected] of [
      ['Z', before],
      ['Y', '3'],
      ['Z', before],
      ['Shift+Z', '3'],
      ['Z', before],
    ]) {
      await editor.press(`ControlOrMeta+${key}`);
      expect(await field(label).inputValue(), `${label}, ${key}`).toBe(expected);
    }
  }
  await window.save();
  expect(savedTime('undo.c3d')).toBe(2);
});

it('gives the undo key back to the file once a cell is entered', async () => {
  await showTab('Events');
  await typeOver(timeCell(), '3');
  await editor.press('Enter');
  await expect.poll(() => timeCell().inputValue()).toBe('3.000');
  await editor.press('ControlOrMeta+Z');
  await expect.poll(() => timeCell().inputValue()).toBe('2.000');
  await window.hasDirtyTabs(0);
});

it('saves what an open cell holds', async () => {
  await openEvents('save.c3d');
  await typeOver(field('Frame of Left Foot Strike'), '251');
  await editor.press('ControlOrMeta+S');
  await expect.poll(() => savedTime('save.c3d')).toBe(2.5);
  await window.hasDirtyTabs(0);

  await showTab('Parameters');
  await field('Search parameters').fill('LAB:ROOM');
  await window.viewer.frame.getByRole('button', { name: /^ROOM/ }).click();
  await typeOver(field('ROOM (1)'), 'south');
  await editor.press('ControlOrMeta+S');
  await expect.poll(() => window.onDisk('save.c3d').includes('south')).toBe(true);
  await window.hasDirtyTabs(0);

  await typeOver(field('ROOM (1)'), 'annex');
  await editor.runCommand('File: Save');
  await expect.poll(() => window.onDisk('save.c3d').includes('annex')).toBe(true);
  await window.hasDirtyTabs(0);
});

it.each([
  ['key', () => editor.press(process.platform === 'darwin' ? 'Control+1' : 'Alt+1')],
  ['mouse', () => window.tabs('walk.asf').click()],
])('enters an open cell when the tab is left by %s', async (means, leave) => {
  const name = `left by ${means}.c3d`;
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('walk.asf');
  await openEvents(name);
  await typeOver(timeCell(), '3.5');
  await leave();
  await window.hasDirtyTabs(1);
  await editor.runCommand('File: Save All Files');
  await expect.poll(() => savedTime(name)).toBe(3.5);
  expect(await editor.page.locator('.notification-toast').allInnerTexts()).toEqual([]);
});

it.each([
  ['key', () => editor.press('ControlOrMeta+W')],
  ['mouse', () => editor.page.locator('.tab.active .tab-actions a').click()],
])('asks to save an open cell when the tab is closed by %s', async (means, close) => {
  const name = `closed by ${means}.c3d`;
  await openEvents(name);
  await typeOver(timeCell(), '4.5');
  await close();
  await window.choose(name, 'Save');
  await expect.poll(() => savedTime(name)).toBe(4.5);
  await expect.poll(() => window.tabs(name).count()).toBe(0);
});

it('refuses a time outside the trial, and says why at the cell', async () => {
  await openEvents('time.c3d');
  await typeOver(timeCell(), '416');
  await editor.press('Enter');
  const reason = window.viewer.frame.getByRole('table').getByRole('alert');
  expect(await reason.innerText()).toBe('416 s is outside the trial, which runs from 0.000 s to 4.990 s.');
  expect([await timeCell().inputValue(), await timeCell().getAttribute('aria-invalid')]).toEqual([
    '416',
    'true',
  ]);
  await typeOver(timeCell(), '4.16');
  await editor.press('Enter');
  await window.save();
  expect(await reason.count()).toBe(0);
  expect(savedTime('time.c3d')).toBeCloseTo(4.16, 5);
});

const savedX = (name: string, frameIndex: number) =>
  read(window.onDisk(name)).trial.readPositions(frameIndex, 1)[0];

it('offers the marked frames to a filter, and changes no others', async () => {
  await window.open('range.c3d', trial);
  await editor.page.keyboard.down('Shift');
  await window.viewer.scrub(0.4, 0.6);
  await editor.page.keyboard.up('Shift');
  await window.viewer.scene.press('Shift+B');
  await editor.pick('Marked frames');
  await window.answer('The cutoff', '6');
  await window.save();
  expect(savedX('range.c3d', 250)).toBeCloseTo(5, 2);
  expect([100, 101, 400, 401].map((frameIndex) => savedX('range.c3d', frameIndex))).toEqual([0, 10, 0, 10]);
});

it("filters and moves events at the user's rate", async () => {
  await openEvents('rate.c3d');
  await window.viewer.frame.getByRole('button', { name: /100 fps/ }).click();
  await editor.press('ControlOrMeta+A');
  await editor.type('200\n');
  await expect.poll(() => timeCell().inputValue()).toBe('0.500');
  await typeOver(timeCell(), '1');
  await editor.press('Enter');
  await expect.poll(() => field('Frame of Left Foot Strike').inputValue()).toBe('201');
  // 60 Hz is above half of the file's own rate.
  await window.viewer.scene.press('Shift+B');
  await window.answer('below 100, half the sampling rate', '60');
  await window.notification('at 60 Hz').waitFor();
  await window.save();
  expect(savedX('rate.c3d', 250)).toBeCloseTo(5, 2);
  expect(savedTime('rate.c3d')).toBe(2);
});

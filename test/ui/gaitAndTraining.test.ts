import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { decodeModel } from '../../src/core/pfnn/modelFile';
import { encodeOnnx } from '../../src/core/pfnn/onnx';
import { openC3d } from '../support/c3dEditing';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';
import { subjectFile } from '../support/gaitSubject';
import { limpingTrial } from '../support/limpingTrial';

const PATIENCE = { timeout: 90_000 };
const WIDE = { width: 800, height: 600 };
/** The activity bar takes 48 pixels. */
const NARROW = { width: 448, height: 600 };

const walk = openC3d(readFileSync('samples/walk.c3d'));
const unmarked = walk.edit({ kind: 'deleteEvents', events: walk.trial.events.map((_, i) => i) }).bytes;

const LAB_FILES = {
  'emg.c3d': limpingTrial({ parameters: [] }),
  'Jane Roe.mp': '$Bodymass = 50\n',
  'still.c3d': subjectFile([{}, {}], { extras: 'medial' }),
  'bent.c3d': subjectFile([{}, {}, { knee: 40 }]),
};

let editor: Editor;
let page: Frame;

const pathOf = (name: string) => join(editor.workspace, name);
const dirtyTabs = () => expect.poll(() => editor.page.locator('.tab.dirty').count());
const showing = (selector: string) =>
  expect.poll(async () => (page = await editor.webview()).locator(selector).count(), PATIENCE).toBe(1);

async function answerDialog(suggested: string, name: string): Promise<void> {
  const input = editor.page.locator('.quick-input-widget input');
  await expect.poll(() => input.inputValue(), PATIENCE).toBe(pathOf(suggested));
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'walks' }).first().waitFor();
  if (name !== suggested) await input.fill(pathOf(name));
  await input.press('Enter');
}

async function train(name: string): Promise<void> {
  await editor.page.getByRole('treeitem', { name: 'walks', exact: true }).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Train a Character' }).hover();
  await editor.press('Enter');
  await answerDialog('walks.pfnn', name);
  await showing('main.training h1');
}

/** No control may leave a 400-pixel column. */
async function expectToFit(name: string): Promise<void> {
  const overflowing = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('button, h1, p, figure > svg, table, mocap-time-chart')]
        .filter((it) => it.checkVisibility() && it.getBoundingClientRect().right > innerWidth + 1)
        .map((it) => it.outerHTML.slice(0, 120)),
    );
  await editor.page.setViewportSize(NARROW);
  await expect.poll(() => page.evaluate(() => innerWidth)).toBeLessThanOrEqual(400);
  await expect.poll(overflowing, { message: name }).toEqual([]);
  await editor.page.setViewportSize(WIDE);
}

beforeAll(async () => {
  editor = await launchEditor({
    viewport: WIDE,
    settings: { 'mocap.training.steps': 400, 'workbench.colorTheme': 'Light Modern' },
    files: { 'unmarked.c3d': unmarked, 'limp.c3d': limpingTrial(), 'walks/empty.bvh': '', ...LAB_FILES },
  });
});
afterAll(() => editor?.close());

it('writes nothing when a training is cancelled, from the page or from the notification', async () => {
  const before = readdirSync(editor.workspace);
  for (const cancel of [
    () => page.getByRole('button', { name: 'Cancel' }),
    () => editor.page.locator('.notification-toast').getByRole('button', { name: 'Cancel' }),
  ]) {
    await train('walks.pfnn');
    await page.getByText(/^Step \d+ of/).waitFor(PATIENCE);
    await cancel().click();
    await page.getByText('Training was cancelled, and no model was written.').waitFor();
    expect(await page.locator('button:visible').count()).toBe(0);
    expect(readdirSync(editor.workspace)).toEqual(before);
    await editor.runCommand('View: Close All Editors');
  }
});

it('says after a reload that it ended a training', async () => {
  await train('walks.pfnn');
  await page.getByText(/^Step \d+ of/).waitFor(PATIENCE);
  await editor.reloadWindow();
  const toast = editor.page.locator('.notification-toast', { hasText: 'Training on walks ended' });
  await toast.getByRole('button', { name: 'Train Again' }).waitFor(PATIENCE);
  expect(existsSync(pathOf('walks.pfnn'))).toBe(false);
  await editor.runCommand('Notifications: Clear All Notifications');
});

it('shows the losses of a whole run, and then the validation', async () => {
  await train('walks.pfnn');
  await editor.runCommand('View: Toggle Primary Side Bar Visibility');
  await page.getByText('The model is saved as walks.pfnn.').waitFor(PATIENCE);
  await expectToFit('training');
  await page.getByRole('button', { name: 'Validation' }).click();
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'frames' }).first().click();
  await editor.page.locator('.tab.active', { hasText: 'Validation' }).waitFor();
  await showing('mocap-error-chart mocap-time-chart');
  await expectToFit('validation');
  await editor.runCommand('View: Close All Editors');
});

it('exports the open model to ONNX', async () => {
  await editor.openFile('walks.pfnn');
  await showing('mocap-viewer[data-state=ready] mocap-drive-guide');
  // The sample walks have no run.
  await page.getByText('so it does not run').waitFor();
  await expectToFit('steering');
  await page.getByRole('button', { name: 'Export to ONNX' }).click();
  await answerDialog('walks.onnx', 'walks.onnx');
  await expect.poll(() => existsSync(pathOf('walks.onnx'))).toBe(true);
  const expected = encodeOnnx(decodeModel(new Uint8Array(readFileSync(pathOf('walks.pfnn')))));
  expect(readFileSync(pathOf('walks.onnx')).equals(expected)).toBe(true);
  await editor.runCommand('View: Close All Editors');
});

it('adds the events found to a C3D, and takes them back with one undo', async () => {
  await editor.openFile('unmarked.c3d');
  const viewer = await ViewerProbe.showing(editor, 'unmarked.c3d');
  page = viewer.frame;
  await viewer.scene.press('Shift+Z');
  const offer = page.getByRole('button', { name: `Add ${walk.trial.events.length} events` });
  await offer.waitFor();
  await expectToFit('gait');
  await offer.click();
  await page.getByText('The file has all these events.').waitFor();
  await dirtyTabs().toBe(1);
  // The button has gone, and the keys must work without it.
  await editor.press('ControlOrMeta+S');
  await dirtyTabs().toBe(0);
  const byTime = (bytes: Uint8Array) => openC3d(bytes).trial.events.toSorted((a, b) => a.time - b.time);
  expect(byTime(readFileSync(pathOf('unmarked.c3d')))).toMatchObject(
    byTime(walk.bytes).map(({ label, context, time }) => ({ label, context, time: expect.closeTo(time, 1) })),
  );

  await editor.press('ControlOrMeta+Z');
  await offer.waitFor();
  await editor.press('ControlOrMeta+S');
  await expect.poll(() => readFileSync(pathOf('unmarked.c3d')).equals(unmarked)).toBe(true);
});

it('remembers corrected feet for the file, until they are to be found again', async () => {
  const feet = () => expect.poll(() => page.locator('.gait-foot span').allInnerTexts());
  const row = (name: string) => page.getByRole('treeitem').filter({ hasText: name });
  await feet().toEqual(['LHEE, LTOE', 'RHEE, RTOE']);
  await row('RHEE').click();
  await row('RTOE').click({ modifiers: ['ControlOrMeta'] });
  await page.getByRole('button', { name: 'Set from selection' }).first().click();
  await feet().toEqual(['RHEE, RTOE', 'LHEE, LTOE']);
  await dirtyTabs().toBe(0);

  await editor.runCommand('View: Close All Editors');
  await editor.openFile('unmarked.c3d');
  const viewer = await ViewerProbe.showing(editor, 'unmarked.c3d');
  page = viewer.frame;
  if ((await page.locator('mocap-gait').count()) === 0) await viewer.scene.press('Shift+Z');
  await feet().toEqual(['RHEE, RTOE', 'LHEE, LTOE']);
  await page.getByRole('button', { name: 'Find automatically' }).click();
  await feet().toEqual(['LHEE, LTOE', 'RHEE, RTOE']);
});

it('keeps a stride that is left out from the means, the CSV and the report', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('limp.c3d');
  await showing('mocap-viewer[data-state=ready]');
  await editor.runCommand('Mocap: Viewer: Toggle Cycles');
  const leftLength = () =>
    expect.poll(
      () => page.getByRole('row', { name: 'Stride length' }).getByRole('cell').first().innerText(),
      PATIENCE,
    );
  await leftLength().toBe('1.25');
  await page.getByLabel('Include stride L2').uncheck();
  await leftLength().toBe('1.20');

  await page.getByRole('button', { name: 'Export the gait cycles' }).click();
  await answerDialog('limp-cycles.csv', 'limp-cycles.csv');
  await expect.poll(() => existsSync(pathOf('limp-cycles.csv'))).toBe(true);
  const rows = readFileSync(pathOf('limp-cycles.csv'), 'utf8').match(/(?<=kneeFlexion.*left,)\w+/g);
  expect(rows).toEqual(['L1', 'mean']);

  await page.getByRole('button', { name: 'Write a gait report' }).click();
  await editor.page.getByPlaceholder('Tick any extras').press('Enter');
  await answerDialog('gait-report.html', 'gait-report.html');
  await showing('p.notice');
  await leftLength().toBe('1.20');
  expect(readFileSync(pathOf('gait-report.html'), 'utf8')).not.toMatch(/Roe|limp/);

  await editor.page.getByRole('button', { name: 'Show Details' }).click();
  await showing('p:text("Trial 1: limp.c3d")');
  expect(await editor.page.locator('.tab.dirty').count()).toBe(0);
});

async function choose(text: string): Promise<void> {
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
}

async function chooseFile(name: string): Promise<void> {
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'bent.c3d' }).first().waitFor();
  await editor.page.locator('.quick-input-widget .quick-input-box input').fill(pathOf(name));
  await editor.press('Enter');
}

async function saved(name: string) {
  await dirtyTabs().toBe(1);
  expect(readFileSync(pathOf(name)).equals(LAB_FILES[name])).toBe(true);
  await editor.runCommand('File: Save');
  await dirtyTabs().toBe(0);
  return openC3d(readFileSync(pathOf(name))).trial;
}

async function openAlone(name: string): Promise<void> {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile(name);
  await showing('mocap-viewer[data-state=ready]');
}

it('takes a static trial and a marker map in the form for joint angles', async () => {
  await openAlone('bent.c3d');
  await editor.runCommand('Mocap: Compute Joint Angles…');
  for (const text of ['Markers…', 'LKNE: LKNE']) await choose(text);
  await editor.page.getByPlaceholder('LKNE: outside of the knee').fill('LKNE');
  await editor.press('Enter');
  await choose('Static trial…');
  await chooseFile('still.c3d');
  for (const text of ['Feet flat', 'Compute']) await choose(text);
  const trial = await saved('bent.c3d');
  const knee = trial.points.findIndex(({ name }) => name === 'LKneeAngles');
  expect(trial.points[knee].description).not.toContain('unreliable');
  expect(Math.abs(trial.readPositions(2, 1)[3 * knee] - 40)).toBeLessThan(3);
});

it("scales forces by the subject's .mp file, and asks for the EMG's steps and a report's other groups", async () => {
  await openAlone('emg.c3d');
  if ((await page.locator('mocap-cycles').count()) === 0)
    await editor.runCommand('Mocap: Viewer: Toggle Cycles');
  await page.getByRole('button', { name: 'Write a gait report' }).waitFor();
  await page.getByLabel('Curves').selectOption({ label: 'Ground reaction forces' });
  await expect.poll(() => page.getByLabel('Body mass').getAttribute('placeholder')).toBe('50.0');

  await editor.runCommand('Mocap: Process EMG…');
  await editor.page.getByPlaceholder('The EMG channels').press('Enter');
  await choose('Envelope');
  for (const prompt of ['The pass band', "The envelope's cutoff"]) {
    await editor.page.getByText(prompt).first().waitFor();
    await editor.press('Enter');
  }
  await choose("% of each channel's peak");
  const { analog } = await saved('emg.c3d');
  expect([analog.channels[6].unit, Math.max(...analog.read(6))]).toEqual(['%', expect.closeTo(100, 3)]);

  await page.getByRole('button', { name: 'Write a gait report' }).click();
  for (const text of ['Compare with a second group', "Show the lab's norms"]) await choose(text);
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await choose('Files…');
  await chooseFile('limp.c3d');
  for (const prompt of ["The first group's name", "The second group's name"]) {
    await editor.page.getByText(prompt).first().waitFor();
    await editor.press('Enter');
  }
  await choose('Files…');
  await chooseFile('walk.c3d');
  await answerDialog('gait-report.html', 'groups.html');
  await expect.poll(() => existsSync(pathOf('groups.html'))).toBe(true);
  expect(readFileSync(pathOf('groups.html'), 'utf8')).toMatch(
    /Group A: 1 trial.*Group B: 1 trial.*Norms: 1 trial/,
  );
});

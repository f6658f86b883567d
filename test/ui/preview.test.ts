import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { countChangedPixels } from '../support/editor/pixels';
import { differenceAt, ViewerProbe } from '../support/editor/viewerProbe';

const limb = (name: string, offset: string, end: string, endOffset: string, tip: string) =>
  `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 1 Zrotation\n` +
  `JOINT ${end}\n{\nOFFSET ${endOffset}\nCHANNELS 0\nEnd Site\n{\nOFFSET ${tip}\n}\n}\n}`;

/** A figure with its arms held out. In frame index i its left arm is raised by 2i degrees. */
const lines = [
  'HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition',
  'JOINT Chest\n{\nOFFSET 0 50 0\nCHANNELS 0',
  limb('LeftArm', '18 0 0', 'LeftHand', '55 0 0', '15 0 0'),
  limb('RightArm', '-18 0 0', 'RightHand', '-55 0 0', '-15 0 0'),
  limb('Neck', '0 5 0', 'Head', '0 10 0', '0 20 0'),
  '}',
  limb('LeftUpLeg', '10 0 0', 'LeftFoot', '0 -85 0', '0 -5 15'),
  limb('RightUpLeg', '-10 0 0', 'RightFoot', '0 -85 0', '0 -5 15'),
  '}\nMOTION\nFrames: 40\nFrame Time: 0.1',
  ...Array.from({ length: 40 }, (_, index) => `0 90 0 ${String(2 * index).padStart(2, '0')} 0 0 0 0`),
]
  .join('\n')
  .split('\n');
const wave = `${lines.join('\n')}\n`;

const JOINT = { leftArm: 2, leftHand: 3, rightArm: 4, rightHand: 5 };
const COLUMN = { leftArm: 8, rightArm: 11 };
const lineOfFrame = (frameIndex: number) => lines.length - 39 + frameIndex;

let editor: Editor;
let viewer: ViewerProbe;

const state = () => expect.poll(() => viewer.state());
const previewTab = () => expect.poll(() => editor.page.locator('.tab', { hasText: 'Preview' }).innerText());

async function goToFrame(frameIndex: number, column = 1) {
  await editor.focusGroup(1);
  await editor.goToLine(lineOfFrame(frameIndex), column);
  await state().toMatchObject({ frame: String(frameIndex) });
}

async function openBeside(name: string, shows = 'ready') {
  await editor.focusGroup(1);
  await editor.openFile(name);
  viewer = await ViewerProbe.showing(editor, name.split('/').at(-1), shows);
}

/** The text cursor, read without moving it. */
async function expectCursor(position: { line: number; column?: number }) {
  const activeGroup = editor.page.locator('.editor-group-container.active .tab.active');
  const lineNumber = editor.page.locator('.line-numbers.active-line-number');
  await expect.poll(() => lineNumber.allInnerTexts()).toEqual([String(position.line)]);
  expect(await activeGroup.innerText()).toContain('Preview');
  await editor.focusGroup(1);
  await expect.poll(() => editor.cursorPosition()).toMatchObject(position);
}

beforeAll(async () => {
  const files = {
    'wave.bvh': wave,
    '动作 [2].bvh': wave,
    'far/from/any/skeleton/lone.amc': ':FULLY-SPECIFIED\n:DEGREES\n1\nwing 0 0 0\n',
  };
  editor = await launchEditor({ files });
  await editor.openFile('wave.bvh');
  await editor.page.getByRole('button', { name: /^Open Preview to the Side/ }).click();
  viewer = await ViewerProbe.showing(editor, 'wave.bvh');
});
afterAll(() => editor?.close());

it('opens on the first frame, and shows the frame and joint under the cursor', async () => {
  await state().toMatchObject({ frame: '0' });
  await goToFrame(0, COLUMN.leftArm);
  await state().toMatchObject({ selected: String(JOINT.leftArm) });
  const [level, levelHand] = [await viewer.picture(), await viewer.positionOf(JOINT.leftHand)];

  await goToFrame(30, COLUMN.leftArm);
  const [raised, raisedHand] = [await viewer.picture(), await viewer.positionOf(JOINT.leftHand)];
  expect(raisedHand.y).toBeLessThan(levelHand.y - 30);
  expect(differenceAt(level, raised, levelHand)).toBeGreaterThan(40);
  expect(differenceAt(level, raised, raisedHand)).toBeGreaterThan(40);

  await goToFrame(30, COLUMN.rightArm);
  await state().toMatchObject({ selected: String(JOINT.rightArm) });
  expect(countChangedPixels(raised, await viewer.picture())).toBeGreaterThan(100);
});

it('shows the rest pose for a cursor in the header', async () => {
  await goToFrame(30, COLUMN.leftArm);
  const raised = await viewer.picture();
  await editor.goToLine(lines.indexOf('JOINT LeftArm') + 1, 8);
  await state().toMatchObject({ frame: 'rest', selected: String(JOINT.leftArm) });
  expect(countChangedPixels(raised, await viewer.picture())).toBeGreaterThan(200);
});

it('moves the text cursor as the user scrubs, and leaves the focus in the viewer', async () => {
  await goToFrame(0);
  const before = await viewer.picture();
  await viewer.scrub(0.1, 0.75);
  await expect.poll(async () => Math.abs(Number((await viewer.state()).frame) - 29.5)).toBeLessThan(2);
  expect(countChangedPixels(before, await viewer.picture())).toBeGreaterThan(200);
  await expectCursor({ line: lineOfFrame(Number((await viewer.state()).frame)) });
});

it('moves the text cursor to the frame on which the user pauses', async () => {
  await goToFrame(0);
  await viewer.frame.getByRole('button', { name: /^Play\b/ }).click();
  await expect.poll(async () => Number((await viewer.state()).frame)).toBeGreaterThan(2);
  await viewer.frame.getByRole('button', { name: /^Pause\b/ }).click();
  await state().toMatchObject({ playing: 'false' });
  await expectCursor({ line: lineOfFrame(Number((await viewer.state()).frame)) });
});

it("moves the text cursor to a clicked bone's value", async () => {
  await goToFrame(12);
  const before = await viewer.picture();
  const position = await viewer.positionOf(JOINT.rightArm);
  await viewer.scene.click({ position });
  await state().toMatchObject({ frame: '12', selected: String(JOINT.rightArm) });
  expect(differenceAt(before, await viewer.picture(), position)).toBeGreaterThan(20);
  await expectCursor({ line: lineOfFrame(12), column: COLUMN.rightArm });
});

it('shows an edit as it is typed, under the same camera', async () => {
  await goToFrame(0, COLUMN.leftArm);
  const before = await viewer.picture();
  const [left, right] = [await viewer.positionOf(JOINT.leftHand), await viewer.positionOf(JOINT.rightHand)];
  await editor.press('Delete');
  await editor.type('-6');
  await expect.poll(async () => (await viewer.positionOf(JOINT.leftHand)).y).toBeGreaterThan(left.y + 30);
  expect(differenceAt(before, await viewer.picture(), left)).toBeGreaterThan(40);
  expect(await viewer.positionOf(JOINT.rightHand)).toEqual({
    x: expect.closeTo(right.x, 0),
    y: expect.closeTo(right.y, 0),
  });
  await state().toMatchObject({ frame: '0' });

  await editor.runCommand('File: Revert File');
  await goToFrame(0);
  await expect.poll(async () => (await viewer.positionOf(JOINT.leftHand)).y).toBeCloseTo(left.y, 0);
});

it('follows the active editor', async () => {
  await openBeside('walk.amc');
  const amc = readFileSync(join(editor.workspace, 'walk.amc'), 'utf8').split(/\r?\n/);
  await editor.goToLine(amc.indexOf('20') + 2);
  await state().toMatchObject({ frame: '19', selected: '0' });
  await openBeside('walk.asf');
  await state().toMatchObject({ frame: 'rest' });
});

it('offers to choose a skeleton for an AMC that has none', async () => {
  await openBeside('far/from/any/skeleton/lone.amc', 'notice');
  await viewer.frame.getByRole('button', { name: 'Choose Skeleton' }).click();
  await editor.page.locator('.quick-input-list', { hasText: 'walk.asf' }).waitFor();
  await editor.press('Escape');
});

it('says so when a file is too large for VS Code to pass on', async () => {
  // Long rows keep the line count, and so the editor's own work, low.
  writeFileSync(join(editor.workspace, 'huge.bvh'), wave + `${'0 '.repeat(2000)}\n`.repeat(13_200));
  await editor.page.getByRole('treeitem', { name: 'huge.bvh' }).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Open Preview to the Side' }).hover();
  await editor.press('Enter');
  viewer = await ViewerProbe.showing(editor, 'huge.bvh', 'notice');
  expect(await viewer.text()).toContain('too large');
  expect(await viewer.text()).toContain('button "Open in Viewer"');
});

it('stays on its file when locked, through a window reload too', async () => {
  await openBeside('动作 [2].bvh');
  await viewer.orbit();
  await goToFrame(25, COLUMN.leftArm);
  const before = await viewer.picture();
  await editor.runCommand('Mocap: Toggle Preview Locking');
  await editor.openFile('walk.bvh');
  await previewTab().toContain('[Preview] 动作 [2].bvh');

  await editor.reloadWindow();
  viewer = await ViewerProbe.showing(editor, '动作 [2].bvh');
  await previewTab().toContain('[Preview]');
  await state().toMatchObject({ frame: '25' });
  const after = await viewer.picture();
  expect(countChangedPixels(before, after)).toBeLessThan(0.02 * after.width * after.height);
});

it('keeps up with its file on disk once the text is closed', async () => {
  await editor.focusGroup(1);
  await editor.openFile('动作 [2].bvh');
  await editor.runCommand('View: Close Editor');
  const path = join(editor.workspace, '动作 [2].bvh');
  const hand = await viewer.positionOf(JOINT.leftHand);
  writeFileSync(path, wave.replace('0 90 0 50', '0 90 0 -50'));
  await expect.poll(async () => (await viewer.positionOf(JOINT.leftHand)).y).toBeGreaterThan(hand.y + 30);
  rmSync(path);
  await expect.poll(() => viewer.text()).toContain('is gone');
});

it('catches up with the active editor when unlocked', async () => {
  await editor.openFile('wave.bvh');
  await editor.runCommand('Mocap: Toggle Preview Locking');
  viewer = await ViewerProbe.showing(editor, 'wave.bvh');
  await previewTab().toMatch(/^Preview wave\.bvh/);
});
it('opens with its key', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('walk.bvh');
  await editor.press('ControlOrMeta+K');
  await editor.press('v');
  viewer = await ViewerProbe.showing(editor, 'walk.bvh');
  await previewTab().toMatch(/^Preview walk\.bvh/);
});

it('does not take its own move of the text cursor for the user', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('wave.bvh');
  await editor.goToLine(1);
  await editor.runCommand('Mocap: Open Preview to the Side');
  viewer = await ViewerProbe.showing(editor, 'wave.bvh');
  // Scrubbing puts the cursor on a row's first value. Echoed, that would select the root.
  await viewer.scrub(0.1, 1);
  await expectCursor({ line: lineOfFrame(39), column: 1 });
  await viewer.picture();
  expect(await viewer.state()).toMatchObject({ frame: '39', selected: '' });
});

it('raises a hidden text tab for a clicked bone', async () => {
  await goToFrame(12);
  await editor.openFile('README.md');
  await viewer.picture();
  await viewer.scene.click({ position: await viewer.positionOf(JOINT.rightArm) });
  await expectCursor({ line: lineOfFrame(12), column: COLUMN.rightArm });
});

it('gives the outline the times of a rate set in the viewer', async () => {
  const outline = editor.page.locator('.outline-tree');
  // The tree draws only the rows in view.
  const lastRows = async () => {
    await outline.getByRole('tree').press('End');
    return outline.innerText();
  };
  await editor.runCommand('Explorer: Focus on Outline View');
  await expect.poll(lastRows).toMatch(/Frame 40\s*3\.900 s/);
  await viewer.frame.getByRole('button', { name: /10 fps/ }).click();
  await viewer.frame.getByLabel('Frames per second').fill('25');
  await editor.press('Enter');
  await editor.focusGroup(1);
  await expect.poll(lastRows).toMatch(/Frame 40\s*1\.560 s/);
});

it('previews an untitled document once its language is BVH', async () => {
  await editor.runCommand('File: New Untitled Text File');
  await editor.page.locator('.tab.active', { hasText: 'Untitled-1' }).waitFor();
  await editor.runCommand('Change Language Mode');
  await editor.page.getByPlaceholder('Select Language Mode').fill('BVH');
  await editor.pick('BVH');
  await previewTab().toContain('Untitled-1');
  await editor.page.keyboard.insertText(wave.trimEnd());
  viewer = await ViewerProbe.showing(editor, 'Untitled-1');
  await goToFrame(30, COLUMN.leftArm);
  await state().toMatchObject({ selected: String(JOINT.leftArm) });
});

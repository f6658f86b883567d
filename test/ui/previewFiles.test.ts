import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { countChangedPixels } from '../support/editor/pixels';
import {
  COLUMN,
  editor,
  expectCursor,
  goToFrame,
  JOINT,
  lineOfFrame,
  openBeside,
  previewTab,
  showing,
  state,
  viewer,
  wave,
  useWavePreview,
} from '../support/editor/wavePreview';

useWavePreview();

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
  await showing('huge.bvh', 'notice');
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
  await showing('动作 [2].bvh');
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
  await showing('wave.bvh');
  await previewTab().toMatch(/^Preview wave\.bvh/);
});
it('opens with its key', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('walk.bvh');
  await editor.press('ControlOrMeta+K');
  await editor.press('v');
  await showing('walk.bvh');
  await previewTab().toMatch(/^Preview walk\.bvh/);
});

it('does not take its own move of the text cursor for the user', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('wave.bvh');
  await editor.goToLine(1);
  await editor.runCommand('Mocap: Open Preview to the Side');
  await showing('wave.bvh');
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
  await showing('Untitled-1');
  await goToFrame(30, COLUMN.leftArm);
  await state().toMatchObject({ selected: String(JOINT.leftArm) });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Editor, launchEditor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';
import { FlawedWalk } from '../support/flawedWalk';

const PATIENCE = { timeout: 30_000 };
const walk = new FlawedWalk(readFileSync('samples/walk.bvh', 'utf8')).pop(40).freeze(80, 100);
let editor: Editor;

beforeAll(async () => {
  editor = await launchEditor({
    files: { 'flawed.bvh': walk.text },
    settings: { 'mocap.diagnostics.quality': true },
  });
});
afterAll(() => editor?.close());

it('previews the cure of a finding, from the text and from the viewer, and edits just on Apply', async () => {
  const { page } = editor;
  await editor.openFile('flawed.bvh');
  await expect.poll(() => page.locator('[id="status.problems"]').innerText(), PATIENCE).toMatch(/2/);
  await editor.goToLine(walk.lineOf(40) + 1);
  await editor.runCommand('Quick Fix...');
  await page.locator('.action-widget', { hasText: 'Remove the spike' }).waitFor();
  await editor.press('Enter');
  const viewer = await ViewerProbe.showing(editor, 'flawed.bvh');
  const legend = () => viewer.frame.locator('mocap-compare-legend').allTextContents().then(String);
  await expect.poll(legend, PATIENCE).toContain('After Remove Spikes');
  await editor.pick('Discard');
  await expect.poll(legend, PATIENCE).not.toContain('After');
  expect(await page.locator('.tab.dirty').count()).toBe(0);

  await viewer.scene.press('3');
  await viewer.frame.getByRole('button', { name: 'Replace frames 81–100 by a blend' }).click();
  await expect.poll(legend, PATIENCE).toContain('After Replace Range by a Blend');
  await editor.pick('Apply');
  await page.locator('.tab.dirty').waitFor();
  await editor.runCommand('File: Save All Files');
  const changed = () =>
    new FlawedWalk(readFileSync(join(editor.workspace, 'flawed.bvh'), 'utf8')).rows.flatMap((row, at) =>
      String(row) === String(walk.rows[at]) ? [] : [at],
    );
  await expect.poll(changed, PATIENCE).toEqual(Array.from({ length: 20 }, (_, i) => 80 + i));
});

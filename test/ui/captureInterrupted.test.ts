import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Editor, launchEditor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';
import { probeCapture } from '../support/probeCapture';

const PATIENCE = { timeout: 100_000 };
/** Twenty seconds, which take long enough to capture that a tab can be switched meanwhile. */
const LONG = [
  'HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 2 Yposition Zrotation\nEnd Site\n{\nOFFSET 0 80 0\n}\n}',
  'MOTION\nFrames: 200\nFrame Time: 0.1',
  ...Array.from({ length: 200 }, (_, index) => `90 ${index}`),
  '',
].join('\n');

let editor: Editor;
beforeAll(async () => {
  editor = await launchEditor({
    files: { 'long.bvh': LONG, 'notes.md': 'Notes' },
    viewport: { width: 900, height: 560 },
  });
});
afterAll(() => editor?.close());

const tab = (name: string) => editor.page.locator('.tab', { hasText: name }).last();

it(
  'finishes a capture whose tab was hidden while another motion was opened',
  { timeout: 240_000 },
  async () => {
    await editor.openFile('walk.bvh');
    await editor.openFile('long.bvh');
    await editor.runCommand('Mocap: Open Preview to the Side');
    await ViewerProbe.showing(editor, 'long.bvh');
    await editor.focusGroup(2);
    await editor.openFile('notes.md');
    await tab('Preview').click();
    const { frame, scene } = await ViewerProbe.showing(editor, 'long.bvh');

    await scene.press('v');
    const panel = frame.getByRole('dialog', { name: 'Capture', exact: true });
    await panel.getByLabel('GIF', { exact: true }).check();
    await panel.getByLabel('Width').fill('240');
    await panel.getByLabel('Height').fill('180');
    await panel.getByLabel('frame rate').selectOption('10 fps');
    await panel.getByRole('button', { name: 'Save…' }).click();
    await frame.getByText(/Frame \d+ of 200/).waitFor();
    await tab('notes.md').click();
    await expect.poll(() => frame.isDetached()).toBe(true);
    const dialog = editor.page.locator('.quick-input-widget input');
    expect(await dialog.isVisible()).toBe(false);

    await tab('walk.bvh').click();
    await tab('Preview').click();
    const path = join(editor.workspace, 'long.gif');
    await expect.poll(async () => (await dialog.isVisible()) && dialog.inputValue(), PATIENCE).toBe(path);
    await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'walks' }).first().waitFor();
    await editor.press('Enter');
    await expect.poll(() => existsSync(path)).toBe(true);
    expect(await probeCapture(editor.page, 'gif', readFileSync(path))).toMatchObject({
      width: 240,
      frameCount: 200,
      seconds: 20,
    });
  },
);

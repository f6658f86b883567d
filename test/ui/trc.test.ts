import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';
import { trcText } from '../support/trcText';

/** A hand that rises by 20 mm a frame, beside three markers that stand still. */
const TEXT = trcText(
  ['HEAD', 'LHEE', 'RHEE', 'HAND'],
  Array.from({ length: 30 }, (_, frame) => [
    [0, 1700, 10],
    [150, 40, 10],
    [-150, 40, 10],
    [600, 900 + 20 * frame, 10],
  ]),
);
const lineOf = (frameIndex: number) => frameIndex + 7;
const columnOf = (frameIndex: number, cell: string) =>
  TEXT.split('\n')[frameIndex + 6].indexOf(`\t${cell}\t`) + 2;

let editor: Editor;
let viewer: ViewerProbe;
beforeAll(async () => {
  editor = await launchEditor({
    files: { 'wave.trc': TEXT },
    settings: { 'workbench.editorAssociations': { '*.trc': 'mocap.viewer' } },
  });
});
afterAll(() => editor?.close());

it('opens in the viewer where the user has associated *.trc with it', async () => {
  await editor.openFile('wave.trc');
  await ViewerProbe.showing(editor, 'wave.trc');
  expect(await editor.page.locator('.view-line:visible').count()).toBe(0);
});

it('shows the frame and marker under the cursor, and an edit as it is typed', async () => {
  await editor.runCommand('View: Reopen Editor with Text Editor');
  await editor.page.getByRole('button', { name: /^Open Preview to the Side/ }).click();
  viewer = await ViewerProbe.showing(editor, 'wave.trc');
  await editor.focusGroup(1);
  await editor.goToLine(lineOf(0), columnOf(0, '600'));
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '0', selected: '3' });
  const low = await viewer.positionOf(3);
  await editor.goToLine(lineOf(20), columnOf(20, '1300'));
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '20', selected: '3' });
  expect((await viewer.positionOf(3)).y).toBeLessThan(low.y - 30);
  await expect
    .poll(async () => String(await editor.statusBarTexts()))
    .toContain('Frame 21 · 0.200 s · HAND · Y');
  await editor.screenshot({ path: '/tmp/trc-shot.png' });

  await editor.press('Delete');
  await expect.poll(async () => (await viewer.positionOf(3)).y).toBeGreaterThan(low.y + 30);
  await editor.runCommand('File: Revert File');
});

it("moves the text cursor to a clicked marker's cell", async () => {
  await editor.goToLine(lineOf(12));
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '12' });
  await viewer.scene.click({ position: await viewer.positionOf(1) });
  await expect.poll(() => viewer.state()).toMatchObject({ selected: '1' });
  await editor.focusGroup(1);
  await expect.poll(() => editor.cursorPosition()).toMatchObject({ line: lineOf(12), column: 29 });
});

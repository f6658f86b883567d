import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';
import { LEG_FORCES, LEG_MOT, LEG_OSIM } from '../support/opensimFiles';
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
/** The editor counts columns as they show, with a tab stop at every fourth. */
function columnOf(frameIndex: number, cell: string): number {
  const cells = TEXT.split('\n')[lineOf(frameIndex) - 1].split('\t');
  return cells
    .slice(0, cells.indexOf(cell))
    .reduce((column, { length }) => column + 4 + length - (length % 4), 1);
}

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
  // In a window's first seconds VS Code does not know the associated editor yet, and opens the text.
  await vi.waitFor(
    async () => {
      await editor.runCommand('View: Close All Editors');
      await editor.openFile('wave.trc');
      await editor.page.locator('iframe.webview:visible').waitFor({ timeout: 10_000 });
    },
    { timeout: 60_000 },
  );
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
  await expect
    .poll(() => editor.cursorPosition())
    .toMatchObject({ line: lineOf(12), column: columnOf(12, '150') });
});

it('lays a TRC and ground reactions over an OpenSim motion, in step with its cursor', async () => {
  const heel = trcText(['RHEE'], Array(8).fill([[0, 40, 100]]), { rate: 10 });
  const files = { 'leg.osim': LEG_OSIM, 'sit_ik.mot': LEG_MOT, 'sit_grf.mot': LEG_FORCES, 'other.trc': heel };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(editor.workspace, name), text);
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('sit_ik.mot');
  await editor.page.getByRole('button', { name: /^Open Preview to the Side/ }).click();
  viewer = await ViewerProbe.showing(editor, 'sit_ik.mot');
  await viewer.frame.getByText('Forces: sit_grf.mot').waitFor();
  await viewer.frame.locator('canvas.overlay').evaluate((canvas) => {
    const context = canvas.getContext('2d');
    const { fillText } = context;
    context.fillText = (text, ...place) => {
      if (text.endsWith(' N')) window.lastForce = text;
      fillText.call(context, text, ...place);
    };
  });
  await editor.focusGroup(1);
  await editor.goToLine(8, 13);
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '1', selected: '1' });
  await expect.poll(() => viewer.frame.evaluate(() => window.lastForce)).toBe('600 N');

  await editor.focusGroup(2);
  await editor.runCommand('Mocap: Viewer: Lay Forces or Markers over the Motion…');
  await editor.pick('other.trc');
  await viewer.frame.getByText('Markers: other.trc').waitFor();

  await editor.focusGroup(1);
  await editor.openFile('sit_grf.mot');
  viewer = await ViewerProbe.showing(editor, 'sit_grf.mot');
  await editor.goToLine(8, 11);
  const chart = viewer.frame.locator('mocap-time-chart');
  await expect
    .poll(async () => String(await chart.allInnerTexts()))
    .toMatch(/^N\s+ground_force_vy\s+500[\s.0]*$/);
});

it('offers the viewer for a text that is too large for VS Code to pass on', async () => {
  // Padded rows keep the work of the editor and the reader low.
  const frames = Array.from({ length: 13_200 }, (_, frame) => [[frame, 900, 77]]);
  const text = trcText(['HAND'], frames).replaceAll('\t77\n', `\t${' '.repeat(4000)}77\n`);
  writeFileSync(join(editor.workspace, 'huge.trc'), text);
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('huge.trc');
  await editor.runCommand('View: Reopen Editor with Text Editor');
  await editor.page.locator('.notification-toast').getByRole('button', { name: 'Open in Viewer' }).click();
  viewer = await ViewerProbe.showing(editor, 'huge.trc');
  const frameCount = () =>
    viewer.frame.locator('mocap-viewer').evaluate((page) => page.viewer.state.figures[0].clip.frameCount);
  await expect.poll(frameCount).toBe(13_200);
});

it('offers a model for coordinates that two fit alike, and plays them on the chosen one', async () => {
  for (const [name, text] of Object.entries({ 'twin.osim': LEG_OSIM, 'stand.mot': LEG_MOT }))
    writeFileSync(join(editor.workspace, name), text);
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('stand.mot');
  await editor.page.getByRole('button', { name: /^Open Preview to the Side/ }).click();
  viewer = await ViewerProbe.showing(editor, 'stand.mot');
  const offer = viewer.frame.getByRole('button', { name: 'Choose a Model to Play' });
  await offer.click();
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'twin.osim' }).click();
  await viewer.scene.waitFor();
  await offer.waitFor({ state: 'detached' });
});

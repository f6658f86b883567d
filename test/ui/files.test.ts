import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';

const HEADER_LINES = 13;

/** Zrotation is the frame index, and Xrotation stays at 50. */
const arm = (frameCount: number) =>
  'HIERARCHY\nROOT Arm\n{\nOFFSET 0 0 0\nCHANNELS 2 Zrotation Xrotation\nEnd Site\n{\nOFFSET 0 10 0\n}\n}\n' +
  `MOTION\nFrames: ${frameCount}\nFrame Time: 0.01\n` +
  Array.from({ length: frameCount }, (_, frame) => `${frame} 50\n`).join('');

let editor: Editor;
let viewer: ViewerProbe;

const write = (name: string, text: string) => writeFileSync(join(editor.workspace, 'takes', name), text);
const tabs = () => expect.poll(() => editor.page.locator('.tab .label-name').allInnerTexts());
const stateOf = () =>
  viewer.frame.locator('mocap-viewer').evaluate(({ viewer }) => {
    const { frameIndex, camera, labels, figures } = viewer.state;
    return { frameIndex, camera, labels, frameCount: figures[0].clip.frameCount };
  });
const state = () => expect.poll(stateOf);

async function answer(prompt: string, text: string): Promise<void> {
  await editor.page.locator('.quick-input-message:visible', { hasText: prompt }).waitFor();
  await editor.page.locator('.quick-input-box input').fill(text);
  await editor.page.locator('.quick-input-box input').press('Enter');
}

beforeAll(async () => {
  editor = await launchEditor({
    files: {
      'takes/take1.bvh': arm(40),
      'takes/take2.bvh': arm(20),
      'takes/take3.txt': 'Notes, and no motion.\n',
      'takes/take10.bvh': arm(101),
    },
  });
  // The editor's file watcher starts after its window, and misses what is written before.
  await vi.waitFor(
    async () => {
      writeFileSync(join(editor.workspace, `probe-${Date.now()}`), '');
      await editor.page.getByRole('treeitem', { name: 'probe-' }).first().waitFor({ timeout: 3000 });
    },
    { timeout: 60_000 },
  );
});
afterAll(() => editor?.close());

it('keeps the clip, frame and camera while its file is rewritten', async () => {
  await editor.openFile('takes/take1.bvh');
  await editor.runCommand('Mocap: Open in Viewer');
  viewer = await ViewerProbe.showing(editor, 'take1.bvh');
  await viewer.orbit();
  await editor.press('End');
  await state().toMatchObject({ frameIndex: 39, camera: expect.anything() });

  write('take1.bvh', arm(60).slice(0, 200));
  await viewer.frame.getByText('This is the last good version.').first().waitFor();
  const { camera, ...place } = await stateOf();
  expect(place).toMatchObject({ frameIndex: 39, frameCount: 40 });

  write('take1.bvh', arm(10));
  await state().toMatchObject({ frameIndex: 9, frameCount: 10 });
  write('take1.bvh', arm(60));
  await state().toMatchObject({ frameIndex: 39, frameCount: 60, camera });
  expect(await viewer.text()).not.toContain('last good version');
});

it('goes through the folder in natural order, with the view settings, and opens the text', async () => {
  await editor.press('l');
  await editor.press('PageDown');
  viewer = await ViewerProbe.showing(editor, 'take2.bvh');
  await state().toMatchObject({ frameIndex: 0, labels: true });
  await editor.press('PageDown');
  await state().toMatchObject({ frameCount: 101 });
  await tabs().toEqual(['take1.bvh', 'take10.bvh']);
  await editor.press('Shift+Y');
  await editor.page.locator('.view-line', { hasText: 'Frames: 101' }).waitFor();
});

it('moves the text cursor to a value that is clicked in a plot, and crops to a marked range', async () => {
  await editor.runCommand('Mocap: Open Preview to the Side');
  viewer = await ViewerProbe.showing(editor, 'take10.bvh');
  await viewer.orbit();
  await editor.press('p');
  await viewer.frame.locator('.chart-legend [aria-label="Arm Xrotation"]', { hasText: '50.00' }).waitFor();
  await viewer.picture();
  const { x, y, width, height } = await viewer.frame.locator('.chart-area').boundingBox();
  // The value axis runs from -10 to 110.
  await editor.page.mouse.click(x + width * 0.2, y + height / 2);
  await state().toMatchObject({ frameIndex: 20 });
  await editor.focusGroup(1);
  await expect.poll(() => editor.cursorPosition()).toEqual({ line: HEADER_LINES + 21, column: 4 });

  await editor.focusGroup(2);
  await viewer.orbit();
  for (const key of ['i', 'Shift+ArrowRight', 'Shift+I', 'Shift+C']) await editor.press(key);
  await state().toMatchObject({ frameCount: 11 });
  await editor.focusGroup(1);
  await editor.press('ControlOrMeta+S');
  const rows = () => readFileSync(join(editor.workspace, 'takes/take10.bvh'), 'utf8').trim().split('\n');
  await expect
    .poll(() => rows().slice(HEADER_LINES))
    .toEqual(Array.from({ length: 11 }, (_, i) => `${20 + i} 50`));
});

it('keeps the frame of a preview while its file is short, and takes the text to the previous file', async () => {
  await viewer.orbit();
  await editor.press('End');
  await state().toMatchObject({ frameIndex: 10 });
  write('take10.bvh', arm(3));
  await state().toMatchObject({ frameCount: 3 });
  write('take10.bvh', arm(30));
  await state().toMatchObject({ frameIndex: 10, frameCount: 30 });

  await editor.press('PageUp');
  await tabs().toEqual(expect.arrayContaining(['take2.bvh', 'Preview take2.bvh']));
});

it("asks for an operation's parameters from the palette while the preview has the focus", async () => {
  viewer = await ViewerProbe.showing(editor, 'take2.bvh');
  await viewer.orbit();
  await editor.runCommand('Mocap: Resample…');
  await answer('The new rate', '200');
  await state().toMatchObject({ frameCount: 39 });
  await editor.runCommand('File: Save All Files');
});

it('plays an array on a click', async () => {
  const header = "{'descr': '<f4', 'fortran_order': False, 'shape': (7, 2, 3), }\n";
  const values = Float32Array.from({ length: 7 * 2 * 3 }, (_, index) => index / 10);
  const start = Buffer.from(`\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`, 'latin1');
  writeFileSync(join(editor.workspace, 'points.npy'), Buffer.concat([start, Buffer.from(values.buffer)]));
  await editor.runCommand('View: Close All Editors');
  await editor.page.getByRole('treeitem', { name: 'points.npy' }).click();
  viewer = await ViewerProbe.showing(editor, 'points.npy');
  await state().toMatchObject({ frameCount: 7 });
});

it("lists what applies to an array in the Edit menu, and saves an operation's result as a new file", async () => {
  await viewer.frame.getByRole('button', { name: 'Edit', exact: true }).click();
  await viewer.frame.getByRole('menuitem', { name: 'Mirror' }).waitFor();
  expect(await viewer.frame.getByRole('menuitem', { name: /Delete joint|Rename marker/ }).count()).toBe(0);
  await viewer.frame.getByRole('menuitem', { name: 'Crop to Frames' }).click();
  await answer('The first and last frame', '2-4');
  await editor.pick('NumPy array');
  const input = editor.page.locator('.quick-input-box input');
  await expect.poll(() => input.inputValue()).toMatch(/points-crop\.npy$/);
  await input.press('Enter');
  viewer = await ViewerProbe.showing(editor, 'points-crop.npy');
  await state().toMatchObject({ frameCount: 3 });
});

it('offers the viewer for a text that is too large for VS Code to pass on', async () => {
  // Padded rows keep the work of the editor and the reader low.
  write('huge.bvh', arm(13_200).replaceAll(' 50\n', `${' '.repeat(4000)}50\n`));
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('takes/huge.bvh');
  const offer = editor.page.locator('.notification-toast').getByRole('button', { name: 'Open in Viewer' });
  await offer.click();
  viewer = await ViewerProbe.showing(editor, 'huge.bvh');
  await state().toMatchObject({ frameCount: 13_200 });
  await tabs().toEqual(['huge.bvh']);
});

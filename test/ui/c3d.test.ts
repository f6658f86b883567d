import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeC3d } from '../../scripts/samples/writeC3d';
import { read } from '../support/c3dBytes';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { countChangedPixels } from '../support/editor/pixels';
import { differenceAt, ViewerProbe } from '../support/editor/viewerProbe';

const NAME = '步态 试验 [1].c3d';
const walk = readFileSync(new URL('../../samples/walk.c3d', import.meta.url));
/** The header's second word counts the points. */
const pointCount = walk.readUInt16LE(2);

let editor: Editor;
let viewer: ViewerProbe;

beforeAll(async () => {
  editor = await launchEditor({ files: { [`实验 室/${NAME}`]: walk } });
  await editor.openFile(`实验 室/${NAME}`);
  viewer = await ViewerProbe.showing(editor, NAME);
});
afterAll(() => editor?.close());

it('draws the markers where it says they are, and moves them with the playhead', async () => {
  const first = await viewer.picture();
  const positions = await Promise.all(
    Array.from({ length: pointCount }, (_, index) => viewer.positionOf(index)),
  );
  const heights = positions.map(({ y }) => y);
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(first.height / 4);

  await viewer.scrub(0.1, 0.6);
  await expect.poll(async () => Number((await viewer.state()).frame)).toBeGreaterThan(20);
  const later = await viewer.picture();
  const vacated = positions.filter((position) => differenceAt(first, later, position) > 40);
  expect(vacated.length).toBeGreaterThan(pointCount / 2);
});

it('comes back on the same frame after being hidden', async () => {
  await viewer.orbit();
  const [{ frame }, before] = [await viewer.state(), await viewer.picture()];
  await editor.openFile('walk.asf');
  await editor.page.locator('.tab', { hasText: NAME }).click();
  viewer = await ViewerProbe.showing(editor, NAME);
  await expect.poll(() => viewer.state()).toMatchObject({ frame });
  expect(countChangedPixels(before, await viewer.picture())).toBeLessThan(
    0.02 * before.width * before.height,
  );
});

const saved = () => readFileSync(join(editor.workspace, '实验 室', NAME));
const dirtyTabs = () => editor.page.locator('.tab.dirty').count();

async function answer(title: string, text: string): Promise<void> {
  await editor.page.locator('.quick-input-title:visible', { hasText: title }).waitFor();
  await editor.page.locator('.quick-input-box input').fill(text);
  await editor.page.locator('.quick-input-box input').press('Enter');
}

it('crops from the menu, and undoes and saves with the focus in the viewer', async () => {
  const { firstFrame } = read(walk).trial;
  await viewer.frame.getByRole('button', { name: 'Edit', exact: true }).click();
  await viewer.frame.getByRole('menuitem', { name: 'Crop' }).click();
  await answer('Crop', `${firstFrame + 10}-${firstFrame + 39}`);
  await expect.poll(dirtyTabs).toBe(1);
  await viewer.scene.press('ControlOrMeta+S');
  await expect.poll(dirtyTabs).toBe(0);
  expect(read(saved()).trial).toMatchObject({ frameCount: 30 });

  await viewer.scene.press('ControlOrMeta+Z');
  await expect.poll(dirtyTabs).toBe(1);
  await viewer.scene.press('ControlOrMeta+S');
  await expect.poll(dirtyTabs).toBe(0);
  expect(saved().equals(walk)).toBe(true);
});

it('keeps unsaved edits through a window reload, and asks before overwriting a changed file', async () => {
  await editor.runCommand('Mocap: Rename Marker…');
  await editor.pick(read(walk).trial.points[0].name);
  await editor.page.getByText('The new name.').waitFor();
  await answer('Rename Marker', 'HIP');
  const backups = () =>
    readdirSync(join(editor.workspace, '..'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && /workspaceStorage.*mocap-workbench/.test(entry.parentPath))
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  await expect.poll(() => backups().some((backup) => backup.includes('HIP '))).toBe(true);

  await editor.reloadWindow();
  viewer = await ViewerProbe.showing(editor, NAME);
  await expect.poll(dirtyTabs).toBe(1);
  expect(saved().equals(walk)).toBe(true);

  writeFileSync(join(editor.workspace, '实验 室', NAME), 'another capture');
  await viewer.scene.press('ControlOrMeta+S');
  await editor.page.getByRole('button', { name: 'Overwrite' }).click();
  await expect.poll(dirtyTabs).toBe(0);
  expect(read(saved()).trial.points.map(({ name }) => name)).toContain('HIP');
  await expect.poll(backups).toEqual([]);
});

it('follows the file on disk, and explains one that cannot be read', async () => {
  const path = join(editor.workspace, '实验 室', NAME);
  // The file watcher of a reloaded window starts late, so this writes until it is seen.
  const stateAfterWriting = async () => {
    const { state } = await viewer.state();
    if (state !== 'notice') writeFileSync(path, 'not a capture');
    return state;
  };
  await expect.poll(stateAfterWriting, { interval: 2000, timeout: 60_000 }).toBe('notice');
  expect(await viewer.text()).toContain('cannot be read as C3D');

  writeFileSync(path, walk.subarray(0, Math.floor(walk.length / 2)));
  viewer = await ViewerProbe.showing(editor, NAME);
  await editor.runCommand('Problems: Focus on Problems View');
  await expect.poll(() => editor.page.locator('.markers-panel').innerText()).toMatch(/Byte \d+: /);
});

it('saves under another name, and leaves the original', async () => {
  const copy = join(editor.workspace, 'copy.c3d');
  await editor.openFile('walk.c3d');
  viewer = await ViewerProbe.showing(editor, 'walk.c3d');
  await viewer.scene.press('M');
  await editor.pick('Right Foot Off');
  await expect.poll(dirtyTabs).toBe(1);
  await editor.runCommand('File: Save As...');
  await expect.poll(() => editor.page.locator('.quick-input-box input').inputValue()).toContain('walk.c3d');
  await answer('Save As', copy);
  await ViewerProbe.showing(editor, 'copy.c3d');
  expect(read(readFileSync(copy)).trial.events).toHaveLength(read(walk).trial.events.length + 1);
  expect(readFileSync(join(editor.workspace, 'walk.c3d')).equals(walk)).toBe(true);
});

it('swaps, fills, filters with consent to float storage, deletes and removes the subject', async () => {
  const positions = new Float32Array(60 * 3 * 3).fill(5);
  for (let frame = 0; frame < 60; frame++) {
    // A step to the top of the integer range, which a filter overshoots.
    positions[frame * 9] = frame < 30 ? -1000 : 1000;
    positions[frame * 9 + 3] = frame === 20 ? NaN : frame;
  }
  const path = join(editor.workspace, 'steps.c3d');
  writeFileSync(
    path,
    writeC3d({
      storage: 'integer',
      frameRate: 100,
      frameCount: 60,
      points: ['STEP', 'RAMP', 'STILL'].map((name) => ({ name })),
      positions,
      parameters: [{ key: 'SUBJECTS:NAMES', type: 'char', value: ['Patient 17'] }],
    }),
  );
  await editor.openFile('steps.c3d');
  viewer = await ViewerProbe.showing(editor, 'steps.c3d');
  const edit = async (key: string, answerPrompts: () => Promise<void>) => {
    await viewer.scene.press(key);
    await answerPrompts();
    await expect.poll(dirtyTabs).toBe(1);
    await viewer.scene.press('ControlOrMeta+S');
    await expect.poll(dirtyTabs).toBe(0);
    return read(readFileSync(path));
  };
  const type = async (prompt: string, text: string) => {
    await editor.page.locator('.quick-input-message:visible', { hasText: prompt }).waitFor();
    await answer('', text);
  };

  const filled = await edit('Shift+G', async () => {
    await editor.pick('Spline');
    await type('The longest gap', '5');
  });
  expect(filled.trial.readPositions(20, 1)[3]).toBeCloseTo(20, 1);

  const swapped = await edit('X', async () => {
    await editor.pick('RAMP');
    await editor.page.getByPlaceholder('Swap RAMP with').waitFor();
    await editor.pick('STILL');
    await type('The frames to swap in', '51-60');
  });
  expect([49, 50].map((frame) => Math.round(swapped.trial.readPositions(frame, 1)[3]))).toEqual([49, 5]);

  const filtered = await edit('Shift+B', async () => {
    await type('The cutoff', '6');
    await editor.page
      .getByRole('dialog')
      .getByRole('button', { name: /^Convert/ })
      .click();
  });
  expect(filtered.file.storage).toBe('float');

  await viewer.frame.getByRole('tab', { name: 'Markers' }).click();
  await viewer.frame.getByRole('treeitem', { name: /^STEP/ }).click();
  const fewer = await edit('Delete', async () => {
    await editor.page.getByRole('button', { name: 'OK', exact: true }).click();
  });
  expect(fewer.trial.points.map(({ name }) => name)).toEqual(['RAMP', 'STILL']);
  expect((await viewer.state()).selected).toBe('');

  await edit('Shift+X', async () => {
    await editor.page.locator('.quick-input-list', { hasText: 'Patient 17' }).waitFor();
    await editor.page.locator('.quick-input-box input').press('Enter');
  });
  expect(readFileSync(path, 'latin1')).not.toContain('Patient 17');
});

it('computes joint angles from the form, with a typed measurement, as one undo step', async () => {
  const path = join(editor.workspace, 'angles.c3d');
  writeFileSync(path, walk);
  await editor.openFile('angles.c3d');
  viewer = await ViewerProbe.showing(editor, 'angles.c3d');
  await editor.runCommand('Mocap: Compute Joint Angles…');
  await editor.pick('Left knee width');
  await editor.page.getByText('in millimetres from 25 to 250').waitFor();
  await answer('Compute Joint Angles', '96');
  await editor.page.locator('.quick-input-list', { hasText: '96 mm · given' }).waitFor();
  await editor.pick('Compute');
  const afterSaving = async () => {
    await expect.poll(dirtyTabs).toBe(1);
    await viewer.scene.press('ControlOrMeta+S');
    await expect.poll(dirtyTabs).toBe(0);
    return readFileSync(path);
  };
  expect(read(await afterSaving()).trial.points.map(({ name }) => name)).toContain('LKneeAngles');
  await viewer.scene.press('ControlOrMeta+Z');
  expect((await afterSaving()).equals(walk)).toBe(true);
});

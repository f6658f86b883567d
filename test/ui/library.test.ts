import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchEditor, type Editor } from '../support/editor/launchEditor';

const HOSTILE = '=1+1 <img src=x>.bvh';

const arm = (frameCount: number, frameTime = 0.01) =>
  'HIERARCHY\nROOT Arm\n{\nOFFSET 0 0 0\nCHANNELS 2 Zrotation Xrotation\nEnd Site\n{\nOFFSET 0 10 0\n}\n}\n' +
  `MOTION\nFrames: ${frameCount}\nFrame Time: ${frameTime}\n` +
  Array.from({ length: frameCount }, (_, frame) => `${frame} 50\n`).join('');

let editor: Editor;
let library: Frame;

const inTakes = (name: string) => join(editor.workspace, 'takes', name);
const names = () => expect.poll(() => library.locator('[role=row] .file').allTextContents());
const button = (name: string | RegExp) => library.getByRole('button', { name });

beforeAll(async () => {
  editor = await launchEditor({
    viewport: { width: 1100, height: 600 },
    settings: { 'workbench.reduceMotion': 'off' },
    files: {
      'takes/take2.bvh': arm(40),
      'takes/take10.bvh': arm(20),
      'takes/day2/slow.bvh': arm(30, 0.04),
      'takes/notes.txt': 'Notes, and no motion.\n',
      [`takes/${HOSTILE}`]: arm(50),
    },
  });
});
afterAll(() => editor?.close());

it('lists a folder from the Explorer, with names as text', async () => {
  await editor.page.getByRole('treeitem', { name: 'takes' }).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Open Library' }).hover();
  await editor.press('Enter');
  library = await editor.webview();
  await names().toEqual([HOSTILE, 'slow.bvh', 'take2.bvh', 'take10.bvh']);
  expect(await library.locator('img').count()).toBe(0);
  await library.getByText('4 files; 1 passed over').waitFor();
  const cells = await library.getByRole('row', { name: 'slow.bvh' }).getByRole('gridcell').allInnerTexts();
  expect(cells.slice(3, 7)).toEqual(['1.2 s', '25 fps', '30', '1']);
  await expect.poll(() => library.locator('[role=row] svg').count()).toBe(4);
});

it('sorts, filters, and shows the files that stand out', async () => {
  await button('Frames').click();
  await names().toEqual(['take10.bvh', 'slow.bvh', 'take2.bvh', HOSTILE]);
  await button('Frames').click();
  await names().toEqual([HOSTILE, 'take2.bvh', 'slow.bvh', 'take10.bvh']);
  await button(/1 clip at 25 fps/).click();
  await names().toEqual(['slow.bvh']);
  await button(/1 clip at 25 fps/).click();
  await library.getByLabel('Filter').fill('TAKE');
  await names().toEqual(['take2.bvh', 'take10.bvh']);
});

it('plays each row in one viewer while the focus stays in the table', async () => {
  for (const name of ['take2.bvh', 'take10.bvh']) {
    await editor.press('ArrowDown');
    const viewer = (await editor.webview(1)).locator('mocap-viewer');
    await viewer
      .and((await editor.webview(1)).locator(`[data-source$="${name}"][data-playing=true]`))
      .waitFor();
  }
  await editor.press('Space');
  await (await editor.webview(1)).locator('mocap-viewer[data-playing=false]').waitFor();
  expect(await editor.page.locator('.tab .label-name').allInnerTexts()).toEqual([
    'Library takes',
    'take10.bvh',
  ]);
});

it('opens a file with Enter, and comes back as it was', async () => {
  await editor.press('Enter');
  await editor.page.locator('.view-line', { hasText: 'Frames: 20' }).waitFor();
  await editor.page.locator('.tab', { hasText: 'Library takes' }).click();
  library = await editor.webview();
  await names().toEqual(['take2.bvh', 'take10.bvh']);
  expect(await library.getByRole('row', { selected: true }).innerText()).toContain('take10.bvh');
});

it('follows changed, new and deleted files, and exports the table', async () => {
  await library.getByLabel('Filter').fill('');
  writeFileSync(inTakes('take2.bvh'), arm(60));
  rmSync(inTakes('day2'), { recursive: true });
  mkdirSync(inTakes('day3'));
  writeFileSync(inTakes('day3/new.bvh'), arm(5));
  await names().toEqual(['take2.bvh', HOSTILE, 'take10.bvh', 'new.bvh']);

  await button('Export CSV').click();
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  const firstCells = () =>
    readFileSync(inTakes('takes-clips.csv'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(',', 5).join());
  await expect
    .poll(firstCells)
    .toEqual([
      'path,format,frames,duration_s,rate_fps',
      'take2.bvh,bvh,60,0.6,100',
      `'${HOSTILE},bvh,50,0.5,100`,
      'take10.bvh,bvh,20,0.2,100',
      'day3/new.bvh,bvh,5,0.05,100',
    ]);
});

it('empties when its own folder is moved away', async () => {
  renameSync(inTakes(''), join(editor.workspace, 'moved'));
  await names().toEqual([]);
});

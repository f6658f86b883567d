import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';

const sample = (name: string) => readFileSync(new URL(`../../samples/${name}`, import.meta.url), 'utf8');

let editor: Editor;

const item = () => editor.page.locator('.statusbar-item[id$="mocap.skeleton"]');
const status = () => expect.poll(async () => (await item().allInnerTexts()).join().trim());
const problems = () => expect.poll(() => editor.page.locator('[id="status.problems"]').innerText());
const NO_PROBLEMS = /^\s*0\s+0\s*$/;

beforeAll(async () => {
  // The motion's left femur is unknown to this skeleton.
  editor = await launchEditor({
    files: { 'other/演员 2.ASF': sample('walk.asf').replaceAll('lfemur', 'lthigh') },
  });
  await editor.openFile('walk.amc');
});
afterAll(() => editor?.close());

it('names the skeleton that it found, and checks against another once that is picked', async () => {
  await status().toBe('walk.asf');
  await problems().toMatch(NO_PROBLEMS);
  await item().click();
  await editor.pick('演员 2.ASF');
  await status().toBe('演员 2.ASF');
  await problems().toMatch(/[1-9]/);
});

it('keeps the choice through a window reload, until the search is asked for again', async () => {
  await editor.reloadWindow();
  await status().toBe('演员 2.ASF');
  await item().click();
  await editor.pick('Find automatically');
  await status().toBe('walk.asf');
  await problems().toMatch(NO_PROBLEMS);
});

it('plays an AMC outside the workspace once an ASF appears beside it', async () => {
  const folder = join(editor.workspace, '../away/from/skeletons');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'take.amc'), sample('walk.amc'));
  await editor.openFile('../away/from/skeletons/take.amc');
  await status().toBe('Choose skeleton');
  await editor.runCommand('Mocap: Open Preview to the Side');
  await ViewerProbe.showing(editor, 'take.amc', 'notice');

  writeFileSync(join(folder, 'take.asf'), sample('walk.asf'));
  await status().toBe('take.asf');
  await ViewerProbe.showing(editor, 'take.amc');
});

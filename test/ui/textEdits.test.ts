import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { type Editor, launchEditor } from '../support/editor/launchEditor';

const sample = (name: string) => readFileSync(new URL(`../../samples/${name}`, import.meta.url), 'utf8');
const latin1 = (text: string) => Buffer.from(text, 'latin1');
const ASF = sample('walk.asf');

/** The sample's frames, repeated. Some 6,000 make 3 MB, which takes VS Code a moment to save. */
function amcOf(frameCount: number): string {
  const [header, ...frames] = sample('walk.amc').split(/^\d+\n/m);
  return (
    header + Array.from({ length: frameCount }, (_, i) => `${i + 1}\n${frames[i % frames.length]}`).join('')
  );
}

const BVH = `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 3 Xposition Yposition Zposition
  JOINT Arm
  {
    OFFSET 0 1 0
    CHANNELS 1 Xrotation
  }
}
MOTION
Frames: 6
Frame Time: 0.04
0 9 0 1
1 9 -1 2
2 nan -2 3
3 9 -3 4
4 9 inf 5
5 9 -5 6
`;
const SPOILT = BVH.replace('Xrotation', 'Xrotaton').replace('Frames: 6', 'Frames: 2').replace('9 -1', '9-1');
const FILES = {
  'spoilt.bvh': SPOILT,
  'saved.bvh': SPOILT,
  'named.bvh': latin1(SPOILT.replace('Arm', 'Braço')),
  'mangled.bvh': SPOILT.replace('Arm', 'Bra\uFFFDo').replace('HIERARCHY', '# \uFFFD\nHIERARCHY'),
  'remark/take.asf': ASF,
  'remark/take.amc': latin1(`# Müller\n${amcOf(20).replace(/^(root \S+) \S+/gm, '$1 40')}`),
};
const RENAMED = { 'rig/14.asf': ASF, 'rig/14_01.amc': amcOf(6000), 'rig/14_02.amc': amcOf(20) };

let editor: Editor;

const bytesOf = (name: string) => readFileSync(join(editor.workspace, name));
const notice = (text: string | RegExp) => editor.page.locator('.notification-toast', { hasText: text });
const dirtyTabs = () => editor.page.locator('.tab.dirty');
const showsText = (text: string) => editor.page.locator('.view-line', { hasText: text }).first().waitFor();
const problemsListed = () =>
  expect.poll(() => editor.page.locator('[id="status.problems"]').innerText()).toMatch(/[1-9]/);

/** On a busy machine a request can come to nothing. One that edits without its message still fails. */
async function fixAll(message: string): Promise<void> {
  await vi.waitFor(
    async () => {
      await editor.runCommand('Fix All');
      await notice(message).waitFor({ timeout: 15_000 });
    },
    { timeout: 60_000 },
  );
}

async function startRename(line: number, column: number, name: string): Promise<void> {
  await editor.goToLine(line, column);
  await editor.runCommand('Rename Symbol');
  const input = editor.page.locator('input.rename-input:visible');
  await input.fill(name);
  await input.press('Enter');
}

async function renameFemur(): Promise<void> {
  await editor.openFile('rig/14.asf');
  const lines = ASF.split('\n');
  const line = lines.findIndex((text) => text.includes('name lfemur'));
  await startRename(line + 1, lines[line].indexOf('lfemur') + 2, 'lthigh');
  await showsText('lthigh');
}

const renamedOnDisk = () => Object.keys(RENAMED).filter((name) => bytesOf(name).includes('lthigh'));

/** The undo lands while VS Code is still saving the rename, or on a quick machine just after. */
async function expectUndoToRestore(): Promise<void> {
  await renameFemur();
  await expect.poll(renamedOnDisk, { interval: 10 }).not.toEqual([]);
  await editor.press('ControlOrMeta+Z');
  await showsText('lfemur');
  await editor.runCommand('File: Save All Files');
  await expect
    .poll(() => Object.entries(RENAMED).filter(([name, text]) => bytesOf(name).toString() !== text).length)
    .toBe(0);
  await expect.poll(() => dirtyTabs().count()).toBe(0);
  expect(renamedOnDisk()).toEqual([]);
}

describe('without Auto Save', () => {
  beforeAll(async () => {
    editor = await launchEditor({
      files: { ...FILES, ...RENAMED },
      settings: { '[bvh]': { 'editor.codeActionsOnSave': { 'source.fixAll': 'explicit' } } },
    });
  });
  afterEach(async () => {
    await editor.runCommand('Notifications: Clear All Notifications');
    await editor.runCommand('File: Save All Files');
    await expect.poll(() => dirtyTabs().count()).toBe(0);
    await editor.runCommand('View: Close All Editors');
  });
  afterAll(() => editor?.close());

  it('sticky scroll pins the joints of a BVH, not their braces', async () => {
    await editor.openFile('walk.bvh');
    await editor.goToLine(100);
    await editor.page.locator('.sticky-line-content', { hasText: /ROOT\sHips/ }).waitFor();
  });

  it('Fix All invents nothing, counts, and goes to what is left', async () => {
    await editor.openFile('spoilt.bvh');
    await problemsListed();
    await fixAll('3 fixed, 2 need you');
    await expect.poll(() => editor.cursorPosition()).toEqual({ line: 17, column: 3 });
    await fixAll('0 fixed, 2 need you');
    await expect.poll(() => editor.cursorPosition()).toEqual({ line: 19, column: 5 });
    await editor.runCommand('File: Save');
    await expect.poll(() => bytesOf('spoilt.bvh').toString()).toBe(BVH);
  });

  it('fixing on save invents nothing, and leaves the cursor', async () => {
    await editor.openFile('saved.bvh');
    await problemsListed();
    await editor.runCommand('File: Save');
    await expect.poll(() => bytesOf('saved.bvh').toString()).toBe(BVH);
    expect(await editor.cursorPosition()).toEqual({ line: 1, column: 1 });
    expect(await notice('fixed').count()).toBe(0);
  });

  it('Fix All, a quick fix and Rename refuse a file with an undecodable name', async () => {
    const expectRefusal = async (): Promise<void> => {
      await notice('would lose bytes on line 6').waitFor();
      await editor.page.locator('.notification-toast .monaco-button', { hasText: 'Reopen with' }).waitFor();
      expect(await dirtyTabs().count()).toBe(0);
      await editor.runCommand('Notifications: Clear All Notifications');
    };
    await editor.openFile('named.bvh');
    await problemsListed();
    await fixAll('would lose bytes');
    await expectRefusal();
    // On a busy machine the request can come to nothing, as Fix All's can.
    await vi.waitFor(
      async () => {
        await editor.press('Escape');
        await editor.goToLine(9, 18);
        await editor.runCommand('Quick Fix...');
        const fix = editor.page.locator('.action-widget .monaco-list-row.focused', { hasText: 'Xrotation' });
        await fix.waitFor({ timeout: 10_000 });
      },
      { timeout: 60_000 },
    );
    await editor.press('Enter');
    await expectRefusal();
    await startRename(2, 7, 'Pelvis');
    await expectRefusal();
    expect(bytesOf('named.bvh')).toEqual(FILES['named.bvh']);
  });

  it('a file that itself holds U+FFFD loses nothing, and is edited', async () => {
    await editor.openFile('mangled.bvh');
    await problemsListed();
    await startRename(3, 7, 'Pelvis');
    await showsText('Pelvis');
  });

  it('a repair refuses an undecodable comment, and keeps it once the file is reopened', async () => {
    await editor.openFile('remark/take.amc');
    await editor.runCommand('Mocap: Put on the Floor');
    const refusal = notice('would lose bytes on line 1');
    await refusal.waitFor();
    expect(await dirtyTabs().count()).toBe(0);
    await refusal.getByText('Reopen with Encoding…').click();
    await editor.pick('Reopen with Encoding');
    await editor.page.getByPlaceholder(/Encoding to Reopen/).fill('1252');
    await editor.pick('Western (Windows 1252)');
    await showsText('Müller');
    await editor.runCommand('Mocap: Put on the Floor');
    await dirtyTabs().waitFor();
    await editor.runCommand('File: Save');
    await expect.poll(() => bytesOf('remark/take.amc').equals(FILES['remark/take.amc'])).toBe(false);
    await expect.poll(() => bytesOf('remark/take.amc').subarray(0, 9)).toEqual(latin1('# Müller\n'));
  });

  it('undoing a rename at once restores every file', expectUndoToRestore);

  it('a motion that is left with the other name is named', async () => {
    await renameFemur();
    await expect.poll(renamedOnDisk).toEqual(Object.keys(RENAMED));
    // A file with a tab shows when its save is over. An undo before that would leave it looking saved.
    await editor.openFile('rig/14_02.amc');
    await editor.openFile('rig/14.asf');
    await expect.poll(() => dirtyTabs().count()).toBe(0);
    await editor.press('ControlOrMeta+Z');
    await dirtyTabs().filter({ hasText: '14_02.amc' }).click();
    await editor.runCommand('View: Revert and Close Editor');
    await notice('The bone is "lfemur" in 14.asf, but "lthigh" in 14_02.amc.').waitFor();
  });
});

describe('with Auto Save', () => {
  beforeAll(async () => {
    editor = await launchEditor({ files: RENAMED, settings: { 'files.autoSave': 'afterDelay' } });
  });
  afterAll(() => editor?.close());

  it('undoing a rename at once restores every file', expectUndoToRestore);
});

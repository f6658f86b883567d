import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { BODY_JOINTS } from '../../src/core/formats/smpl/joints';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';
import { npy } from '../support/npyBytes';
import { modelFile, motionFile, npz } from '../support/smplFiles';

const MARKUP = '<img src=x>';

/** Its key says that these are no positions. */
const unclear = (frameCount: number) =>
  npz({
    velocities: npy(
      [frameCount, 22, 3],
      Array.from({ length: frameCount * 66 }, (_, at) => Math.sin(at % 66)),
    ),
    [MARKUP]: npy([2], [1, 2]),
  });

const rest: number[][] = [];
for (const { parent, offset } of BODY_JOINTS)
  rest.push(offset.map((part, axis) => part + (rest[parent]?.[axis] ?? 0)));
const joints = npy([2, 22, 3], [rest, rest].flat(2));

let editor: Editor;
let viewer: ViewerProbe;

const button = (name: string | RegExp) => viewer.frame.getByRole('button', { name });
const cells = () => expect.poll(async () => (await viewer.frame.getByRole('cell').allInnerTexts()).join(' '));
const clip = () =>
  expect.poll(() =>
    viewer.frame.locator('mocap-viewer').evaluate(({ viewer }) => {
      const { frameCount, character } = viewer.state.figures[0].clip;
      return { frameCount, hasMesh: character !== undefined };
    }),
  );

async function open(path: string, state?: string): Promise<void> {
  await editor.openFile(path);
  viewer = await ViewerProbe.showing(editor, path.split('/').at(-1), state);
}

beforeAll(async () => {
  editor = await launchEditor({
    files: {
      'runs/a.npz': unclear(5),
      'runs/b.npz': unclear(7),
      'amass.npz': motionFile(),
      'joints.npy': joints,
      'results.npy': readFileSync('test/fixtures/python/results.npy'),
      'models/SMPLH_FEMALE.npz': modelFile('SMPL-H'),
    },
  });
});
afterAll(() => editor?.close());

it('lists what a file holds, and reads its folder as the user says until that is forgotten', async () => {
  await open('runs/a.npz', 'notice');
  await cells().toBe(`velocities (5, 22, 3) float32 ${MARKUP} (2,) float32`);
  await button('Choose Array and Layout…').click();
  await editor.pick('frames × joints × 3 positions');
  viewer = await ViewerProbe.showing(editor, 'a.npz');
  await clip().toMatchObject({ frameCount: 5 });

  await open('runs/b.npz');
  await clip().toMatchObject({ frameCount: 7 });
  await button('velocities: frames × joints × 3 positions').click();
  await editor.pick('Automatic');
  viewer = await ViewerProbe.showing(editor, 'b.npz', 'notice');
});

it("shows a stand-in as assumed, and then the mesh of the user's model", async () => {
  await open('amass.npz');
  await clip().toMatchObject({ hasMesh: false });
  await button('stand-in body, assumed').click();
  await editor.pick('One model file…');
  const input = editor.page.locator('.quick-input-box input');
  const listed = (hasText: string) => editor.page.locator('.quick-input-list .monaco-list-row', { hasText });
  await listed('amass.npz').waitFor();
  await input.fill(join(editor.workspace, 'models/SMPLH_FEMALE.npz'));
  await listed('SMPLH_FEMALE.npz').waitFor();
  await input.press('Enter');
  await button('SMPLH_FEMALE.npz').waitFor();
  await clip().toMatchObject({ hasMesh: true });
});

it("runs a skeleton's operation on points from the Edit menu, and saves a BVH", async () => {
  await open('joints.npy');
  await button(/^Edit$/).click();
  await viewer.frame.getByRole('menuitem', { name: 'Delete Joint' }).click();
  await editor.pick('left_foot');
  await editor.pick('BVH');
  const input = editor.page.locator('.quick-input-box input');
  await expect.poll(() => input.inputValue()).toMatch(/joints.*\.bvh$/);
  const output = await input.inputValue();
  await input.press('Enter');
  await expect.poll(() => existsSync(output) && readFileSync(output, 'utf8')).toMatch(/JOINT right_foot/);
  expect(readFileSync(output, 'utf8')).not.toContain('left_foot');
});

it("lists a batch's prompts, shows what replaces it on disk, and stops opening such files when asked", async () => {
  await open('results.npy');
  await button('item 0 (2 in all)').click();
  await viewer.frame.getByRole('option', { name: '跳' }).click();
  await viewer.frame.locator('.prompt', { hasText: '跳' }).waitFor();
  await clip().toMatchObject({ frameCount: 3 });

  writeFileSync(join(editor.workspace, 'results.npy'), npy([2, 512], new Array(1024).fill(0)));
  await cells().toBe('results.npy (2, 512) float32');
  await button('Stop opening .npy files').click();
  await editor.page.locator('.tab', { hasText: 'results.npy' }).waitFor({ state: 'detached' });
  await editor.page.getByRole('treeitem', { name: 'results.npy' }).click();
  await editor.page.locator('.monaco-editor-pane-placeholder').waitFor();
});

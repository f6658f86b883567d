import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { countPixels, type Rgb } from '../support/editor/pixels';
import { ViewerProbe } from '../support/editor/viewerProbe';
import { gltfIo, isGreen, isRed, pngOf, signpost } from '../support/signpostCharacter';
import { STICK_BVH } from '../support/stickFiles';

let editor: Editor;
let viewer: ViewerProbe;

const pathOf = (name: string) => join(editor.workspace, 'signs', name);
const drawn = (matches: (colour: Rgb) => boolean) =>
  expect.poll(async () => countPixels(await editor.screenshot({ of: viewer.scene }), matches));
const takes = () =>
  expect.poll(async () =>
    (await viewer.frame.getByRole('option').allInnerTexts())
      .filter((text) => text.endsWith(' s'))
      .map((text) => text.replace(/\s+/g, ' ')),
  );

beforeAll(async () => {
  const glb = await gltfIo.writeBinary(signpost());
  const { json, resources } = await gltfIo.writeJSON(signpost());
  const files = {
    'sign.glb': glb,
    'sign.vrm': glb,
    'sign.vrma': glb,
    'cut.glb': glb.slice(0, 200),
    'sign.gltf': JSON.stringify(json, undefined, 2),
    ...resources,
  };
  editor = await launchEditor({
    viewport: { width: 1000, height: 600 },
    // With less motion, the library plays nothing by itself.
    settings: { 'workbench.reduceMotion': 'off' },
    files: Object.fromEntries(Object.entries(files).map(([name, content]) => [`signs/${name}`, content])),
  });
  execFileSync(process.execPath, ['dist/cli.js', 'convert', pathOf('sign.glb'), pathOf('sign.fbx')], {
    stdio: 'pipe',
  });
});
afterAll(() => editor?.close());

it('opens each binary kind in the viewer, and says what is wrong with a cut one', async () => {
  await editor.openFile('signs/cut.glb');
  expect(await (await ViewerProbe.showing(editor, 'cut.glb', 'notice')).text()).toMatch(
    /ends within its JSON/,
  );
  for (const name of ['sign.fbx', 'sign.vrma', 'sign.vrm', 'sign.glb']) {
    await editor.openFile(`signs/${name}`);
    viewer = await ViewerProbe.showing(editor, name);
    await drawn(([red, green, blue]) => red > 150 && green + blue < red / 2).toBeGreaterThan(1000);
  }
});

it('finds a take by its name, starts it afresh, and remembers it', async () => {
  await viewer.scene.press('End');
  await viewer.frame.getByText('frame 31 / 31').waitFor();
  await viewer.frame.getByRole('button', { name: /Point left\s*item 0 \(3 in all\)/ }).click();
  await takes().toEqual(['0 Point left 1.00 s', '1 Nod <b>twice</b> 0.50 s', '2 Point right 2.00 s']);
  await viewer.frame.locator('mocap-takes input:focus').waitFor();
  await editor.type('point');
  await takes().toEqual(['0 Point left 1.00 s', '2 Point right 2.00 s']);
  await editor.press('ArrowDown');
  await viewer.frame.getByText('frame 1 / 61').waitFor();

  await editor.runCommand('View: Close All Editors');
  await editor.openFile('signs/sign.glb');
  viewer = await ViewerProbe.showing(editor, 'sign.glb');
  await viewer.frame.getByRole('button', { name: /Point right\s*item 2 \(3 in all\)/ }).waitFor();
});

it('saves the result of an operation with the meshes and the chosen take', async () => {
  await editor.runCommand('Mocap: Mirror…');
  await editor.pick('Motion and skeleton');
  await editor.pick('glTF');
  await expect
    .poll(() => editor.page.locator('.quick-input-widget input').inputValue())
    .toMatch(/sign-mirror\.glb$/);
  await editor.press('Enter');
  await expect.poll(() => readFileSync(pathOf('sign-mirror.glb'), 'latin1')).toMatch(/image\/png/);
  const saved = (await gltfIo.read(pathOf('sign-mirror.glb'))).getRoot();
  expect(saved.listAnimations().map((animation) => animation.getName())).toEqual(['Point right']);
});

it('keeps a .gltf as text with a play button, and follows its side files', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('signs/sign.gltf');
  await editor.page.locator('.view-line', { hasText: '"asset"' }).waitFor();
  await editor.page
    .locator('.editor-actions')
    .getByRole('button', { name: /Open in Viewer/ })
    .click();
  viewer = await ViewerProbe.showing(editor, 'sign.gltf');
  await drawn(isGreen).toBeGreaterThan(1000);
  expect(await editor.page.locator('.tab', { hasText: 'sign.gltf' }).count()).toBe(2);

  writeFileSync(pathOf('paint.png'), pngOf([0, 0, 255, 255]));
  await drawn(([red, green, blue]) => blue > 240 && red + green < 20).toBeGreaterThan(1000);

  const buffer = readFileSync(pathOf('signpost.bin'));
  rmSync(pathOf('signpost.bin'));
  await viewer.frame.getByRole('button', { name: 'Show It as It Is' }).click();
  await viewer.frame.getByText('signpost.bin').waitFor();
  writeFileSync(pathOf('signpost.bin'), buffer);
  await drawn(isRed).toBeGreaterThan(1000);
});

it('lists them in the library, which plays them', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.page.getByRole('treeitem', { name: 'signs', exact: true }).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Open Library' }).hover();
  await editor.press('Enter');
  const library = await editor.webview();
  for (const name of ['sign.glb', 'sign.gltf', 'sign.vrm', 'sign.vrma'])
    await library.getByText(name, { exact: true }).waitFor();
  await library.getByText('sign.fbx').click();
  const beside = await editor.webview(1);
  await beside.locator('mocap-viewer[data-source$="sign.fbx"][data-playing=true]').waitFor();
});

/** Where the joint of the character that the clip plays on is in the scene, once all of it is drawn. */
const onCharacter = (name: string) =>
  viewer.frame.locator('mocap-viewer').evaluate(({ viewer: { state } }, name) => {
    const { featured, waitingForMeshes, waitingForFrames } = state;
    if (!featured?.visible || waitingForMeshes || waitingForFrames) return undefined;
    return featured.nodes[featured.clip.figure.skeleton.joints.findIndex((it) => it.name === name)].toArray();
  }, name);

async function acceptName(name: string): Promise<string> {
  const input = editor.page.locator('.quick-input-widget input');
  const path = join(editor.workspace, name);
  await expect.poll(() => input.inputValue()).toBe(path);
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'walks' }).first().waitFor();
  await input.press('Enter');
  await expect.poll(() => existsSync(path)).toBe(true);
  return path;
}

it('plays a text on a character through edits and a corrected pair, and saves what the command line does', async () => {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile('walk.bvh');
  await editor.goToLine(135);
  await editor.runCommand('Mocap: Open Preview to the Side');
  viewer = await ViewerProbe.showing(editor, 'walk.bvh');
  await editor.focusGroup(2);
  await editor.runCommand('Mocap: Play on Character…');
  await editor.pick('Sample character');
  await expect.poll(() => onCharacter('Hips')).toBeDefined();

  // The first frame's root goes from about 0 to 3 m along X, and both figures have legs of one length.
  await editor.focusGroup(1);
  await editor.goToLine(135, 2);
  await editor.type('30');
  await expect.poll(async () => Math.abs((await onCharacter('Hips'))?.[0])).toBeCloseTo(3, 0);
  await editor.runCommand('File: Revert File');

  await editor.focusGroup(2);
  await editor.runCommand('Mocap: Viewer: Show Pairs');
  await viewer.frame.getByRole('option', { name: /^Head Head/ }).click();
  await viewer.picture();
  await viewer.scene.click({ position: await viewer.positionOf(19) });
  await viewer.frame.getByRole('option', { name: 'Head corrected RightLeg' }).waitFor();
  await viewer.frame.getByRole('button', { name: 'Save the map…' }).click();
  const map = await acceptName('character-map.json');
  expect(JSON.parse(readFileSync(map, 'utf8')).pairs).toEqual([{ target: 'Head', source: 'RightLeg' }]);

  await editor.runCommand('Mocap: Save on the Character…');
  await editor.pick('glTF');
  const saved = await acceptName('walk-character.glb');
  const expected = pathOf('walk-character.glb');
  const given = ['samples/walk.bvh', 'samples/character.glb', expected, '--map', map];
  execFileSync(process.execPath, ['dist/cli.js', 'retarget', ...given], { stdio: 'pipe' });
  expect(readFileSync(saved).equals(readFileSync(expected))).toBe(true);
});

it('keeps the character from file to file without sending it again, past one that is no humanoid', async () => {
  await viewer.frame.getByRole('tab', { name: 'Joints' }).click();
  await viewer.frame.evaluate(() =>
    addEventListener(
      'message',
      ({ data }) => data.type === 'chunk' && (document.body.dataset.chunk = data.id),
    ),
  );
  writeFileSync(join(editor.workspace, 'stick.bvh'), STICK_BVH);
  await editor.focusGroup(1);
  await editor.openFile('stick.bvh');
  await viewer.frame.getByText(/cannot play on character\.glb.*it has no .*leftHand/s).waitFor();
  expect(await viewer.positionOf(0)).toBeDefined();
  await editor.openFile('walk.amc');
  await ViewerProbe.showing(editor, 'walk.amc');
  await expect.poll(() => onCharacter('Hips')).toBeDefined();
  expect(await viewer.frame.locator('body').getAttribute('data-chunk')).toBeNull();

  await viewer.frame.getByRole('button', { name: 'Play clips as themselves' }).click();
  await expect.poll(() => onCharacter('Hips')).toBeUndefined();
});

it("plays each of the library's rows on a skeleton without a mesh", async () => {
  await editor.runCommand('View: Close All Editors');
  const bare = join(editor.workspace, 'bare.vrma');
  execFileSync(process.execPath, ['dist/cli.js', 'convert', 'samples/walk.bvh', bare], { stdio: 'pipe' });
  // A VRMA is a GLB without a mesh.
  renameSync(bare, join(editor.workspace, 'bare.glb'));
  await editor.page.getByRole('treeitem', { name: 'walks', exact: true }).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Open Library' }).hover();
  await editor.press('Enter');
  const library = await editor.webview();
  const [first, second] = readdirSync('samples/walks').filter((name) => name.endsWith('.bvh'));
  await library.getByText(first, { exact: true }).click();
  const plays = async (name: string) => {
    viewer = new ViewerProbe(editor, await editor.webview(1));
    await viewer.frame.locator(`mocap-viewer[data-source$="${name}"][data-playing=true]`).waitFor();
  };
  await plays(first);
  await editor.focusGroup(2);
  await editor.runCommand('Mocap: Play on Character…');
  await editor.pick('bare.glb');
  await expect.poll(() => onCharacter('Hips')).toBeDefined();

  await library.getByText(first, { exact: true }).click();
  await editor.press('ArrowDown');
  await plays(second);
  await expect.poll(() => onCharacter('Hips')).toBeDefined();
  const start = await onCharacter('Hips');
  await expect.poll(() => onCharacter('Hips')).not.toEqual(start);
});

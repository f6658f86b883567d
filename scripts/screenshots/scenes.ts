/** The walkthrough's pictures. Each scene but the character's starts from its step's button. */
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Frame } from 'playwright-core';
import { vi } from 'vitest';
import type { Editor } from '../../test/support/editor/editor';
import { projectRoot, run } from '../project.mjs';
import { placeOfValue, showLegs, VALUE } from './walkText';
import { holdClock } from './heldClock';

/** Clicks a step's button, and then closes the walkthrough, to leave the window to what that opened. */
export async function runStep(editor: Editor, step: string, opens: string): Promise<void> {
  await clickStep(editor, step, opens);
  await editor.page.locator('.tab', { hasText: /Welcome|Walkthrough/ }).click({ button: 'middle' });
}

async function clickStep(editor: Editor, step: string, opens: string): Promise<void> {
  const { page } = editor;
  await editor.runCommand('Mocap: Get Started');
  const element = page.locator(`.getting-started-step[data-step-id$="#start#${step}"]`);
  await element.locator('.step-title').click();
  await element.locator('.monaco-button').click();
  await page.locator('.tab', { hasText: opens }).waitFor();
}

export function pageWith(editor: Editor, selector = 'mocap-viewer[data-state=ready]'): Promise<Frame> {
  const find = async () => {
    const frame = await editor.webview();
    await frame.locator(selector).first().waitFor({ timeout: 2000 });
    return frame;
  };
  return vi.waitFor(find, { timeout: 60_000 });
}

export async function pressInViewer(editor: Editor, viewer: Frame, ...keys: string[]): Promise<void> {
  const scene = viewer.locator('canvas.scene');
  // The hover of a tab under the mouse would cover the corner.
  await editor.page.mouse.move(0, 300);
  await scene.click({ position: { x: 4, y: 4 } });
  for (const key of keys) await editor.press(key);
  await scene.blur();
}

const times = (count: number, key: string): string[] => Array(count).fill(key);

/** Orbits until a stride shows its length. */
export const TO_THE_SIDE = times(2, 'd');

/** Training is slow, so the model is kept in out/. */
function trainedModel(): string {
  const model = join(projectRoot, 'out', 'walker.pfnn');
  mkdirSync(dirname(model), { recursive: true });
  if (!existsSync(model))
    run(process.execPath, ['dist/cli.js', 'train', 'samples/walks', '--out', model, '--steps', '500']);
  return model;
}

/** Runs the command line among the samples. */
export function mocap({ workspace }: Editor, line: string): void {
  run(process.execPath, [join(projectRoot, 'dist', 'cli.js'), ...line.split(' '), '--force'], {
    cwd: workspace,
  });
}

/** SMPL's names for the samples' joints, in their order. */
const SMPL_NAMES = [
  ...['pelvis', 'spine1', 'spine2', 'spine3', 'neck', 'head'],
  ...[
    ['collar', 'shoulder', 'elbow', 'wrist'],
    ['hip', 'knee', 'ankle', 'foot'],
  ].flatMap((limb) => ['left', 'right'].flatMap((side) => limb.map((joint) => `${side}_${joint}`))),
];

export const SCENES: Record<string, (editor: Editor) => Promise<void>> = {
  async preview(editor) {
    await runStep(editor, 'preview', 'Preview walk.bvh');
    await pressInViewer(editor, await pageWith(editor), ...TO_THE_SIDE);
    await showLegs(editor, placeOfValue(0, VALUE.thigh));
  },

  async fix(editor) {
    await runStep(editor, 'fix', 'Preview broken.bvh');
    await pageWith(editor);
    await editor.focusGroup(1);
    await editor.page.locator('.squiggly-error').first().waitFor();
    await editor.goToLine(21, 42);
    await editor.press('ControlOrMeta+.');
    await editor.page.locator('.action-widget', { hasText: 'Yrotation' }).waitFor();
  },

  async c3d(editor) {
    await runStep(editor, 'c3d', 'walk.c3d');
    await pressInViewer(editor, await pageWith(editor), ...times(22, 'Shift+ArrowRight'), ...times(4, 'd'));
  },

  async compare(editor) {
    await runStep(editor, 'compare', 'easy-straight.bvh');
    await pressInViewer(editor, await pageWith(editor), ...times(7, 'Shift+ArrowRight'), ...times(3, 'd'));
  },

  async audit(editor) {
    await runStep(editor, 'audit', 'Library');
    await pageWith(editor, 'text=/^\\d+ clips/');
  },

  async train(editor) {
    copyFileSync(trainedModel(), join(editor.workspace, 'walker.pfnn'));
    await editor.openFile('walker.pfnn');
    const viewer = await pageWith(editor, 'mocap-viewer[data-state=ready] mocap-drive-guide');
    const advance = await holdClock(viewer);
    const { keyboard, mouse } = editor.page;
    await mouse.move(700, 200);
    await mouse.down();
    await mouse.move(850, 200);
    await mouse.up();
    await mouse.wheel(0, -150);
    await keyboard.down('ArrowUp');
    await keyboard.down('ArrowLeft');
    for (let step = 0; step < 24; step++) await advance(100);
    await viewer.locator('canvas.scene').blur();
    await advance(0);
  },
};

/** Pictures that the docs alone show. */
export const DOC_SCENES: typeof SCENES = {
  async start(editor) {
    await clickStep(editor, 'compare', 'easy-straight.bvh');
    await pressInViewer(editor, await pageWith(editor), ...times(5, 'Shift+ArrowRight'), ...times(3, 'd'));
  },

  async character(editor) {
    await editor.openFile('character.glb');
    const viewer = await pageWith(editor, 'mocap-viewer[data-state=ready][data-waiting-for-meshes=false]');
    await viewer.getByRole('tab', { name: 'Takes' }).click();
    await pressInViewer(editor, viewer, ...TO_THE_SIDE);
  },

  async export(editor) {
    const { page } = editor;
    await editor.openFile('walk.bvh');
    await editor.runCommand('Mocap: Open Preview to the Side');
    await pressInViewer(editor, await pageWith(editor), ...TO_THE_SIDE);
    await editor.focusGroup(1);
    await editor.runCommand('Mocap: Export As…');
    await page.getByPlaceholder('Choose a format').waitFor();
    // The list hangs from the window's title, which is not in the picture, so it is dragged over the text.
    await page.locator('.quick-input-titlebar').hover();
    await page.mouse.down();
    await page.mouse.move(310, 150, { steps: 4 });
    await page.mouse.up();
  },

  // After `export`, as Quick Open would then open walk.bvh in the viewer.
  async guesses(editor) {
    mocap(editor, 'convert walk.bvh other.bvh --units m --up Z');
    for (const [index, name] of ['walk.bvh', 'other.bvh'].entries()) {
      if (index > 0) await editor.runCommand('View: New Editor Group to the Right');
      await editor.openFile(name);
      await editor.runCommand('Mocap: Open in Viewer');
      const viewer = await editor.webview(index);
      await viewer.locator('mocap-viewer[data-state=ready]').waitFor();
      await editor.runCommand('View: Close Other Editors in Group');
    }
  },

  async opensim(editor) {
    await editor.openFile('opensim/gait_ik.mot');
    await editor.runCommand('Mocap: Open Preview to the Side');
    await pressInViewer(editor, await pageWith(editor), ...times(2, 'Shift+ArrowRight'), ...TO_THE_SIDE);
  },

  async gait(editor) {
    await editor.openFile('walk.c3d');
    const viewer = await pageWith(editor);
    await pressInViewer(editor, viewer, ...times(22, 'Shift+ArrowRight'), ...times(4, 'd'), 'Shift+Z');
    await viewer.getByText('Cadence').first().waitFor();
    await editor.page.waitForTimeout(1000);
  },

  // Last, as the viewers that open after it would show the measures too.
  async research(editor) {
    const names = SMPL_NAMES.values();
    const walk = readFileSync(join(editor.workspace, 'walk.bvh'), 'utf8');
    const renamed = walk.replace(/(?<=ROOT |JOINT )\w+/g, () => String(names.next().value));
    writeFileSync(join(editor.workspace, 'smpl.bvh'), renamed);
    mocap(editor, 'convert smpl.bvh walk_poses.npz --smpl --up Z');
    await editor.openFile('walk_poses.npz');
    const viewer = await pageWith(editor);
    // An earlier scene leaves that pane open.
    for (const button of await viewer.getByRole('button', { name: 'Gait', pressed: true }).all())
      await button.click();
    await viewer.getByRole('tab', { name: 'Info' }).click();
    await viewer.getByRole('button', { name: 'Show', exact: true }).click();
    await viewer.getByText('Skating, jerk and floor contact').click();
    await pressInViewer(editor, viewer, ...times(10, 'Shift+ArrowRight'), ...TO_THE_SIDE);
  },
};

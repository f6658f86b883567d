import { afterAll, beforeAll, expect } from 'vitest';
import { launchEditor, type Editor } from './launchEditor';
import { ViewerProbe } from './viewerProbe';

const limb = (name: string, offset: string, end: string, endOffset: string, tip: string) =>
  `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 1 Zrotation\n` +
  `JOINT ${end}\n{\nOFFSET ${endOffset}\nCHANNELS 0\nEnd Site\n{\nOFFSET ${tip}\n}\n}\n}`;

/** A figure with its arms held out. In frame index i its left arm is raised by 2i degrees. */
export const lines = [
  'HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition',
  'JOINT Chest\n{\nOFFSET 0 50 0\nCHANNELS 0',
  limb('LeftArm', '18 0 0', 'LeftHand', '55 0 0', '15 0 0'),
  limb('RightArm', '-18 0 0', 'RightHand', '-55 0 0', '-15 0 0'),
  limb('Neck', '0 5 0', 'Head', '0 10 0', '0 20 0'),
  '}',
  limb('LeftUpLeg', '10 0 0', 'LeftFoot', '0 -85 0', '0 -5 15'),
  limb('RightUpLeg', '-10 0 0', 'RightFoot', '0 -85 0', '0 -5 15'),
  '}\nMOTION\nFrames: 40\nFrame Time: 0.1',
  ...Array.from({ length: 40 }, (_, index) => `0 90 0 ${String(2 * index).padStart(2, '0')} 0 0 0 0`),
]
  .join('\n')
  .split('\n');
export const wave = `${lines.join('\n')}\n`;

export const JOINT = { leftArm: 2, leftHand: 3, rightArm: 4, rightHand: 5 };
export const COLUMN = { leftArm: 8, rightArm: 11 };
export const lineOfFrame = (frameIndex: number) => lines.length - 39 + frameIndex;

export let editor: Editor;
export let viewer: ViewerProbe;

export const state = () => expect.poll(() => viewer.state());
export const previewTab = () =>
  expect.poll(() => editor.page.locator('.tab', { hasText: 'Preview' }).innerText());

export async function goToFrame(frameIndex: number, column = 1) {
  await editor.focusGroup(1);
  await editor.goToLine(lineOfFrame(frameIndex), column);
  await state().toMatchObject({ frame: String(frameIndex) });
}

export async function openBeside(name: string, shows = 'ready') {
  await editor.focusGroup(1);
  await editor.openFile(name);
  viewer = await ViewerProbe.showing(editor, name.split('/').at(-1), shows);
}

/** The text cursor, read without moving it. */
export async function expectCursor(position: { line: number; column?: number }) {
  const activeGroup = editor.page.locator('.editor-group-container.active .tab.active');
  const lineNumber = editor.page.locator('.line-numbers.active-line-number');
  await expect.poll(() => lineNumber.allInnerTexts()).toEqual([String(position.line)]);
  expect(await activeGroup.innerText()).toContain('Preview');
  await editor.focusGroup(1);
  await expect.poll(() => editor.cursorPosition()).toMatchObject(position);
}

export async function showing(name: string, shows = 'ready') {
  viewer = await ViewerProbe.showing(editor, name, shows);
}

/** Gives the calling file an editor with wave.bvh and its preview side by side. */
export function useWavePreview() {
  beforeAll(async () => {
    const files = {
      'wave.bvh': wave,
      '动作 [2].bvh': wave,
      'far/from/any/skeleton/lone.amc': ':FULLY-SPECIFIED\n:DEGREES\n1\nwing 0 0 0\n',
    };
    editor = await launchEditor({ files });
    await editor.openFile('wave.bvh');
    await editor.page.getByRole('button', { name: /^Open Preview to the Side/ }).click();
    viewer = await ViewerProbe.showing(editor, 'wave.bvh');
  });
  afterAll(() => editor?.close());
}

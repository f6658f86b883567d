import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { countChangedPixels } from '../support/editor/pixels';
import { differenceAt } from '../support/editor/viewerProbe';
import {
  COLUMN,
  editor,
  expectCursor,
  goToFrame,
  JOINT,
  lineOfFrame,
  lines,
  openBeside,
  state,
  viewer,
  useWavePreview,
} from '../support/editor/wavePreview';

useWavePreview();

it('opens on the first frame, and shows the frame and joint under the cursor', async () => {
  await state().toMatchObject({ frame: '0' });
  await goToFrame(0, COLUMN.leftArm);
  await state().toMatchObject({ selected: String(JOINT.leftArm) });
  const [level, levelHand] = [await viewer.picture(), await viewer.positionOf(JOINT.leftHand)];

  await goToFrame(30, COLUMN.leftArm);
  const [raised, raisedHand] = [await viewer.picture(), await viewer.positionOf(JOINT.leftHand)];
  expect(raisedHand.y).toBeLessThan(levelHand.y - 30);
  expect(differenceAt(level, raised, levelHand)).toBeGreaterThan(40);
  expect(differenceAt(level, raised, raisedHand)).toBeGreaterThan(40);

  await goToFrame(30, COLUMN.rightArm);
  await state().toMatchObject({ selected: String(JOINT.rightArm) });
  expect(countChangedPixels(raised, await viewer.picture())).toBeGreaterThan(100);
});

it('shows the rest pose for a cursor in the header', async () => {
  await goToFrame(30, COLUMN.leftArm);
  const raised = await viewer.picture();
  await editor.goToLine(lines.indexOf('JOINT LeftArm') + 1, 8);
  await state().toMatchObject({ frame: 'rest', selected: String(JOINT.leftArm) });
  expect(countChangedPixels(raised, await viewer.picture())).toBeGreaterThan(200);
});

it('moves the text cursor as the user scrubs, and leaves the focus in the viewer', async () => {
  await goToFrame(0);
  const before = await viewer.picture();
  await viewer.scrub(0.1, 0.75);
  await expect.poll(async () => Math.abs(Number((await viewer.state()).frame) - 29.5)).toBeLessThan(2);
  expect(countChangedPixels(before, await viewer.picture())).toBeGreaterThan(200);
  await expectCursor({ line: lineOfFrame(Number((await viewer.state()).frame)) });
});

it('moves the text cursor to the frame on which the user pauses', async () => {
  await goToFrame(0);
  await viewer.frame.getByRole('button', { name: /^Play\b/ }).click();
  await expect.poll(async () => Number((await viewer.state()).frame)).toBeGreaterThan(2);
  await viewer.frame.getByRole('button', { name: /^Pause\b/ }).click();
  await state().toMatchObject({ playing: 'false' });
  await expectCursor({ line: lineOfFrame(Number((await viewer.state()).frame)) });
});

it("moves the text cursor to a clicked bone's value", async () => {
  await goToFrame(12);
  const before = await viewer.picture();
  const position = await viewer.positionOf(JOINT.rightArm);
  await viewer.scene.click({ position });
  await state().toMatchObject({ frame: '12', selected: String(JOINT.rightArm) });
  expect(differenceAt(before, await viewer.picture(), position)).toBeGreaterThan(20);
  await expectCursor({ line: lineOfFrame(12), column: COLUMN.rightArm });
});

it('shows an edit as it is typed, under the same camera', async () => {
  await goToFrame(0, COLUMN.leftArm);
  const before = await viewer.picture();
  const [left, right] = [await viewer.positionOf(JOINT.leftHand), await viewer.positionOf(JOINT.rightHand)];
  await editor.press('Delete');
  await editor.type('-6');
  await expect.poll(async () => (await viewer.positionOf(JOINT.leftHand)).y).toBeGreaterThan(left.y + 30);
  expect(differenceAt(before, await viewer.picture(), left)).toBeGreaterThan(40);
  expect(await viewer.positionOf(JOINT.rightHand)).toEqual({
    x: expect.closeTo(right.x, 0),
    y: expect.closeTo(right.y, 0),
  });
  await state().toMatchObject({ frame: '0' });

  await editor.runCommand('File: Revert File');
  await goToFrame(0);
  await expect.poll(async () => (await viewer.positionOf(JOINT.leftHand)).y).toBeCloseTo(left.y, 0);
});

it('follows the active editor', async () => {
  await openBeside('walk.amc');
  const amc = readFileSync(join(editor.workspace, 'walk.amc'), 'utf8').split(/\r?\n/);
  await editor.goToLine(amc.indexOf('20') + 2);
  await state().toMatchObject({ frame: '19', selected: '0' });
  await openBeside('walk.asf');
  await state().toMatchObject({ frame: 'rest' });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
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

it('follows the file on disk, and explains one that cannot be read', async () => {
  const path = join(editor.workspace, '实验 室', NAME);
  writeFileSync(path, 'not a capture');
  viewer = await ViewerProbe.showing(editor, NAME, 'notice');
  expect(await viewer.text()).toContain('cannot be read as C3D');

  writeFileSync(path, walk.subarray(0, Math.floor(walk.length / 2)));
  viewer = await ViewerProbe.showing(editor, NAME);
  await editor.runCommand('Problems: Focus on Problems View');
  await expect.poll(() => editor.page.locator('.markers-panel').innerText()).toMatch(/Byte \d+: /);
});

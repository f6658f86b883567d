import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { type Editor, launchEditor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';

const PATIENCE = { timeout: 30_000 };
const WALK = readFileSync('samples/walk.bvh', 'utf8');
const AMC = readFileSync('samples/walk.amc', 'utf8');
/** The whole figure is that far to the side. */
const aside = (distance: number) =>
  WALK.replace(/(?<=\n)-?\d+\.\d+(?= )/g, (x) => (Number(x) + distance).toFixed(2));

let editor: Editor;
let viewer: ViewerProbe;

const write = (name: string, text: string) => writeFileSync(join(editor.workspace, 'runs', name), text);
const textOf = (selector: string) =>
  expect.poll(
    async () => (await viewer.frame.locator(selector).textContent()).replace(/\s+/g, ' '),
    PATIENCE,
  );

beforeAll(async () => {
  editor = await launchEditor({
    files: {
      'runs/a-truth.bvh': WALK,
      'runs/b-output.bvh': aside(3),
      'runs/take.amc': AMC,
      'runs/take.asf': readFileSync('samples/walk.asf', 'utf8'),
    },
  });
  // The editor's file watcher starts after its window, and misses what is written before.
  await vi.waitFor(
    async () => {
      writeFileSync(join(editor.workspace, `probe-${Date.now()}`), '');
      await editor.page.getByRole('treeitem', { name: 'probe-' }).first().waitFor({ timeout: 3000 });
    },
    { timeout: 60_000 },
  );
  const item = (name: string) => editor.page.getByRole('treeitem', { name, exact: true });
  await item('runs').click();
  // The Explorer drops its selection when it refreshes.
  await vi.waitFor(async () => {
    const rows = ['b-output.bvh', 'take.amc', 'a-truth.bvh'].map(item);
    const isSelected = async (row: Locator) => (await row.getAttribute('aria-selected')) === 'true';
    for (const row of rows) if (!(await isSelected(row))) await row.click({ modifiers: ['ControlOrMeta'] });
    for (const row of rows) expect(await isSelected(row)).toBe(true);
  }, PATIENCE);
  await item('a-truth.bvh').click({ button: 'right' });
  // A menu ignores a click that comes as it opens.
  await editor.page.getByRole('menuitem', { name: 'Compare Motion' }).click({ delay: 200 });
  viewer = await ViewerProbe.showing(editor, 'a-truth.bvh');
});
afterAll(() => editor?.close());

it('shows the joints and frames beside the mean', async () => {
  await textOf('mocap-compare-legend').toMatch(
    /mean error 3\.00 cm.* \(22 of 22 joints, 263 of 263 frames\)/,
  );
  await textOf('mocap-compare .basis').toBe('22 of 22 joints, 263 of 263 frames');
});

it('keeps the last good version of a file that is cut short, with a warning', async () => {
  write('b-output.bvh', aside(7).slice(0, WALK.length / 2));
  await textOf('mocap-compare-legend').toMatch(
    /b-output\.bvh: It is cut short on disk.*The earlier version is shown/,
  );
  await textOf('mocap-compare-legend').toMatch(/mean error 3\.00 .*263 of 263 frames/);
  write('b-output.bvh', aside(7));
  await textOf('mocap-compare-legend').toMatch(/mean error 7\.00 .*263 of 263 frames/);
  await textOf('mocap-compare-legend').not.toContain('cut short');
});

it('does so for an AMC that is cut between two frames', async () => {
  write('take.amc', AMC.slice(0, AMC.indexOf('\n101\n') + 1));
  await textOf('mocap-compare .clips').toMatch(/cut from 526 frames to 100.*263 of 263 frames/);
});

it('keeps the comparison on PageDown, and offers the next file in another tab', async () => {
  await viewer.scene.press('PageDown');
  await editor.page.getByRole('button', { name: 'Open b-output.bvh in Another Tab' }).click();
  await ViewerProbe.showing(editor, 'b-output.bvh');
  await editor.page.locator('.tab', { hasText: 'a-truth.bvh' }).click();
  viewer = await ViewerProbe.showing(editor, 'a-truth.bvh');
  await textOf('mocap-compare-legend').toMatch(/mean error 7\.00/);
});

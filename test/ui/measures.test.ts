// What the editor says of a clip's unit and motion, and where it puts a floor.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchEditor, type Editor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';
import { FlawedWalk } from '../support/flawedWalk';
import { trcText } from '../support/trcText';

const WAND = Array.from({ length: 40 }, (_, i) => [
  [i, 900, 0],
  [i, 900, 80],
  [i + (i === 20 ? 1000 : 0), 900, 240],
]);
const DIPPING = new FlawedWalk(readFileSync('samples/walk.bvh', 'utf8'))
  .change(0, 263, (row) => (row[1] += 50))
  .sink(100, 140, 12);

let editor: Editor;
beforeAll(async () => {
  editor = await launchEditor({
    files: {
      'pixels.trc': readFileSync('test/fixtures/cases/pixels-as-metres.trc', 'utf8'),
      'wand.trc': trcText(['A', 'B', 'C'], WAND),
      'dip.bvh': DIPPING.text,
    },
  });
});
afterAll(() => editor?.close());

async function view(name: string) {
  await editor.runCommand('View: Close All Editors');
  await editor.openFile(name);
  await editor.runCommand('Mocap: Open in Viewer');
  return (await ViewerProbe.showing(editor, name)).frame;
}

it('puts the planted feet on the floor, whatever one dip does', async () => {
  await editor.openFile('dip.bvh');
  await editor.runCommand('Mocap: Put on the Floor');
  await editor.page.locator('.tab.dirty').waitFor();
  await editor.runCommand('File: Save');
  const drop = () =>
    DIPPING.rows[0][1] - new FlawedWalk(readFileSync(`${editor.workspace}/dip.bvh`, 'utf8')).rows[0][1];
  // The sample's planted toe joints are 2 cm up.
  await expect.poll(drop).toBeCloseTo(52, 0);
});

it('warns in the viewer of a stated unit that cannot be right', async () => {
  const frame = await view('pixels.trc');
  await frame.getByRole('button', { name: '1 problem' }).click();
  await frame.getByText('The stated unit, m, is implausible').first().waitFor();
});

it('marks a marker’s jump on the timeline', async () => {
  const marks = (await view('wand.trc')).locator('mocap-scrubber .quality');
  await expect.poll(() => marks.getAttribute('title')).toBe('"C" pops in frame 21: it jumps by 100 cm.');
});

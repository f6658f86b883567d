import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { read } from '../support/c3dBytes';
import { openC3d } from '../support/c3dEditing';
import { type Editor, launchEditor } from '../support/editor/launchEditor';
import { ViewerProbe } from '../support/editor/viewerProbe';

let editor: Editor;
afterAll(() => editor?.close());

it('adds just the missing gait event to a file that names its events in CONTEXTS', async () => {
  const walk = openC3d(readFileSync('samples/walk.c3d'));
  const byTime = walk.trial.events.toSorted((a, b) => a.time - b.time);
  const missing = byTime[3];
  const stored = byTime
    .filter((event) => event !== missing)
    .map(({ label, context, time }) => ({
      label: '',
      context: context[0] + (label === 'Foot Strike' ? 'HS' : 'TO'),
      time,
    }));
  const { bytes } = walk
    .edit({ kind: 'deleteEvents', events: byTime.map((_, index) => index) })
    .edit({ kind: 'addEvents', events: stored });

  editor = await launchEditor({ files: { 'contexts.c3d': Buffer.from(bytes) } });
  await editor.openFile('contexts.c3d');
  const viewer = await ViewerProbe.showing(editor, 'contexts.c3d');
  const dirtyTabs = () => editor.page.locator('.tab.dirty').count();
  await viewer.scene.press('*');
  await expect.poll(dirtyTabs).toBe(1);
  await viewer.scene.press('ControlOrMeta+S');
  await expect.poll(dirtyTabs).toBe(0);

  const { events } = read(readFileSync(join(editor.workspace, 'contexts.c3d'))).trial;
  expect(events.slice(stored.length)).toMatchObject([
    { label: missing.label, context: missing.context, time: expect.closeTo(missing.time, 1) },
  ]);
});

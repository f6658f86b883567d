import { afterAll, afterEach, beforeAll, it } from 'vitest';
import type { Editor } from '../../test/support/editor/editor';
import { run } from '../project.mjs';
import { filmPreview } from './film';
import { DOC_SCENES, SCENES } from './scenes';
import { openStudio, photographStill } from './studio';

/** A palette makes it smaller, and unlike lossy WebP leaves coloured text sharp. */
const PALETTE = 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none,format=bgra';
const TO_WEBP = `-v error -y -i - -filter_complex ${PALETTE} -lossless 1 -compression_level 6`.split(' ');

let editor: Editor;
beforeAll(async () => {
  editor = await openStudio();
});
afterEach(async () => {
  await editor.press('Escape');
  await editor.runCommand('View: Close All Editors');
});
afterAll(() => editor?.close());

it('film', () => filmPreview(editor, 'docs/images/preview.gif'));

const SCENES_BY_FOLDER = { 'media/walkthrough': SCENES, 'docs/images': DOC_SCENES };

for (const [folder, scenes] of Object.entries(SCENES_BY_FOLDER)) {
  for (const [name, setScene] of Object.entries(scenes)) {
    it(name, async () => {
      await setScene(editor);
      const input = await photographStill(editor);
      run('ffmpeg', [...TO_WEBP, `${folder}/${name}.webp`], { input, stdio: ['pipe', 'inherit', 'inherit'] });
    });
  }
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, it } from 'vitest';
import type { Editor } from '../../test/support/editor/editor';
import { run } from '../project.mjs';
import { filmPreview } from './film';
import { DOC_SCENES, mocap, SCENES } from './scenes';
import { openStudio, photographStill } from './studio';

/** A palette makes it smaller, and unlike lossy WebP leaves coloured text sharp. */
const PALETTE = 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none,format=bgra';
const TO_WEBP = `-v error -y -i - -filter_complex ${PALETTE} -lossless 1 -compression_level 6`.split(' ');

function save(png: Buffer, path: string): void {
  run('ffmpeg', [...TO_WEBP, path], { input: png, stdio: ['pipe', 'inherit', 'inherit'] });
}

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
      save(await photographStill(editor), `${folder}/${name}.webp`);
    });
  }
}

/** The pictures that `mocap render` draws, each as the commands that make `picture.png` among the samples. */
const RENDERED = {
  strip: ['render walk.bvh picture.png --character character.glb --size 1400x440'],
  mirror: [
    'convert walks/easy-left.bvh mirrored.bvh --mirror',
    'render walks/easy-left.bvh picture.png --with mirrored.bvh --size 1400x520',
  ],
  sheet: ['render walks picture.png --size 230x200'],
};

for (const [name, lines] of Object.entries(RENDERED)) {
  it(name, () => {
    for (const line of lines) mocap(editor, line);
    save(readFileSync(join(editor.workspace, 'picture.png')), `docs/images/${name}.webp`);
  });
}

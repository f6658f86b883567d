import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Editor } from '../../test/support/editor/editor';
import { startBrowserEditor } from '../editor/browser.mjs';
import { installCodeServer } from '../editor/codeServer.mjs';
import { createScratch, linkExtension } from '../editor/profile.mjs';

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.folding': false,
  'editor.fontFamily': 'monospace',
  'editor.fontSize': 13,
  'editor.glyphMargin': false,
  'editor.lineNumbersMinChars': 4,
  'editor.occurrencesHighlight': 'off',
  'editor.stickyScroll.enabled': false,
  'window.commandCenter': false,
  'workbench.activityBar.location': 'hidden',
  'workbench.layoutControl.enabled': false,
  'workbench.statusBar.visible': false,
};
const SMOOTH_EDGES = [
  '--webgl-antialiasing-mode=explicit',
  '--webgl-msaa-sample-count=4',
  '--disable-lcd-text',
];
/** A Linux server's own choice is DejaVu Sans, which is much wider than any desktop's font. */
const FONTS = `<fontconfig>
  <include>/etc/fonts/fonts.conf</include>
  <match>
    <test name="family" qual="first" compare="not_contains"><string>mono</string></test>
    <edit name="family" mode="prepend" binding="strong"><string>Liberation Sans</string></edit>
  </match>
</fontconfig>`;

/** An editor with no folder open, and little around its tabs. Its `workspace` is a scratch copy of samples/. */
export async function openStudio(): Promise<Editor> {
  installCodeServer();
  const scratch = createScratch(SETTINGS);
  linkExtension(scratch.profile);
  process.env.FONTCONFIG_FILE = join(scratch.folder, 'fonts.conf');
  writeFileSync(process.env.FONTCONFIG_FILE, FONTS);
  const { page, url, close } = await startBrowserEditor(scratch, { width: 940, height: 560 }, SMOOTH_EDGES);
  const editor = new Editor(page, scratch.workspace, () => close().finally(scratch.remove));
  url.search = '?ew=true';
  await page.goto(url.href, { timeout: 120_000 });
  await editor.waitForWorkbench();
  return editor;
}

/** The tabs and their contents, without the window's title. */
export async function photograph({ page }: Editor): Promise<Buffer> {
  // Off the window, the pointer lights nothing up.
  await page.mouse.move(-20, -20);
  return page.screenshot({ clip: await page.locator('.part.editor').boundingBox() });
}

/** The same, once two in a row agree. */
export async function photographStill(editor: Editor): Promise<Buffer> {
  let latest = await photograph(editor);
  for (let attempt = 0; attempt < 30; attempt++) {
    await editor.page.waitForTimeout(300);
    const previous = latest;
    latest = await photograph(editor);
    if (latest.equals(previous)) return latest;
  }
  throw new Error('The picture does not come to rest.');
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { _electron, type Page } from 'playwright-core';
import { softwareWebGlFlags, startBrowserEditor } from '../../../scripts/editor/browser.mjs';
import { desktopArguments } from '../../../scripts/editor/desktop.mjs';
import { createScratch, linkExtension } from '../../../scripts/editor/profile.mjs';
import { prepareTestEditor } from '../../../scripts/editor/testEditor.mjs';
import { Editor } from './editor';

export type { Editor };

export interface LaunchOptions {
  /** Files to add to the copy of samples/, by relative path. Folders are created as needed. */
  files?: Record<string, string | Uint8Array>;
  /** User settings, over the quiet defaults in scripts/editor/profile.mjs. */
  settings?: Record<string, unknown>;
  /** The window's size in pixels; 1280 × 800 by default. */
  viewport?: { width: number; height: number };
  /** The display language in code-server, such as `zh-cn`. Without a language pack, the editor's own words stay English. */
  language?: string;
  /** A workspace file that the window opens as it starts, before it knows of any extension. */
  openAtStart?: string;
}

/**
 * Opens a real editor, with the extension in dist/ installed, on a scratch copy of samples/.
 * Starting takes many seconds, so a test file shares one:
 *
 *     let editor: Editor;
 *     beforeAll(async () => { editor = await launchEditor({ files: { 'arm.bvh': text } }); });
 *     afterAll(() => editor?.close());
 *
 * `node scripts/test.mjs ui [FILTER]` builds dist/ first; running vitest directly does not.
 */
export async function launchEditor(options: LaunchOptions = {}): Promise<Editor> {
  const { files = {}, settings, viewport = { width: 1280, height: 800 } } = options;
  const host = await prepareTestEditor();
  const scratch = createScratch(settings);
  let closeWindow: (() => Promise<void>) | undefined;
  const close = async () => {
    await closeWindow?.();
    scratch.remove();
  };

  try {
    linkExtension(scratch.profile);
    for (const [name, content] of Object.entries(files)) {
      const path = join(scratch.workspace, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }

    const startPath = options.openAtStart && join(scratch.workspace, options.openAtStart);
    let page: Page;
    if (host.kind === 'desktop') {
      const args = [...desktopArguments(scratch), ...softwareWebGlFlags, ...(startPath ? [startPath] : [])];
      const application = await _electron.launch({ executablePath: host.executablePath, args });
      closeWindow = () => application.close();
      page = await application.firstWindow();
      await page.setViewportSize(viewport);
    } else {
      const browser = await startBrowserEditor(scratch, viewport);
      closeWindow = browser.close;
      page = browser.page;
      if (options.language)
        await page.addInitScript((name) => (globalThis._VSCODE_NLS_LANGUAGE = name), options.language);
      if (startPath) {
        const file = `vscode-remote://${browser.url.host}${startPath}`;
        browser.url.searchParams.set('payload', JSON.stringify([['openFile', file]]));
      }
      await page.goto(browser.url.href, { timeout: 120_000 });
    }

    const editor = new Editor(page, scratch.workspace, close);
    await editor.waitForWorkbench();
    // A reload would open the file again.
    if (startPath && host.kind !== 'desktop')
      await page.evaluate(() => history.replaceState(null, '', location.href.replace(/&payload=.*/, '')));
    return editor;
  } catch (error) {
    await close();
    throw error;
  }
}

// Runs test/editor/ inside the extension host of code-server or desktop VS Code.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runTests } from '@vscode/test-electron';
import esbuild from 'esbuild';
import { projectRoot } from '../project.mjs';
import { startBrowserEditor } from './browser.mjs';
import { desktopArguments } from './desktop.mjs';
import { createScratch } from './profile.mjs';
import { prepareTestEditor } from './testEditor.mjs';

const TIME_LIMIT_MINUTES = 10;
const ROUTINE_LOG =
  /connection token|Creating a socket|grace time|additional builtin extensions|Service Worker|DefaultAccount/;
const sourceFolder = join(projectRoot, 'test', 'editor');
// Inside the project, so that the tests get the same `vscode` object as the extension.
const bundleFolder = join(projectRoot, 'out', 'editor');
const suitePath = join(bundleFolder, 'index.js');

/** @param {string} filter Part of a file's name or, when no file has it, part of a test's title. */
export async function runEditorSuite(filter = '') {
  const editor = await prepareTestEditor();
  await bundle(filter);
  const scratch = createScratch();
  try {
    if (editor.kind === 'code-server') return await runInBrowser(scratch);
    await runTests({
      vscodeExecutablePath: editor.executablePath,
      extensionDevelopmentPath: projectRoot,
      extensionTestsPath: suitePath,
      launchArgs: desktopArguments(scratch),
    });
  } finally {
    scratch.remove();
  }
}

async function bundle(filter) {
  const all = readdirSync(sourceFolder, { recursive: true }).filter((name) => name.endsWith('.test.ts'));
  const named = all.filter((name) => join('test', 'editor', name).includes(filter));
  rmSync(bundleFolder, { recursive: true, force: true });
  await esbuild.build({
    entryPoints: ['index.ts', ...(named.length > 0 ? named : all)].map((name) => join(sourceFolder, name)),
    outbase: sourceFolder,
    outdir: bundleFolder,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    define: { TITLE_FILTER: JSON.stringify(named.length > 0 ? '' : filter) },
  });
}

async function runInBrowser(scratch) {
  // This suite sees no pixels, so its window is small and its viewers draw nothing.
  const { page, url, close } = await startBrowserEditor(scratch, { width: 640, height: 400 }, [
    '--disable-3d-apis',
  ]);
  let timer;
  try {
    let finish;
    const finished = new Promise((resolve) => (finish = resolve));
    timer = setTimeout(finish, TIME_LIMIT_MINUTES * 60_000, `no end after ${TIME_LIMIT_MINUTES} minutes`);
    page.on('crash', () => finish('the browser crashed'));
    await page.exposeFunction('codeAutomationExit', (code) => finish(code === 0 ? '' : `exit code ${code}`));
    await page.exposeFunction('codeAutomationLog', (_type, args) => {
      if (!ROUTINE_LOG.test(args[0])) console.log(...args);
    });

    const remote = (path) => `vscode-remote://${url.host}${pathToFileURL(path).pathname}`;
    const payload = [
      ['extensionDevelopmentPath', remote(projectRoot)],
      ['extensionTestsPath', remote(suitePath)],
      ['skipWelcome', 'true'],
    ];
    url.searchParams.set('payload', JSON.stringify(payload));
    await page.goto(url.href, { timeout: 120_000 });
    const failure = await finished;
    if (failure) throw new Error(`The editor suite failed: ${failure}.`);
  } finally {
    clearTimeout(timer);
    await close();
  }
}

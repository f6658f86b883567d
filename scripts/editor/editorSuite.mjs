// Runs test/editor/ against the installed .vsix, inside the extension host of code-server or desktop VS Code.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runTests } from '@vscode/test-electron';
import esbuild from 'esbuild';
import { projectRoot } from '../project.mjs';
import { startBrowserEditor } from './browser.mjs';
import { desktopArguments } from './desktop.mjs';
import { installPackage } from './installPackage.mjs';
import { createScratch } from './profile.mjs';
import { prepareTestEditor } from './testEditor.mjs';

const TIME_LIMIT_MINUTES = 10;
const ROUTINE_LOG =
  /connection token|Creating a socket|grace time|additional builtin extensions|Service Worker|DefaultAccount/;
const sourceFolder = join(projectRoot, 'test', 'editor');
/** Tests run with an extension under development. This one is empty, so that the installed one is tested. */
const STUB_MANIFEST = { name: 'stub', publisher: 'test', version: '1.0.0', engines: { vscode: '*' } };

/** @param {string} filter Part of a file's name or, when no file has it, part of a test's title. */
export async function runEditorSuite(filter = '') {
  const editor = await prepareTestEditor();
  const scratch = createScratch();
  try {
    const installed = await installPackage(editor, scratch);
    // Inside the extension, so that the tests get the same `vscode` object as it does.
    const suitePath = await bundle(filter, join(installed, 'suite'));
    const stub = join(scratch.folder, 'stub');
    mkdirSync(stub);
    writeFileSync(
      join(stub, 'package.json'),
      JSON.stringify({ ...STUB_MANIFEST, extensionKind: ['workspace'] }),
    );
    if (editor.kind === 'code-server') return await runInBrowser(scratch, stub, suitePath);
    await runTests({
      vscodeExecutablePath: editor.executablePath,
      extensionDevelopmentPath: stub,
      extensionTestsPath: suitePath,
      launchArgs: desktopArguments(scratch),
    });
  } finally {
    scratch.remove();
  }
}

async function bundle(filter, folder) {
  const all = readdirSync(sourceFolder, { recursive: true }).filter((name) => name.endsWith('.test.ts'));
  const named = all.filter((name) => join('test', 'editor', name).includes(filter));
  await esbuild.build({
    entryPoints: ['index.ts', ...(named.length > 0 ? named : all)].map((name) => join(sourceFolder, name)),
    outbase: sourceFolder,
    outdir: join(folder, 'tests'),
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    define: { TITLE_FILTER: JSON.stringify(named.length > 0 ? '' : filter) },
  });
  symlinkSync(join(projectRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return join(folder, 'tests', 'index.js');
}

async function runInBrowser(scratch, stub, suitePath) {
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
      ['extensionDevelopmentPath', remote(stub)],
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

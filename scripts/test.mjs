// `npm test` gets what it needs and runs every step. `npm test -- STEP [FILTER…]` runs one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, installDependencies, projectRoot, runTool } from './project.mjs';

const vitest = (project, filters) =>
  runTool('vitest', 'vitest', ['run', '--project', `${project}*`, ...filters]);

const MAX_REPEATED_FILES = 2;

/** A busy editor now and then drops a key or a click. So if just a file or two fail, they run again, and must pass. */
function runUiTests(filters) {
  const report = join(projectRoot, 'out', 'ui-results.json');
  rmSync(report, { force: true });
  try {
    vitest('ui', [...filters, '--reporter=default', '--reporter=json', `--outputFile=${report}`]);
  } catch (error) {
    const { testResults = [] } = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : {};
    const failed = testResults.filter(({ status }) => status === 'failed').map(({ name }) => name);
    if (failed.length === 0 || failed.length > MAX_REPEATED_FILES) throw error;
    console.log(`Running again, in a fresh editor: ${failed.join(', ')}`);
    vitest('ui', failed);
  }
}

// Modules that import packages are loaded late: on a fresh clone, those are not installed yet.
const steps = {
  format: () => runTool('oxfmt', 'oxfmt', ['--check', '.']),
  lint: () => runTool('eslint', 'eslint', ['--max-warnings', '0', '.']),
  types: () => runTool('typescript', 'tsc', ['--noEmit']),
  boundaries: () => runTool('dependency-cruiser', 'depcruise', ['src', 'webview']),
  unused: () => runTool('knip', 'knip', ['--no-progress']),
  unit(filters) {
    build('cli');
    vitest('unit', filters);
  },
  async corpus(filters) {
    const folder = process.env.MOCAP_CORPUS;
    if (!folder) throw new Error('Set MOCAP_CORPUS to the folder of the corpus.');
    if (!existsSync(folder)) throw new Error(`MOCAP_CORPUS names ${resolve(folder)}, which does not exist.`);
    process.env.MOCAP_CORPUS = resolve(folder);
    await prepareJudges();
    build('cli');
    vitest('corpus', filters);
  },
  package: (filters) => vitest('package', filters),
  async editor([filter]) {
    const { runEditorSuite } = await import('./editor/editorSuite.mjs');
    await runEditorSuite(filter);
  },
  async web() {
    const { runWebSuite } = await import('./editor/webSuite.mjs');
    const { withStagedExtension } = await import('./package/vsix.mjs');
    await withStagedExtension(runWebSuite);
  },
  async ui(filters) {
    await prepareBrowser();
    build('extension', 'worker', 'webview');
    runUiTests(filters);
  },
};

const prepareJudges = async () => (await import('./judges.mjs')).installJudges();

/** Some tests open a page in the browser alone, whichever editor the others use. */
async function prepareBrowser() {
  (await import('./editor/browser.mjs')).installChromium();
  return (await import('./editor/testEditor.mjs')).prepareTestEditor();
}

const [chosen, ...filters] = process.argv.slice(2);
if (chosen && !Object.hasOwn(steps, chosen)) {
  console.error(`No step "${chosen}". The steps: ${Object.keys(steps).join(', ')}.`);
  process.exit(2);
}
installDependencies();

/** Runs a step in a process of its own, prints its output in one piece, and returns its line of the summary. */
async function runApart(name, editor) {
  if (name === 'corpus' && !process.env.MOCAP_CORPUS) return 'not run  corpus: MOCAP_CORPUS is not set';
  if (name === 'web' && editor?.kind === 'desktop') return 'not run  web: it needs code-server';
  console.log(`Starting ${name}…`);
  const startMilliseconds = Date.now();
  const child = spawn(process.execPath, [fileURLToPath(import.meta.url), name], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  const [code] = await once(child, 'close');
  console.log(`\n== ${name} ==\n${Buffer.concat(output)}`);
  if (code !== 0) process.exitCode = 1;
  return `${code === 0 ? 'passed' : 'FAILED'}   ${name} (${Math.round((Date.now() - startMilliseconds) / 1000)} s)`;
}

/** A failure does not stop the later steps, so one run shows all that is wrong. */
async function runInTurn(names, editor) {
  const summary = [];
  for (const name of names) summary.push(await runApart(name, editor));
  return summary;
}

if (chosen) {
  try {
    await steps[chosen](filters);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
} else {
  // One at a time, as package managers lock their stores. The step that lacks something fails and says what.
  const editor = await prepareBrowser().catch(() => undefined);
  if (process.env.MOCAP_CORPUS) await prepareJudges().catch(() => undefined);
  // The browser's steps often wait, so the others run beside them. The two lanes build different files of dist/.
  const inBrowser = ['editor', 'web', 'ui'];
  const lanes = [Object.keys(steps).filter((name) => !inBrowser.includes(name)), inBrowser];
  console.log((await Promise.all(lanes.map((names) => runInTurn(names, editor)))).flat().join('\n'));
}

// `npm test` runs every step. `npm test -- STEP [FILTER…]` runs one.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, installDependencies, runTool } from './project.mjs';

const vitest = (project, filters) => runTool('vitest', 'vitest', ['run', '--project', project, ...filters]);

// Modules that import packages are loaded late: on a fresh clone, those are not installed yet.
const steps = {
  format: () => runTool('prettier', 'prettier', ['--check', '.']),
  lint: () => runTool('eslint', 'eslint', ['--max-warnings', '0', '.']),
  types: () => runTool('typescript', 'tsc', ['--noEmit']),
  boundaries: () => runTool('dependency-cruiser', 'depcruise', ['src', 'webview']),
  unit(filters) {
    build('cli');
    vitest('unit', filters);
  },
  corpus(filters) {
    const folder = process.env.MOCAP_CORPUS;
    if (!folder) throw new Error('Set MOCAP_CORPUS to the folder of the corpus.');
    if (!existsSync(folder)) throw new Error(`MOCAP_CORPUS names ${resolve(folder)}, which does not exist.`);
    process.env.MOCAP_CORPUS = resolve(folder);
    build('cli');
    vitest('corpus', filters);
  },
  async editor([filter]) {
    build('extension', 'worker', 'webview');
    const { runEditorSuite } = await import('./editor/editorSuite.mjs');
    await runEditorSuite(filter);
  },
  async ui(filters) {
    build('extension', 'worker', 'webview');
    const { prepareTestEditor } = await import('./editor/testEditor.mjs');
    await prepareTestEditor();
    vitest('ui', filters);
  },
};

const [chosen, ...filters] = process.argv.slice(2);
if (chosen && !Object.hasOwn(steps, chosen)) {
  console.error(`No step "${chosen}". The steps: ${Object.keys(steps).join(', ')}.`);
  process.exit(2);
}
installDependencies();

// A failure does not stop the later steps, so one run shows all that is wrong.
const summary = [];
for (const name of chosen ? [chosen] : Object.keys(steps)) {
  if (name === 'corpus' && !chosen && !process.env.MOCAP_CORPUS) {
    summary.push('not run  corpus: MOCAP_CORPUS is not set');
    continue;
  }
  console.log(`\n== ${name} ==`);
  const startMilliseconds = Date.now();
  let outcome = 'passed';
  try {
    await steps[name](filters);
  } catch (error) {
    console.error(error.message);
    outcome = 'FAILED';
    process.exitCode = 1;
  }
  summary.push(`${outcome}   ${name} (${Math.round((Date.now() - startMilliseconds) / 1000)} s)`);
}
console.log(`\n${summary.join('\n')}`);

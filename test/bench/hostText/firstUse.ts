// One first use of the built extension, in a process of its own: `DIST USE FILE`. It prints what it took, as JSON.
import { readFileSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createEditor } from './standInEditor';
import { nowMilliseconds } from './threadClock';
import * as vscode from './vscodeStandIn';

const [dist, use, path] = process.argv.slice(2);
const { createPanel, emitter, Range, registered, token, Uri } = vscode;
const require = createRequire(join(dist, 'extension.js'));
const load = Module._load;
Module._load = (name, ...rest) => (name === 'vscode' ? vscode : load(name, ...rest));
// The extension host has loaded these before any extension.
for (const name of ['crypto', 'fs/promises', 'os', 'worker_threads', 'child_process']) require(name);

const memento = { get: (_key: string, fallback: unknown) => fallback, keys: () => [] };
const context = {
  subscriptions: [],
  workspaceState: memento,
  globalState: memento,
  extensionUri: new Uri(join(dist, '..')),
  globalStorageUri: new Uri(join(dist, 'storage')),
  extension: { packageJSON: JSON.parse(readFileSync('package.json', 'utf8')) },
  asAbsolutePath: (relative: string) => join(dist, '..', relative),
};
const editor = path.endsWith('.bvh') ? createEditor('bvh', readFileSync(path, 'utf8')) : undefined;
const posed = new Promise<void>((resolve) => emitter('posted').event(({ frames }) => frames && resolve()));

async function openText(): Promise<void> {
  const { document } = editor;
  const page = new Range(0, 0, 60, 0);
  editor.moveTo(0);
  editor.open();
  // What VS Code asks of a text that it has just opened.
  await Promise.all([
    registered.provideDocumentSymbols(document),
    registered.provideFoldingRanges(document),
    registered.provideInlayHints(document, page),
    registered.provideCodeActions(document, page, { diagnostics: [] }, token),
  ]);
}

async function openEditor(viewType: string): Promise<void> {
  const document = await registered[viewType].openCustomDocument(new Uri(path), {}, token);
  await registered[viewType].resolveCustomEditor(document, createPanel(), token);
  await posed;
}

const USES = {
  text: () => Promise.all([openText(), registered['mocap.showPreviewToSide'](), posed]),
  viewer: () => openEditor('mocap.viewer'),
  c3d: () => openEditor('mocap.c3d'),
  // Each ends at its first question, by when its code is loaded.
  async commands() {
    for (const id of ['mocap.export', 'mocap.openLibrary', 'mocap.train']) await registered[id]();
    await registered['mocap.model'].openCustomDocument(new Uri(path));
  },
};

async function main(): Promise<void> {
  const start = nowMilliseconds();
  require(join(dist, 'extension.js')).activate(context);
  const activated = nowMilliseconds();

  let [longest, last] = [0, activated];
  setInterval(() => {
    const now = nowMilliseconds();
    [longest, last] = [Math.max(longest, now - last), now];
  }, 1);
  await USES[use]();
  const total = nowMilliseconds() - activated;
  await sleep(80);
  console.log(JSON.stringify({ activation: activated - start, longest, total }));
  process.exit();
}

void main();

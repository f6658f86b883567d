// Opens and closes viewer sessions against a fake editor, and looks at what a garbage collection leaves.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { build } from 'esbuild';
import { stick } from '../unit/viewerHost/clips';
import { inputFile } from './inputs';
import { report } from './measure';

const FAKE = './test/unit/viewerHost/fakeVscode';
const MODULES = ['viewerSession', 'openViewers', 'overrideStore'].map(
  (name) => `./src/extension/viewer/${name}`,
);

const { outputFiles } = await build({
  stdin: {
    contents: [FAKE, ...MODULES].map((path) => `export * from '${path}';`).join(''),
    resolveDir: resolve(),
  },
  alias: { vscode: FAKE },
  bundle: true,
  platform: 'node',
  write: false,
  logLevel: 'error',
});
const { createMemento, EventEmitter, OpenViewers, OverrideStore, Uri, ViewerSession } = createRequire(
  import.meta.url,
)(inputFile('viewerHost.cjs', () => [outputFiles[0].contents]));

const viewers = new OpenViewers();
const services = {
  extensionUri: Uri.parse('file:///extension'),
  overrides: new OverrideStore(createMemento()),
  onOpen: (session) => viewers.add(session),
};
const closed: WeakRef<object>[] = [];

/** Each file has 80 kB of motion. */
async function openAndClose(): Promise<void> {
  const [received, viewState, disposal] = [new EventEmitter(), new EventEmitter(), new EventEmitter()];
  const posted = [];
  const webview = {
    asWebviewUri: (uri) => uri,
    onDidReceiveMessage: received.event,
    postMessage: async (message) => posted.push(message),
  };
  const panel = {
    visible: true,
    onDidChangeViewState: viewState.event,
    onDidDispose: disposal.event,
    webview,
  };
  const session = new ViewerSession(panel, services, {});
  const clip = stick(20_000);
  session.show({ uri: Uri.parse(`file:///${closed.length}.bvh`), clip, problems: [] });
  await received.fire({ type: 'ready' });
  await received.fire({ type: 'needFrames', revision: posted[0].clip.revision, start: 0, count: 1000 });
  await disposal.fire();
  closed.push(new WeakRef(session), new WeakRef(clip));
}

async function bytesAfter(sessions: number): Promise<number> {
  for (let i = 0; i < sessions; i++) await openAndClose();
  // A background scan lets go of its clip when it next wakes.
  while (process.getActiveResourcesInfo().includes('Timeout'))
    await pause(50).then(() => new Promise(setImmediate));
  for (let i = 0; i < 2; i++) await pause(10).then(() => globalThis.gc());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const before = await bytesAfter(10);
const after = await bytesAfter(100);
report('sessions and clips alive after closing', closed.filter((ref) => ref.deref()).length, { atMost: 0 });
const detail = `${Math.round(before / 1024)} KiB, then ${Math.round(after / 1024)}`;
report(
  'host heap and buffers after 100 more sessions, over before',
  after / before,
  { atMost: 1.05 },
  detail,
);

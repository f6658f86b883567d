import { expect, it, vi } from 'vitest';
import { registerViewers } from '../../../src/extension/viewer/registerViewers';

const { state, feature } = vi.hoisted(() => {
  const state = { failing: '', running: new Set<string>(), logged: [] as unknown[][] };
  const feature = (name: string) => () => {
    if (name === state.failing) throw new Error(name);
    state.running.add(name);
    return { dispose: () => state.running.delete(name) };
  };
  return { state, feature };
});

vi.mock('vscode', async () => ({
  ...(await import('./fakeVscode')),
  workspace: { onDidRenameFiles: feature('renames') },
  window: { createOutputChannel: () => ({ error: (...parts) => state.logged.push(parts) }) },
}));
vi.mock('../../../src/extension/viewer/preview/registerPreviews', () => ({
  registerPreviews: feature('preview'),
}));
vi.mock('../../../src/extension/c3d/c3dEditor', () => ({ registerC3dEditor: feature('c3d') }));
vi.mock('../../../src/extension/files/registerFileViewers', () => ({
  registerFileViewers: feature('files'),
}));
vi.mock('../../../src/extension/viewer/viewerCommands', () => ({
  registerViewerCommands: feature('commands'),
}));
vi.mock('../../../src/extension/compare/registerCompare', () => ({ registerCompare: feature('compare') }));
vi.mock('../../../src/extension/capture/registerCapture', () => ({ registerCapture: feature('capture') }));
vi.mock('../../../src/extension/library/registerLibrary', () => ({ registerLibrary: feature('library') }));
vi.mock('../../../src/extension/pfnn/registerPfnn', () => ({ registerPfnn: feature('pfnn') }));
vi.mock('../../../src/extension/export/registerExport', () => ({ registerExport: feature('export') }));

const FEATURES = [
  'preview',
  'c3d',
  'files',
  'commands',
  'compare',
  'capture',
  'library',
  'pfnn',
  'export',
  'renames',
];

it.each(FEATURES)('logs a failure to start %s, and runs the other features', (failing) => {
  Object.assign(state, { failing, logged: [] });
  const viewers = registerViewers({ extension: { asAbsolutePath: String } } as never);
  expect([...state.running]).toEqual(FEATURES.filter((name) => name !== failing));
  expect(state.logged).toEqual([[expect.stringMatching(/^Starting /), new Error(failing)]]);
  viewers.dispose();
  expect(state.running.size).toBe(0);
});

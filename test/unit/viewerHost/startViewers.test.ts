import { expect, it, vi } from 'vitest';
import { start } from '../../../src/extension/viewer/startViewers';

const { state, feature } = vi.hoisted(() => {
  const state = { failing: '', running: new Set<string>(), logged: [] as unknown[][] };
  const feature = (name: string) => () => {
    if (name === state.failing) throw new Error(name);
    state.running.add(name);
    return { [name]: () => name, dispose: () => state.running.delete(name) };
  };
  return { state, feature };
});

vi.mock('vscode', async () => ({
  ...(await import('./fakeVscode')),
  window: { createOutputChannel: () => ({ error: (...parts) => state.logged.push(parts) }) },
}));
vi.mock('../../../src/extension/viewer/preview/previews', () => ({ startPreviews: feature('preview') }));
vi.mock('../../../src/extension/c3d/c3dEditor', () => ({ c3dEditor: feature('c3d') }));
vi.mock('../../../src/extension/files/fileEditor', () => ({ fileEditor: feature('files') }));
vi.mock('../../../src/extension/viewer/openViewers', async (original) => ({
  ...(await original()),
  rememberSettings: feature('settings'),
  followEnabledCommands: feature('palette'),
}));
vi.mock('../../../src/extension/compare/compareCommands', () => ({ compareCommands: feature('compare') }));
vi.mock('../../../src/extension/retarget/playOnCharacter', () => ({ playOnCharacter: feature('character') }));
vi.mock('../../../src/extension/viewer/saveCapture', () => ({ registerCapture: feature('capture') }));
vi.mock('../../../src/extension/viewer/trialOverlays', () => ({ serveTrialOverlays: feature('trial') }));
vi.mock('../../../src/extension/video/trialVideos', () => ({ serveVideos: feature('video') }));

const FEATURES = [
  'preview',
  'c3d',
  'files',
  'settings',
  'palette',
  'compare',
  'character',
  'capture',
  'trial',
  'video',
];

it.each(FEATURES)('logs a failure to start %s, and runs the other features', (failing) => {
  Object.assign(state, { failing, logged: [] });
  const viewers = start({ extension: { asAbsolutePath: String } } as never);
  const others = FEATURES.filter((name) => name !== failing);
  expect([...state.running]).toEqual(others);
  expect(others.map((name) => viewers[name]())).toEqual(others);
  expect(state.logged).toEqual([[expect.stringMatching(/^Starting /), new Error(failing)]]);
  viewers.dispose();
  expect(state.running.size).toBe(0);
});

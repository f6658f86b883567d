// What release 0.1.0 stored must open whole. The pages' own state is in webview/storedState.test.ts.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, it, vi } from 'vitest';
import { commands, TabInputText, window } from 'vscode';
import { runAtOnce } from '../../../src/core/model/slices';
import { decodeBackup } from '../../../src/extension/c3d/backupFormat';
import { SkeletonChoices } from '../../../src/extension/documents/skeletonChoices';
import { reopenEarlyTabs } from '../../../src/extension/files/earlyTabs';
import { followRenames } from '../../../src/extension/followRenames';
import { CharacterStore } from '../../../src/extension/retarget/characterStore';
import { VideoChoices } from '../../../src/extension/video/videoChoices';
import { OverrideStore } from '../../../src/extension/viewer/overrideStore';
import { chosenFiles } from '../../../src/extension/viewer/trialOverlays';
import { ClipLoader } from '../../../src/platform/clipLoader';
import { nodeFiles } from '../../../src/platform/nodeFiles';
import { useCli } from '../../support/cli';
import { npy } from '../../support/npyBytes';
import { createMemento, renaming, Uri } from './fakeVscode';

vi.mock('vscode', async () => ({
  ...(await import('./fakeVscode')),
  TabInputText: class {},
  commands: { executeCommand: vi.fn() },
  window: { tabGroups: { all: [], onDidChangeTabs: vi.fn() } },
}));

const { at, mocap, save } = useCli();
const fixture = (name) => readFileSync(`test/fixtures/stored/${name}`);
const clipOf = (...names) =>
  ({ kind: 'skeleton', skeleton: { joints: names.map((name) => ({ name })) } }) as never;

function storedState(...names: string[]) {
  const memento = createMemento();
  for (const name of names)
    for (const [key, value] of Object.entries(JSON.parse(fixture(name).toString())))
      memento.stored.set(key, value);
  return memento;
}

it('reads overrides and skeleton choices', () => {
  const memento = storedState('workspaceState1.json');
  const overrides = new OverrideStore(memento).get(Uri.parse('file:///takes/walk.c3d'));
  expect({ version: 1, ...overrides }).toEqual(memento.get('mocap.overrides:file:///takes/walk.c3d'));
  const skeleton = new SkeletonChoices(memento).get(Uri.parse('file:///takes/walk.amc'));
  expect(skeleton.toString()).toBe('file:///rigs/actor.asf');
});

it("reads a folder's array and layout, which hold for its own files alone", async () => {
  const store = new OverrideStore(storedState('folderArray1.json'));
  expect(store.arrayFor(Uri.parse('file:///takes/below/a.npz'))).toBeUndefined();
  const arrayChoice = store.arrayFor(Uri.parse('file:///takes/a.npz'));
  save({ 'a.npz': zipSync({ 'pred.npy': npy([2, 24, 3], new Array(144).fill(0)) }) });
  const { clip } = await new ClipLoader(nodeFiles, { arrayChoice }).load(at('a.npz'));
  expect(clip).toMatchObject({ frameCount: 2, smpl: { family: 'SMPL' } });
});

it('reads the character, and its corrections for the skeleton that they were made on', () => {
  const store = new CharacterStore(storedState('character1.json'));
  const hero = 'file:///rigs/hero.glb';
  expect(store.choice).toEqual({ character: hero, isOn: true });
  expect(store.mapFor(hero, clipOf('Hips', 'Spine')).pairs).toEqual([
    { target: 'Bone.002', source: 'Spine', role: 'chest' },
  ]);
  expect(store.mapFor(hero, clipOf('Hips', 'Spine', 'Head'))).toBeUndefined();
});

it('reads the forces and markers that were chosen for a motion', () => {
  const state = storedState('trialFiles1.json');
  expect(chosenFiles(state, Uri.parse('file:///takes/walk_ik.mot')).map(String)).toEqual([
    'file:///takes/plates.mot',
    'file:///markers/walk.trc',
  ]);
});

it('leaves a C3D in the text tab that was chosen for it, and reopens another', async () => {
  const tabs = ['walk', 'early'].map((name) => ({
    input: Object.assign(new TabInputText(undefined), { uri: Uri.parse(`file:///takes/${name}.c3d`) }),
    isActive: true,
    group: { viewColumn: 2 },
  }));
  Object.assign(window.tabGroups, { all: [{ tabs, viewColumn: 1 }] });
  reopenEarlyTabs(storedState('textTabs1.json'));
  const opened = () =>
    vi
      .mocked(commands.executeCommand)
      .mock.calls.flatMap(([id, uri]) => (id === 'vscode.open' ? String(uri) : []));
  await expect.poll(opened).toEqual(['file:///takes/early.c3d']);
});

it('keeps every choice with its files when their folders are renamed', async () => {
  const state = storedState('workspaceState1.json', 'trialFiles1.json', 'video1.json', 'character1.json');
  const overrides = new OverrideStore(state);
  const keyCount = state.keys().length;
  await followRenames(state, overrides, renaming('file:///takes', 'file:///day1'));
  await followRenames(state, overrides, renaming('file:///rigs/hero.glb', 'file:///rigs/heroine.glb'));
  const at = (name) => Uri.parse(`file:///day1/${name}`);
  expect(state.keys()).toHaveLength(keyCount);
  expect(overrides.get(at('walk.c3d')).frameRate).toBe(60);
  expect(String(new SkeletonChoices(state).get(at('walk.amc')))).toBe('file:///rigs/actor.asf');
  expect(chosenFiles(state, at('walk_ik.mot')).map(String)).toEqual([
    'file:///day1/plates.mot',
    'file:///markers/walk.trc',
  ]);
  expect(new VideoChoices(state).get('file:///day1/walk.c3d')).toEqual({
    chosen: 'file:///day1/side.mp4',
    offsets: { 'file:///day1/side.mp4': -0.25, 'file:///takes2/front.mp4': 1.5 },
  });
  const characters = new CharacterStore(state);
  expect(characters.choice.character).toBe('file:///rigs/heroine.glb');
  expect(characters.mapFor('file:///rigs/heroine.glb', clipOf('Hips', 'Spine')).pairs).toHaveLength(1);
});

it('reads a C3D backup', () => {
  const stored = fixture('c3dBackup1.bin');
  const { bytes, diskDigest } = runAtOnce(decodeBackup(stored));
  expect(Buffer.from(bytes)).toEqual(stored.subarray(stored.indexOf('\n') + 1));
  expect(diskDigest).toBe('ab'.repeat(32));
});

// Its large matrices repeat seven values, so that it packs small.
it('runs a model to the pose that the release gave', () => {
  save({ 'model.pfnn': gunzipSync(fixture('model1.pfnn.gz')) });
  expect(mocap('generate model.pfnn out.bvh --seconds 0.2').status).toBe(0);
  const lastRow = readFileSync(at('out.bvh'), 'utf8').trim().split('\n').at(-1).split(' ').map(Number);
  const released = [-0.0624, 95.3588, 27.5213, 1.9872, 1.8946, -1.7669, -0.1376, 0.0602, -0.249];
  // The controller's smoothing moves the third decimal.
  expect(lastRow.slice(0, released.length)).toEqual(released.map((value) => expect.closeTo(value, 2)));
});

import { expect, it, vi } from 'vitest';
import { logFailure } from '../../../src/extension/log';
import { OverrideStore } from '../../../src/extension/viewer/overrideStore';
import { ViewerSession } from '../../../src/extension/viewer/viewerSession';
import { stick, trial } from './clips';
import { createMemento, EventEmitter, settingChanges, settings, Uri } from './fakeVscode';

vi.mock('vscode', () => import('./fakeVscode'));
vi.mock('../../../src/platform/node/threads', () => import('./builtThreads'));
vi.mock('../../../src/extension/log', () => ({ logFailure: vi.fn() }));

const source = 'file:///walk.bvh';
const content = (clip, uri = source) => ({ uri: Uri.parse(uri), clip, problems: [] });

function connect() {
  const [received, viewState, disposal] = [new EventEmitter(), new EventEmitter(), new EventEmitter()];
  const posted = [];
  const panel = {
    visible: true,
    onDidChangeViewState: viewState.event,
    onDidDispose: disposal.event,
    webview: {
      cspSource: 'https://resources.test',
      asWebviewUri: (uri) => uri,
      onDidReceiveMessage: received.event,
      postMessage: async (message) => posted.push(message),
    },
  };
  const owner = { reveal: vi.fn(), act: vi.fn() };
  const services = {
    extensionUri: Uri.parse('file:///extension'),
    overrides: new OverrideStore(createMemento()),
  };
  return {
    session: new ViewerSession(panel, services, owner),
    owner,
    say: (message) => received.fire(message),
    take: () => posted.splice(0),
    close: () => disposal.fire(),
    setVisible(visible) {
      panel.visible = visible;
      return viewState.fire();
    },
  };
}

async function showing(clip) {
  const link = connect();
  link.session.show(content(clip));
  await link.say({ type: 'ready' });
  return { ...link, revision: link.take()[0].clip.revision };
}

it('waits for the viewer, then sends the newest clip with the frames around the cursor', async () => {
  const { session, say, take } = connect();
  session.show(content(stick(5), 'file:///earlier.bvh'));
  session.show(content(stick(200_000)), { cursor: { frameIndex: 150_000 } });
  expect(take()).toEqual([]);
  await say({ type: 'ready' });
  const [{ clip, frames, cursor }, ...others] = take();
  expect([clip.source, cursor, others]).toEqual([source, { frameIndex: 150_000 }, []]);
  expect(frames.values[150_000 - frames.start]).toBe(150_000);
  expect(frames.count).toBeLessThan(50_000);
});

it('sends only the changed frames of an edit, and answers only the current revision', async () => {
  const { session, say, take, revision } = await showing(stick(100));
  session.show(content(stick(100)), { changed: { start: 40, end: 41 }, typed: true });
  const [edit] = take();
  expect(edit).toMatchObject({ changed: { start: 40, end: 41 }, frames: { start: 40, count: 1 } });
  await say({ type: 'needFrames', revision, start: 0, count: 2 });
  await say({ type: 'needFrames', revision: edit.clip.revision, start: 7, count: 2 });
  expect(take().map(({ frames }) => [...frames.values])).toEqual([[7, 8]]);
});

it('sends nothing while hidden, and never a patch over edits that were missed', async () => {
  const { session, take, setVisible } = await showing(stick(100));
  await setVisible(false);
  session.show(content(stick(100)), { changed: { start: 1, end: 2 } });
  session.show(content(stick(100)), { changed: { start: 5, end: 6 } });
  expect(take()).toEqual([]);
  await setVisible(true);
  expect(take()).toMatchObject([{ changed: undefined, frames: { start: 0, count: 100 } }]);
});

it('gives a re-created viewer the lock and the place that was last revealed', async () => {
  const { session, owner, say, take } = await showing(stick(100));
  session.setLocked(true);
  take();
  await say({ type: 'reveal', source, cursor: { frameIndex: 9 } });
  await say({ type: 'reveal', source: 'file:///other.bvh', cursor: { frameIndex: 3 } });
  expect([owner.reveal.mock.calls, take()]).toEqual([[[{ frameIndex: 9 }]], []]);
  await say({ type: 'ready' });
  expect(take()).toMatchObject([
    { type: 'lock', locked: true },
    { type: 'clip', cursor: { frameIndex: 9 } },
  ]);
});

it('passes on a cursor move that a hidden viewer missed, once', async () => {
  const { session, say, take, setVisible } = await showing(stick(100));
  await setVisible(false);
  session.moveCursor({ frameIndex: 70 });
  await setVisible(true);
  await say({ type: 'ready' });
  expect(take().at(-1)).toEqual({ type: 'cursor', source, cursor: { frameIndex: 70 } });
  await say({ type: 'ready' });
  expect(take().map(({ type }) => type)).toEqual(['clip']);
});

it('restages under an override without sending frames again', async () => {
  const { say, take } = await showing(stick(100));
  await say({ type: 'override', source, overrides: { frameRate: 120 } });
  expect(take()).toMatchObject([
    { clip: { placement: { frameRate: { value: 120, source: 'user' } } }, frames: undefined },
  ]);
});

it('logs a fault and tells the user', async () => {
  const { session, take } = await showing(stick(1));
  const fault = new Error('broken');
  const readPositions = () => {
    throw fault;
  };
  session.show(content({ ...trial(), readPositions }));
  expect(take()).toMatchObject([{ type: 'notice', title: 'walk.bvh could not be shown' }]);
  expect(logFailure).toHaveBeenCalledWith(expect.any(String), fault);
});

it('leaves a closed panel alone', async () => {
  const { session, take, close } = await showing(stick(1));
  await close();
  session.show(content(stick(2)));
  expect(take()).toEqual([]);
});

it('sends quality findings after the clip, again to a new viewer, and as the settings have them', async () => {
  const clip = stick(100);
  clip.values[50] += 100;
  const { say, take, close } = await showing(clip);
  const quality = () => take().find(({ type }) => type === 'quality')?.findings;
  await expect.poll(quality, { timeout: 20_000 }).toMatchObject([{ code: 'sudden-pop', start: 50 }]);
  await say({ type: 'ready' });
  expect(quality()).toHaveLength(1);
  settings.set('severity', { 'sudden-pop': 'off' });
  await settingChanges.fire({ affectsConfiguration: () => true });
  settings.clear();
  expect(quality()).toEqual([]);
  await close();
});

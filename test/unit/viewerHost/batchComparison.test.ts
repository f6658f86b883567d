import { setTimeout } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { npyFile } from '../../../src/core/formats/arrays/write/npyBytes';
import { readArrays } from '../../../src/core/formats/arrays/readArrays';
import { ComparedClip } from '../../../src/extension/compare/comparedClip';
import { contentOf } from '../../../src/extension/compare/comparedSource';
import { ViewerComparison } from '../../../src/extension/compare/viewerComparison';
import { EventEmitter, Uri } from './fakeVscode';

vi.mock('vscode', () => import('./fakeVscode'));
vi.mock('../../../src/platform/node/threads', () => import('./builtThreads'));
vi.mock('../../../src/extension/log', () => ({ logFailure: vi.fn() }));

/** Each clip is one frame of two points, which lie that far along X. */
function batch(...xs: number[]) {
  const runs = xs.map((x) => Float32Array.of(x, 0, 0, x, 1, 0));
  const bytes = Buffer.concat([...npyFile({ type: 'float32', shape: [xs.length, 1, 2, 3], runs }).chunks]);
  return (item?: number) => readArrays(bytes, { item }).clip;
}

const TRUTH = batch(10, 20, 30);

it('takes a batch of equal length, and a clip of its own file, along with the reference', async () => {
  const uri = Uri.parse('file:///truth.npy');
  const shows = new EventEmitter();
  let revision = 0;
  const viewer = { onDidShow: shows.event, claimRevision: () => ++revision, send: vi.fn() };
  const show = (item: number) => {
    const clip = TRUTH(item);
    Object.assign(viewer, { content: { uri, clip, problems: [] }, placement: placeClip(clip) });
    return shows.fire({ isAfresh: false });
  };
  const source = (title: string, clipAt: typeof TRUTH, itemStep?: number) => ({
    id: title,
    uri: Uri.parse(`file:///${title}.npy`),
    title,
    itemStep,
    read: async ({ item }) => ({ clip: clipAt(item), problems: [] }),
    watch: () => ({ dispose: vi.fn() }),
  });
  await show(1);
  const comparison = new ViewerComparison(viewer, uri, {
    get: () => ({}),
    onDidChange: new EventEmitter().event,
  });
  const means = () =>
    expect.poll(() => comparison.clips.map(({ title, errors }) => `${title} ${errors?.measures[0].mean}`), {
      timeout: 20_000,
    });

  await comparison.add([
    source('equal', batch(11, 22, 33)),
    source('shorter', batch(0, 5)),
    source('own', TRUTH, 1),
  ]);
  await means().toEqual(['equal [1] 2', 'shorter [0] 20', 'own [2] 10']);
  await show(2);
  await means().toEqual(['equal [2] 3', 'shorter [0] 30', 'own [0] 20']);
  comparison.dispose();
});

it('has read a clip that changes on disk while it is being added', async () => {
  const viewer = { onDidShow: new EventEmitter().event, send: vi.fn() };
  const overrides = { get: () => ({}), onDidChange: new EventEmitter().event };
  const comparison = new ViewerComparison(viewer, Uri.parse('file:///truth.npy'), overrides);
  let change;
  const read = vi
    .fn(() => setTimeout(5).then(() => Promise.reject(new Error('It is empty.'))))
    .mockImplementationOnce(() => setTimeout(1).then(change));
  const watch = (onChange) => ((change = onChange), { dispose: vi.fn() });
  await comparison.add([{ id: 'late', uri: Uri.parse('file:///late.npy'), title: 'late', read, watch }]);
  expect(comparison.clips[0].failure).toBe('It is empty.');
  comparison.dispose();
});

it('numbers the clips that share a prompt', () => {
  const all = ['walks', 'jumps', 'walks'].map((name) => ({ name }));
  const titles = all.map(({ name }, index) => {
    const content = { clip: { item: { index, count: 3, name, all } } };
    return Object.assign(new ComparedClip(undefined, 'results.npy', 1, undefined), { content }).title;
  });
  expect(titles).toEqual(['results.npy [0] walks', 'results.npy jumps', 'results.npy [2] walks']);
});

it('says in plain words that a file is gone', () => {
  const failure = new Error("ENOENT: no such file or directory, stat '/runs/results.npy'");
  expect(() => contentOf({ problems: [], failure })).toThrow(
    /^It could not be read: no such file or directory\.$/,
  );
});

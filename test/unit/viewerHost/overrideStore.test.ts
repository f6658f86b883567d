import { expect, it, vi } from 'vitest';
import { followRenames } from '../../../src/extension/followRenames';
import { OverrideStore } from '../../../src/extension/viewer/overrideStore';
import { createMemento, renaming, Uri } from './fakeVscode';

vi.mock('vscode', () => import('./fakeVscode'));

const walk = Uri.parse('file:///takes/walk.bvh');
const all = { frameRate: 60, unit: { name: 'cm', metres: 0.01 }, up: { axis: 2, sign: -1 } } as const;

it('remembers overrides per file, and forgets a file that has none', async () => {
  const memento = createMemento();
  await new OverrideStore(memento).set(walk, all);
  const later = new OverrideStore(memento);
  expect(later.get(walk)).toEqual(all);
  expect(later.get(Uri.parse('file:///takes/run.bvh'))).toEqual({});
  await later.set(walk, {});
  expect(memento.keys()).toEqual([]);
});

it.each([
  { frameRate: 0 },
  { frameRate: null },
  { frameRate: '60' },
  { unit: { name: 'm', metres: -1 } },
  { up: { axis: 3, sign: 1 } },
])('drops %j and keeps the rest', async (bad) => {
  const store = new OverrideStore(createMemento());
  await store.set(walk, { ...all, ...bad });
  expect(store.get(walk)).toEqual({ ...all, [Object.keys(bad)[0]]: undefined });
});

it("keeps a folder's array through a rename until it is forgotten, and starts the file at its first item", async () => {
  const memento = createMemento();
  const store = new OverrideStore(memento);
  const [file, moved] = [Uri.parse('file:///takes/a.npz'), Uri.parse('file:///moved/a.npz')];
  const array = { array: 'pred', layout: 'smpl' };
  await store.set(file, { frameRate: 60, item: 3 });
  await store.setArrayFor(file, array);
  await followRenames(memento, store, renaming('file:///takes', 'file:///moved'));
  expect([store.arrayFor(moved), store.get(moved)]).toEqual([array, { frameRate: 60 }]);
  await store.setArrayFor(moved, undefined);
  expect(memento.keys()).toEqual(['mocap.overrides:file:///moved/a.npz']);
});

it('ignores what another version stored', async () => {
  const memento = createMemento();
  const store = new OverrideStore(memento);
  await store.set(walk, all);
  memento.stored.set(memento.keys()[0], { ...all, version: 2 });
  expect(store.get(walk)).toEqual({});
});

it('keeps links through a change that leaves them out, drops bad ones, and clears them on request', async () => {
  const store = new OverrideStore(createMemento());
  const links = [{ from: 'LKNE', to: 'RKNE', linked: true }];
  await store.set(walk, { links: [...links, { from: 1 }, null] });
  await store.set(walk, all);
  expect(store.get(walk)).toEqual({ ...all, links });
  await store.set(walk, { ...all, links: [] });
  expect(store.get(walk)).toEqual(all);
});

it('keeps the feet through other changes, drops a malformed foot, and clears them for an empty list', async () => {
  const store = new OverrideStore(createMemento());
  const left = { side: 'left', heel: 'LHEE', toe: 'LTOE' };
  await store.set(walk, { feet: [left, { side: 'right', heel: 3 }, null] });
  await store.set(walk, all);
  expect(store.get(walk)).toEqual({ ...all, feet: [left] });
  await store.set(walk, { ...all, feet: [] });
  expect(store.get(walk)).toEqual(all);
});

it('announces a change once', async () => {
  const store = new OverrideStore(createMemento());
  const heard = [];
  store.onDidChange((uri) => heard.push(store.get(uri)));
  await store.set(walk, all);
  await store.set(walk, all);
  expect(heard).toEqual([all]);
});

it('follows a renamed folder, and leaves one whose name merely starts alike', async () => {
  const memento = createMemento();
  const store = new OverrideStore(memento);
  const neighbour = Uri.parse('file:///takes2/walk.bvh');
  await store.set(walk, all);
  await store.set(neighbour, all);
  const changed = [];
  store.onDidChange((uri) => changed.push([String(uri), store.get(uri)]));
  await followRenames(memento, store, renaming('file:///takes', 'file:///old'));
  expect([Uri.parse('file:///old/walk.bvh'), walk, neighbour].map((uri) => store.get(uri))).toEqual([
    all,
    {},
    all,
  ]);
  expect(changed).toEqual([['file:///old/walk.bvh', all]]);
});

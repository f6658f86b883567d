// The fixtures were written by the first release, with every stored field away from its default.
import { readFileSync } from 'node:fs';
import { afterEach, expect, it } from 'vitest';
import { restoreView } from '../../../webview/pages/library/library';
import '../../../webview/pages/viewer/features';
import { storedFields } from '../../../webview/state/defineState';
import { connectHost } from '../../../webview/state/host';
import { keepState, restoreState, shareSettings } from '../../../webview/state/storedState';
import { state } from '../../../webview/state/viewerState';

const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/stored/${name}.json`, 'utf8'));
const values = () => Object.fromEntries([...storedFields].map(([key, { field }]) => [key, field.value]));
const DEFAULTS = values();

afterEach(() => {
  connectHost(() => undefined);
  for (const { field, initial } of storedFields.values()) field.value = initial;
  state.set({ locked: undefined });
});

it('opens a stored viewer whole, and stores the same again', () => {
  const stored = fixture('viewerState1');
  let written;
  keepState((next) => (written = next));
  restoreState(stored);
  expect(values()).toMatchObject(stored.view);
  expect(written).toMatchObject(stored);
});

it('drops a damaged field and keeps the others', () => {
  const { view } = fixture('viewerState1');
  const damaged = { speed: 3, camera: { position: [0, 1], target: [0, 0, 0] }, pins: null, frameIndex: -1 };
  restoreState({ version: 1, view: { ...view, ...damaged } });
  expect(values()).toMatchObject({ ...view, speed: 1, camera: undefined, pins: undefined, frameIndex: 0 });
});

it.each([undefined, { version: 2, view: { loop: false } }, { version: 1 }, { version: 1, view: null }])(
  'starts afresh from %j',
  (stored) => {
    restoreState(stored);
    expect(values()).toEqual(DEFAULTS);
  },
);

it("starts a new viewer with the stored view settings, and sends back just the user's changes", () => {
  const settings = fixture('viewSettings1');
  const sent = [];
  connectHost((message) => sent.push(message));
  const receive = shareSettings(() => undefined);
  state.set({ speed: 4 });
  receive({ type: 'settings', settings: { ...settings, frameIndex: 9 } });
  expect(values()).toMatchObject({ ...settings, speed: 4, frameIndex: 0 });
  state.set({ bottomTab: undefined, selected: 2 });
  expect(sent).toEqual([
    { type: 'remember', settings: { speed: 4 } },
    { type: 'remember', settings: { bottomTab: null } },
  ]);
});

it('opens a stored library view whole, and mends a damaged one', () => {
  const { view } = fixture('libraryView1');
  expect(restoreView(view)).toEqual(view);
  expect(restoreView({ ...view, sortBy: 'gone', selected: 5 })).toEqual({
    ...view,
    sortBy: 'name',
    selected: undefined,
  });
  expect(restoreView(undefined)).toEqual({ sortBy: 'name', isDescending: false, filter: '', scrollTop: 0 });
});

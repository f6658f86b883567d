import { batch, computed, signal } from '@preact/signals-core';
import type { StoredViewerState, ToViewer } from '../../src/protocol';
import { onChange } from '../ui/signals';
import { storedFields } from './defineState';
import { post } from './host';
import { state } from './viewerState';

const SAVE_DELAY_MS = 200;

type Values = Readonly<Record<string, unknown>>;

/** Sets each stored field that has a sound value. A damaged one costs no other. */
function adopt(values: Values): void {
  batch(() => {
    for (const [key, { field, schema }] of storedFields) {
      const parsed = schema.safeParse(values[key]);
      if (parsed.success) field.value = parsed.data;
    }
  });
}

export function restoreState(stored: StoredViewerState | undefined): void {
  if (stored?.version !== 1) return;
  adopt(Object(stored.view) as Values);
  state.set({ locked: stored.locked });
}

/** A hidden webview is destroyed without warning, so each change is written at once, except the played frames. */
export function keepState(write: (stored: StoredViewerState) => void): void {
  const keptFrame = signal(state.frameIndex);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const keepFrame = (): void => {
    clearTimeout(timer);
    timer = undefined;
    keptFrame.value = state.frameIndex;
  };
  onChange(
    () => [state.frameIndex, state.playing],
    () => (state.playing ? (timer ??= setTimeout(keepFrame, SAVE_DELAY_MS)) : keepFrame()),
  );

  const stored = computed((): StoredViewerState => ({
    version: 1,
    source: state.message?.source ?? state.source,
    locked: state.locked,
    view: Object.fromEntries(
      [...storedFields].map(([key, { field }]) => [key, (key === 'frameIndex' ? keptFrame : field).value]),
    ),
  }));
  onChange(
    () => [stored.value],
    () => write(stored.value),
  );
}

/**
 * Sends the host each view setting that the user changes. A new viewer starts with them; a restored one has its own.
 * Returns `receive` wrapped, since what a message sets off, such as opening the plots, is not the user's choice.
 */
export function shareSettings(receive: (message: ToViewer) => void): (message: ToViewer) => void {
  const isNew = state.source === undefined;
  const settings = [...storedFields].filter(([, { isSetting }]) => isSetting);
  let isHostsDoing = false;
  for (const [key, { field }] of settings) {
    onChange(
      () => [field.value],
      () => {
        // JSON drops undefined, which would leave the earlier value remembered.
        if (!isHostsDoing) post({ type: 'remember', settings: { [key]: field.value ?? null } });
      },
    );
  }
  return (message) => {
    isHostsDoing = message.type !== 'run';
    if (message.type === 'settings' && isNew) {
      const untouched = settings.filter(([, { field, initial }]) => field.value === initial);
      adopt(Object.fromEntries(untouched.map(([key]) => [key, message.settings[key]])));
    }
    receive(message);
    isHostsDoing = false;
  };
}

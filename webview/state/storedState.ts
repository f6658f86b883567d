import type { StoredViewerState, ToHost, ToViewer } from '../../src/protocol';
import { AIDS_KEPT } from '../aids/aidsState';
import { COMPARE_KEPT } from '../compare/compareState';
import { CAPTURE_KEPT } from '../capture/captureState';
import { GAIT_KEPT } from '../gait/gaitState';
import { LAB_KEPT } from '../lab/labState';
import { MARKERS_KEPT } from '../markers/markersState';
import { PLOTS_KEPT } from '../plots/plotsState';
import { RECORDS_KEPT } from '../records/recordsState';
import { SPEEDS } from './playback';
import type { Store } from './store';
import { fieldsOf, isBoolean, isIndex, isString, type StoredChecks } from './storedChecks';
import { INITIAL_STATE, type StateKey, type ViewerState } from './viewerState';

const SAVE_DELAY_MS = 200;

const isPoint = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

const KEPT: StoredChecks<ViewerState> = {
  ...AIDS_KEPT,
  ...COMPARE_KEPT,
  ...CAPTURE_KEPT,
  ...GAIT_KEPT,
  ...LAB_KEPT,
  ...MARKERS_KEPT,
  ...PLOTS_KEPT,
  ...RECORDS_KEPT,
  source: isString,
  frameIndex: isIndex,
  rest: isBoolean,
  selected: isIndex,
  speed: (value) => SPEEDS.some((speed) => speed === value),
  loop: isBoolean,
  follow: isBoolean,
  labels: isBoolean,
  camera: (value) => isPoint(fieldsOf(value).position) && isPoint(fieldsOf(value).target),
  sideOpen: isBoolean,
  sideTab: isString,
  sideWidthPixels: isIndex,
  bottomTab: isString,
  bottomShare: (value) => typeof value === 'number' && value > 0 && value < 1,
};
const KEPT_KEYS = Object.keys(KEPT) as StateKey[];

/** What is kept but belongs to one file. Every other kept key is a view setting, which all viewers share. */
const OF_ONE_FILE: readonly StateKey[] = [
  'source',
  'keptComparison',
  'captureOrder',
  'frameIndex',
  'rest',
  'selected',
  'camera',
  'pins',
  'hiddenMarkers',
  'openParameters',
  'parameterSearch',
  'hiddenClips',
  'chosenClip',
];
const SETTING_KEYS = KEPT_KEYS.filter((key) => !OF_ONE_FILE.includes(key));

/** Tells the host each view setting that the user changes. A new viewer starts with them; a restored one has its own. */
export function shareSettings(store: Store<ViewerState>, post: (message: ToHost) => void): void {
  const { state } = store;
  const isNew = state.source === undefined;
  /** What a message from the host sets off, such as the plots of a trial without markers, is not the user's choice. */
  let fromHost: Event | undefined;
  const isReceiving = (): boolean => fromHost !== undefined && fromHost.eventPhase !== Event.NONE;
  window.addEventListener('message', (event: MessageEvent<ToViewer>) => {
    const { data } = event;
    fromHost = data.type === 'run' ? undefined : event;
    if (data.type !== 'settings' || !isNew) return;
    const { settings } = data;
    const taken = SETTING_KEYS.filter(
      (key) => state[key] === INITIAL_STATE[key] && KEPT[key]?.(settings[key]),
    );
    store.set(Object.fromEntries(taken.map((key) => [key, settings[key]])));
  });
  for (const key of SETTING_KEYS) {
    store.watch([key], () => {
      // JSON drops undefined, which would leave the earlier value remembered.
      if (!isReceiving()) post({ type: 'remember', settings: { [key]: state[key] ?? null } });
    });
  }
}

export function restoreState(stored: StoredViewerState | undefined): Partial<ViewerState> {
  if (stored?.version !== 1) return {};
  const view = fieldsOf(stored.view);
  const sound = KEPT_KEYS.filter((key) => KEPT[key]?.(view[key])).map((key) => [key, view[key]]);
  return { ...Object.fromEntries(sound), locked: stored.locked };
}

export function keepState(store: Store<ViewerState>, write: (stored: StoredViewerState) => void): void {
  const { state } = store;
  let timer: ReturnType<typeof setTimeout> | undefined;
  // Written over by each save, as playing saves several times a second.
  const view: Record<string, unknown> = {};
  const stored = { version: 1 as const, source: state.source, locked: state.locked, view };
  const saveFrame = (): void => {
    clearTimeout(timer);
    timer = undefined;
    view.frameIndex = state.frameIndex;
    write(stored);
  };
  const saveAll = (): void => {
    for (const key of KEPT_KEYS) view[key] = state[key];
    stored.source = state.message?.source ?? state.source;
    stored.locked = state.locked;
    saveFrame();
  };
  store.watch([...KEPT_KEYS.filter((key) => key !== 'frameIndex'), 'message', 'locked', 'playing'], saveAll);
  // A hidden webview is destroyed without warning, so only the stream of played frames is saved late.
  store.watch(['frameIndex'], () => {
    if (state.playing) timer ??= setTimeout(saveFrame, SAVE_DELAY_MS);
    else if (view.frameIndex !== state.frameIndex) saveAll();
  });
}

import { t } from '@vscode/l10n';
import { Vector3 } from 'three';
import { VALIDATION_SCHEME } from '../src/protocol';
import { eventsOf } from './figure/clipFacts';
import { FEATURES } from './features';
import { offeredTabs } from './panels/paneTabs';
import { BOTTOM_TABS, SIDE_TABS } from './panels/tabList';
import { SPEEDS } from './state/playback';
import { isSideOpen, mainClip, mainFigure, type StateKey } from './state/viewerState';
import type { Viewer } from './viewer';
import {
  focusSoon,
  hasFrames,
  hasMotion,
  hasScene,
  isEnabled,
  toggles,
  type FromState,
  type ViewerCommand,
} from './viewerCommand';

/** The state that the table's labels, icons and conditions read. */
export const COMMAND_STATE: readonly StateKey[] = [
  'playing',
  'loop',
  'follow',
  'labels',
  'locked',
  'sideOpen',
  'narrow',
  'keysOpen',
  'graphics',
  'menu',
  'bottomTab',
  'selected',
  'alsoSelected',
  'range',
  ...FEATURES.flatMap(({ commandState = [] }) => commandState),
];

const ORBIT_RADIANS = Math.PI / 18;
const ZOOM_FACTOR = 0.85;

const hasEvents: FromState<boolean> = (state) => eventsOf(mainClip(state)).length > 0;

function changeSpeed({ store }: Viewer, steps: number): void {
  const { speed } = store.state;
  store.set({ speed: SPEEDS[SPEEDS.findIndex((other) => other === speed) + steps] ?? speed });
}

function goToEvent({ store: { state }, playback }: Viewer, direction: 1 | -1): void {
  const beyond = eventsOf(mainClip(state))
    .map(({ frameIndex }) => Math.round(frameIndex))
    .filter((frameIndex) => (frameIndex - state.frameIndex) * direction > 0);
  const nearest = beyond.at(direction > 0 ? 0 : -1);
  if (nearest !== undefined) playback.seek(nearest);
}

function centreSelection({ store: { state }, camera }: Viewer): void {
  const figure = mainFigure(state);
  if (figure && state.selected !== undefined && (figure.pose || figure.drawn[state.selected]))
    camera?.centreOn(figure.scenePositionOf(state.selected, new Vector3()));
}

const hasFile: FromState<boolean> = (state) =>
  mainClip(state)?.source.startsWith(`${VALIDATION_SCHEME}:`) === false;

/** A steered character has no frames to go through, and takes the keys that orbit. These still apply. */
const WHILE_STEERING = new Set([
  ...['record', 'exportOnnx', 'resetView', 'labels', 'zoomIn', 'zoomOut', 'dismiss', 'keys'],
  ...['jointAxes', 'frontView', 'sideView', 'topView', 'orthographic'],
]);

function unlessSteering(command: ViewerCommand): ViewerCommand {
  if (WHILE_STEERING.has(command.id)) return command;
  const { offered } = command;
  return {
    ...command,
    enabled: (state) => !state.steered && isEnabled(command, state),
    offered: offered && ((state) => !state.steered && offered(state)),
  };
}

// prettier-ignore
const TABLE: readonly ViewerCommand[] = [
  { id: 'firstFrame', label: t`First frame`, icon: 'debug-reverse-continue', key: 'Home', place: 'transport',
    enabled: hasFrames, run: ({ playback }) => playback.seek(0) },
  { id: 'previousFrame', label: t`Previous frame`, icon: 'chevron-left', key: 'Left', place: 'transport',
    enabled: hasFrames, run: ({ playback }) => playback.step(-1) },
  { id: 'play', label: ({ playing }) => (playing ? t`Pause` : t`Play`), key: 'Space', place: 'transport',
    icon: ({ playing }) => (playing ? 'debug-pause' : 'play'),
    enabled: hasMotion, run: ({ playback }) => playback.toggle() },
  { id: 'nextFrame', label: t`Next frame`, icon: 'chevron-right', key: 'Right', place: 'transport',
    enabled: hasFrames, run: ({ playback }) => playback.step(1) },
  { id: 'lastFrame', label: t`Last frame`, icon: 'debug-continue', key: 'End', place: 'transport',
    enabled: hasFrames, run: ({ playback }) => playback.seek(Infinity) },
  { id: 'loop', label: t`Loop`, icon: 'sync', key: 'O', place: 'transport', enabled: hasMotion, ...toggles('loop') },
  { id: 'back', label: t`Back ten frames`, key: 'Shift+Left', enabled: hasFrames,
    run: ({ playback }) => playback.step(-10) },
  { id: 'forward', label: t`Forward ten frames`, key: 'Shift+Right', enabled: hasFrames,
    run: ({ playback }) => playback.step(10) },
  { id: 'previousEvent', label: t`Previous event`, key: ',', enabled: hasEvents, run: (viewer) => goToEvent(viewer, -1) },
  { id: 'nextEvent', label: t`Next event`, key: '.', enabled: hasEvents, run: (viewer) => goToEvent(viewer, 1) },
  { id: 'slower', label: t`Slower`, key: '[', enabled: hasMotion, run: (viewer) => changeSpeed(viewer, -1) },
  { id: 'faster', label: t`Faster`, key: ']', enabled: hasMotion, run: (viewer) => changeSpeed(viewer, 1) },

  { id: 'resetView', label: t`Reset view`, icon: 'screen-full', key: 'R', place: 'view', enabled: hasScene,
    run: ({ camera }) => camera?.reset() },
  { id: 'follow', label: t`Follow the figure`, icon: 'target', key: 'F', place: 'view', enabled: hasScene,
    ...toggles('follow') },
  { id: 'labels', label: t`Labels`, icon: 'tag', key: 'L', place: 'view', enabled: hasScene, ...toggles('labels') },
  { id: 'orbitLeft', label: t`Orbit left`, key: 'A', enabled: hasScene, run: ({ camera }) => camera?.orbit(ORBIT_RADIANS, 0) },
  { id: 'orbitRight', label: t`Orbit right`, key: 'D', enabled: hasScene, run: ({ camera }) => camera?.orbit(-ORBIT_RADIANS, 0) },
  { id: 'orbitUp', label: t`Orbit up`, key: 'W', enabled: hasScene, run: ({ camera }) => camera?.orbit(0, ORBIT_RADIANS) },
  { id: 'orbitDown', label: t`Orbit down`, key: 'S', enabled: hasScene, run: ({ camera }) => camera?.orbit(0, -ORBIT_RADIANS) },
  { id: 'zoomIn', label: t`Zoom in`, key: 'E', enabled: hasScene, run: ({ camera }) => camera?.zoom(ZOOM_FACTOR) },
  { id: 'zoomOut', label: t`Zoom out`, key: 'Q', enabled: hasScene, run: ({ camera }) => camera?.zoom(1 / ZOOM_FACTOR) },
  { id: 'centreSelection', label: t`Centre on the selection`, key: '@',
    enabled: (state) => hasScene(state) && state.selected !== undefined, run: centreSelection },
  { id: 'dismiss', label: t`Clear the selection`, key: 'Escape',
    run: ({ store }) => store.set(store.state.keysOpen ? { keysOpen: false } : { selected: undefined, alsoSelected: [], range: undefined }) },

  { id: 'setRate', label: t`Set the frame rate`, key: 'Shift+F', enabled: hasFrames,
    run: ({ store }) => store.set({ editingRate: true }) },
  { id: 'setUnit', label: t`Set the length unit`, key: 'U', run: () => focusSoon('select.unit') },
  { id: 'setUp', label: t`Set the up axis`, key: 'Shift+U', run: () => focusSoon('select.up') },
  { id: 'setRootView', label: t`Travel or stay in place`, key: 'Shift+R',
    enabled: (state) => mainClip(state)?.placement.rootView !== undefined, run: () => focusSoon('select.rootView') },

  { id: 'export', label: t`Export as…`, key: 'Shift+K', place: 'more', enabled: hasFile,
    run: ({ post }) => post({ type: 'action', action: 'export' }) },
  { id: 'lock', label: t`Lock to this file`, icon: ({ locked }) => (locked ? 'lock' : 'unlock'), key: 'K',
    place: 'window', enabled: ({ locked }) => locked !== undefined, pressed: ({ locked }) => locked === true,
    run: ({ post }) => post({ type: 'action', action: 'toggleLock' }) },
  { id: 'keys', label: t`Keyboard shortcuts`, icon: 'keyboard', key: '?', place: 'window', ...toggles('keysOpen') },
  { id: 'sidePane', label: t`Side pane`, key: 'B', place: 'window', pressed: isSideOpen,
    icon: (state) => (isSideOpen(state) ? 'layout-sidebar-right' : 'layout-sidebar-right-off'),
    run: ({ store }) => store.set({ sideOpen: !isSideOpen(store.state) }) },
  { id: 'filter', label: t`Filter by name`, key: '/',
    run: ({ store }) => {
      store.set({ sideOpen: true, sideTab: 'items' });
      focusSoon('input.filter');
    } },
  ...SIDE_TABS.map((tab): ViewerCommand => ({
    id: `show.${tab.id}`,
    label: (state) => t`Show ${tab.label(mainClip(state))}`,
    key: tab.key,
    enabled: (state) => offeredTabs([tab], mainClip(state)).length > 0,
    run: ({ store }) => store.set({ sideOpen: true, sideTab: tab.id }),
  })),
  ...BOTTOM_TABS.map((tab): ViewerCommand => ({
    id: `show.${tab.id}`,
    label: (state) => tab.label(mainClip(state)),
    key: tab.key,
    place: 'show',
    enabled: (state) => offeredTabs([tab], mainClip(state)).length > 0,
    pressed: ({ bottomTab }) => bottomTab === tab.id,
    run: ({ store }) => store.set({ bottomTab: store.state.bottomTab === tab.id ? undefined : tab.id }),
  })),
  ...FEATURES.flatMap(({ commands = [] }) => commands),
];

export const COMMANDS: readonly ViewerCommand[] = TABLE.map(unlessSteering);

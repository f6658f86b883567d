import { t } from '@vscode/l10n';
import { Vector3 } from 'three';
import { eventsOf, isFile } from '../figure/clipFacts';
import { activeCamera } from '../scene/sceneView';
import { post } from '../state/host';
import { playback } from '../state/playback';
import { isSideOpen, mainClip, mainFigure, SPEEDS, state } from '../state/viewerState';
import { focusSoon } from '../ui/controls';
import { hasFrames, hasMotion, hasScene, toggles, type ViewerCommand } from './command';
import { isListedTab, isOffered, type PaneTab, showSideTab } from './panes';

const ORBIT_RADIANS = Math.PI / 18;
const ZOOM_FACTOR = 0.85;

const hasEvents = (): boolean => eventsOf(mainClip()).length > 0;

function changeSpeed(steps: number): void {
  const { speed } = state;
  state.set({ speed: SPEEDS[SPEEDS.findIndex((other) => other === speed) + steps] ?? speed });
}

function goToEvent(direction: 1 | -1): void {
  const beyond = eventsOf(mainClip())
    .map(({ frameIndex }) => Math.round(frameIndex))
    .filter((frameIndex) => (frameIndex - state.frameIndex) * direction > 0);
  const nearest = beyond.at(direction > 0 ? 0 : -1);
  if (nearest !== undefined) playback.seek(nearest);
}

function centreSelection(): void {
  const figure = mainFigure();
  if (figure && state.selected !== undefined && (figure.pose || figure.drawn[state.selected]))
    activeCamera()?.centreOn(figure.scenePositionOf(state.selected, new Vector3()));
}

const hasFile = (): boolean => isFile(mainClip());

// prettier-ignore
export const SHELL_COMMANDS: readonly ViewerCommand[] = [
  { id: 'firstFrame', label: t`First frame`, icon: 'debug-reverse-continue', key: 'Home', place: 'transport',
    enabled: hasFrames, run: () => playback.seek(0) },
  { id: 'previousFrame', label: t`Previous frame`, icon: 'chevron-left', key: 'Left', place: 'transport',
    enabled: hasFrames, run: () => playback.step(-1) },
  { id: 'play', label: () => (state.playing ? t`Pause` : t`Play`), key: 'Space', place: 'transport',
    icon: () => (state.playing ? 'debug-pause' : 'play'),
    enabled: hasMotion, run: () => playback.toggle() },
  { id: 'nextFrame', label: t`Next frame`, icon: 'chevron-right', key: 'Right', place: 'transport',
    enabled: hasFrames, run: () => playback.step(1) },
  { id: 'lastFrame', label: t`Last frame`, icon: 'debug-continue', key: 'End', place: 'transport',
    enabled: hasFrames, run: () => playback.seek(Infinity) },
  { id: 'loop', label: t`Loop`, icon: 'sync', key: 'O', place: 'transport', enabled: hasMotion, ...toggles(state, 'loop') },
  { id: 'back', label: t`Back ten frames`, key: 'Shift+Left', enabled: hasFrames,
    run: () => playback.step(-10) },
  { id: 'forward', label: t`Forward ten frames`, key: 'Shift+Right', enabled: hasFrames,
    run: () => playback.step(10) },
  { id: 'previousEvent', label: t`Previous event`, key: ',', enabled: hasEvents, run: () => goToEvent(-1) },
  { id: 'nextEvent', label: t`Next event`, key: '.', enabled: hasEvents, run: () => goToEvent(1) },
  { id: 'slower', label: t`Slower`, key: '[', enabled: hasMotion, run: () => changeSpeed(-1) },
  { id: 'faster', label: t`Faster`, key: ']', enabled: hasMotion, run: () => changeSpeed(1) },

  { id: 'resetView', label: t`Reset view`, whileSteering: true, icon: 'screen-full', key: 'R', place: 'view', enabled: hasScene,
    run: () => activeCamera()?.reset() },
  { id: 'follow', label: t`Follow the figure`, icon: 'target', key: 'F', place: 'view', enabled: hasScene,
    ...toggles(state, 'follow') },
  { id: 'labels', label: t`Labels`, whileSteering: true, icon: 'tag', key: 'L', place: 'view', enabled: hasScene,
    ...toggles(state, 'labels') },
  { id: 'orbitLeft', label: t`Orbit left`, key: 'A', enabled: hasScene, run: () => activeCamera()?.orbit(ORBIT_RADIANS, 0) },
  { id: 'orbitRight', label: t`Orbit right`, key: 'D', enabled: hasScene, run: () => activeCamera()?.orbit(-ORBIT_RADIANS, 0) },
  { id: 'orbitUp', label: t`Orbit up`, key: 'W', enabled: hasScene, run: () => activeCamera()?.orbit(0, ORBIT_RADIANS) },
  { id: 'orbitDown', label: t`Orbit down`, key: 'S', enabled: hasScene, run: () => activeCamera()?.orbit(0, -ORBIT_RADIANS) },
  { id: 'zoomIn', label: t`Zoom in`, whileSteering: true, key: 'E', enabled: hasScene,
    run: () => activeCamera()?.zoom(ZOOM_FACTOR) },
  { id: 'zoomOut', label: t`Zoom out`, whileSteering: true, key: 'Q', enabled: hasScene,
    run: () => activeCamera()?.zoom(1 / ZOOM_FACTOR) },
  { id: 'centreSelection', label: t`Centre on the selection`, key: '@',
    enabled: () => hasScene() && state.selected !== undefined, run: centreSelection },
  { id: 'dismiss', label: t`Clear the selection`, whileSteering: true, key: 'Escape',
    run: () => state.set(state.keysOpen ? { keysOpen: false } : { selected: undefined, alsoSelected: [], range: undefined }) },

  { id: 'setRate', label: t`Set the frame rate`, key: 'Shift+F', enabled: hasFrames,
    run: () => state.set({ editingRate: true }) },
  { id: 'setUnit', label: t`Set the length unit`, key: 'U', run: () => focusSoon('select.unit') },
  { id: 'setUp', label: t`Set the up axis`, key: 'Shift+U', run: () => focusSoon('select.up') },
  { id: 'setRootView', label: t`Travel or stay in place`, key: 'Shift+R',
    enabled: () => mainClip()?.placement.rootView !== undefined, run: () => focusSoon('select.rootView') },

  { id: 'export', label: t`Export as…`, key: 'Shift+K', place: 'more.save', enabled: hasFile,
    run: () => post({ type: 'action', action: 'export' }) },
  { id: 'lock', label: t`Lock to this file`, icon: () => (state.locked ? 'lock' : 'unlock'), key: 'K',
    place: 'window', enabled: () => state.locked !== undefined, pressed: () => state.locked === true,
    run: () => post({ type: 'action', action: 'toggleLock' }) },
  { id: 'keys', label: t`Keyboard shortcuts`, whileSteering: true, icon: 'keyboard', key: '?', place: 'window',
    ...toggles(state, 'keysOpen') },
  { id: 'sidePane', label: t`Side pane`, key: 'B', place: 'window', pressed: isSideOpen,
    icon: () => (isSideOpen() ? 'layout-sidebar-right' : 'layout-sidebar-right-off'),
    run: () => state.set({ sideOpen: !isSideOpen() }) },
];

export function sideTabCommand(tab: PaneTab): ViewerCommand {
  return {
    id: `show.${tab.id}`,
    label: () => t`Show ${tab.label(mainClip())}`,
    key: tab.key,
    enabled: () => isOffered(tab),
    run: () => showSideTab(tab),
  };
}

export function bottomTabCommand(tab: PaneTab): ViewerCommand {
  return {
    id: `show.${tab.id}`,
    label: () => tab.label(mainClip()),
    key: tab.key,
    place: 'panes',
    offered: () => isListedTab(tab),
    enabled: () => isOffered(tab),
    pressed: () => state.bottomTab === tab.id,
    run: () => state.set({ bottomTab: state.bottomTab === tab.id ? undefined : tab.id }),
  };
}

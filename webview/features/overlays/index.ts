import { t } from '@vscode/l10n';
import { Group } from 'three';
import { hasSeenMarkers } from '../../figure/clipFacts';
import type { Layer } from '../../scene/layer';
import { activeCamera } from '../../scene/sceneView';
import { hasFrames, hasMotion, hasScene, toggles } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import type { Patch } from '../../state/defineState';
import { mainClip, state } from '../../state/viewerState';
import { ghostsLayer } from './ghostsLayer';
import { jointAxesLayer } from './jointAxesLayer';
import { rootPathLayer } from './rootPathLayer';
import { fetchNearbyFrames, overlaysState } from './state';
import { trailsLayer } from './trailsLayer';

/** A layer that costs nothing until its switch is first turned on. */
function whenShown(key: keyof Patch<typeof overlaysState>, create: () => Layer): Layer {
  const object = new Group();
  let layer: Layer | undefined;
  return {
    object,
    update(frame, figure) {
      const shown = overlaysState[key] && !figure.isConcealed;
      if (shown && !layer) {
        layer = create();
        if (layer.object) object.add(layer.object);
      }
      if (layer?.object) layer.object.visible = shown;
      if (shown) layer?.update?.(frame, figure);
    },
    dispose: () => layer?.dispose?.(),
  };
}

const QUARTER_TURN = Math.PI / 2;

const moves = (): boolean => hasScene() && hasMotion();
const hasJoints = (): boolean => hasScene() && mainClip()?.figure.kind === 'skeleton';
const hasMovingItems = (): boolean => {
  const clip = mainClip();
  return clip !== undefined && moves() && (clip.figure.kind === 'skeleton' || hasSeenMarkers(clip));
};

/** Trails, ghosts, joint axes, the rest pose and the fixed views. */
export const OVERLAYS: Feature = {
  // prettier-ignore
  commands: [
    { id: 'trails', label: t`Trails`, key: 'T', place: 'show', enabled: hasMovingItems, ...toggles(overlaysState, 'showTrails') },
    { id: 'rootPath', label: t`Path on the floor`, key: 'Shift+T', place: 'show', enabled: moves, ...toggles(overlaysState, 'showRootPath') },
    { id: 'ghosts', label: t`Ghosts (grey before, green after)`, key: 'N', place: 'show', enabled: hasMovingItems,
      ...toggles(overlaysState, 'showGhosts') },
    { id: 'jointAxes', label: t`Joint axes`, key: 'Shift+N', place: 'show', enabled: hasJoints, whileSteering: true,
      ...toggles(overlaysState, 'showJointAxes') },
    { id: 'restPose', label: t`Rest pose`, key: 'Y', place: 'show', enabled: () => hasJoints() && hasFrames(),
      pressed: () => state.rest, run: () => state.set({ rest: !state.rest, playing: false }) },
    { id: 'frontView', label: t`Front view`, key: '7', place: 'show', enabled: hasScene, whileSteering: true,
      run: () => activeCamera()?.lookFrom(0, 0) },
    { id: 'sideView', label: t`Side view`, key: '8', place: 'show', enabled: hasScene, whileSteering: true,
      run: () => activeCamera()?.lookFrom(-QUARTER_TURN, 0) },
    { id: 'topView', label: t`Top view`, key: '9', place: 'show', enabled: hasScene, whileSteering: true,
      run: () => activeCamera()?.lookFrom(Math.PI, QUARTER_TURN) },
    { id: 'orthographic', label: t`Orthographic`, key: 'Shift+O', place: 'show', enabled: hasScene, whileSteering: true,
      ...toggles(state, 'orthographic') },
  ],
  figureLayers: [
    (figure) => whenShown('showTrails', () => trailsLayer(figure)),
    (figure) => whenShown('showRootPath', () => rootPathLayer(figure)),
    (figure) => whenShown('showGhosts', () => ghostsLayer(figure)),
    (figure) => whenShown('showJointAxes', () => jointAxesLayer(figure)),
  ],
  start: fetchNearbyFrames,
};

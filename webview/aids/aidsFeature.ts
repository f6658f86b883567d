import { t } from '@vscode/l10n';
import type { Feature } from '../feature';
import { hasSeenMarkers } from '../lab/trialCounts';
import { mainClip } from '../state/viewerState';
import { hasFrames, hasMotion, hasScene, toggles, type FromState } from '../viewerCommand';
import { ghostsLayer } from './ghostsLayer';
import { jointAxesLayer } from './jointAxesLayer';
import { fetchNearbyFrames } from './nearbyFrames';
import { rootPathLayer } from './rootPathLayer';
import { trailsLayer } from './trailsLayer';
import { whenShown } from './whenShown';

const QUARTER_TURN = Math.PI / 2;

const moves: FromState<boolean> = (state) => hasScene(state) && hasMotion(state);
const hasJoints: FromState<boolean> = (state) =>
  hasScene(state) && mainClip(state)?.figure.kind === 'skeleton';
const hasMovingItems: FromState<boolean> = (state) => {
  const clip = mainClip(state);
  return clip !== undefined && moves(state) && (clip.figure.kind === 'skeleton' || hasSeenMarkers(clip));
};

/** Trails, ghosts, joint axes, the rest pose and the draughtsman's views. */
export const AIDS: Feature = {
  // prettier-ignore
  commands: [
    { id: 'trails', label: t`Trails`, key: 'T', place: 'show', enabled: hasMovingItems, ...toggles('showTrails') },
    { id: 'rootPath', label: t`Path on the floor`, key: 'Shift+T', place: 'show', enabled: moves, ...toggles('showRootPath') },
    { id: 'ghosts', label: t`Ghosts (grey before, green after)`, key: 'N', place: 'show', enabled: hasMovingItems,
      ...toggles('showGhosts') },
    { id: 'jointAxes', label: t`Joint axes`, key: 'Shift+N', place: 'show', enabled: hasJoints, ...toggles('showJointAxes') },
    { id: 'restPose', label: t`Rest pose`, key: 'Y', place: 'show', enabled: (state) => hasJoints(state) && hasFrames(state),
      pressed: ({ rest }) => rest, run: ({ store }) => store.set({ rest: !store.state.rest, playing: false }) },
    { id: 'frontView', label: t`Front view`, key: '7', place: 'show', enabled: hasScene,
      run: ({ camera }) => camera?.lookFrom(0, 0) },
    { id: 'sideView', label: t`Side view`, key: '8', place: 'show', enabled: hasScene,
      run: ({ camera }) => camera?.lookFrom(-QUARTER_TURN, 0) },
    { id: 'topView', label: t`Top view`, key: '9', place: 'show', enabled: hasScene,
      run: ({ camera }) => camera?.lookFrom(Math.PI, QUARTER_TURN) },
    { id: 'orthographic', label: t`Orthographic`, key: 'Shift+O', place: 'show', enabled: hasScene, ...toggles('orthographic') },
  ],
  commandState: ['showTrails', 'showRootPath', 'showGhosts', 'showJointAxes', 'orthographic', 'rest'],
  figureLayers: [
    (figure) => whenShown('showTrails', () => trailsLayer(figure)),
    (figure, viewer) => whenShown('showRootPath', () => rootPathLayer(figure, viewer)),
    (figure) => whenShown('showGhosts', () => ghostsLayer(figure)),
    (figure) => whenShown('showJointAxes', () => jointAxesLayer(figure)),
  ],
  start: fetchNearbyFrames,
};

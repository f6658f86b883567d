import { computed } from '@preact/signals-core';
import { t } from '@vscode/l10n';
import { MeshBasicMaterial, Quaternion, Vector3 } from 'three';
import { type ViewDirection, VIEWS } from '../../../src/core/render/scene/framing';
import { hasSeenMarkers } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import { derivedLayer } from '../../scene/derivedLayer';
import type { Layer } from '../../scene/layer';
import { AXIS_ROLES } from '../../scene/palette';
import { activeCamera } from '../../scene/sceneView';
import { LINE, Solids, solidsLayer } from '../../scene/solids';
import { hasFrames, hasMotion, hasScene, toggles } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import type { Patch } from '../../state/defineState';
import { mainClip, state } from '../../state/viewerState';
import { ghostsLayer } from './ghostsLayer';
import { selectionIn } from './poseProbe';
import { rootPathLayer } from './rootPathLayer';
import { fetchNearbyFrames, overlaysState } from './state';
import { trailsLayer } from './trailsLayer';

/** As shares of the figure's size: for a selected joint, and for each of all joints. */
const LONG = 0.11;
const SHORT = 0.045;
const RADIUS_PIXELS = 1.1;
/** One axis usually runs inside the bone, so they are drawn through the figure. */
const ON_TOP = new MeshBasicMaterial({ depthTest: false, transparent: true });

/** The local axes of the selected joints, or of every joint. */
function jointAxesLayer(figure: Figure): Layer {
  const { pose, nodes, drawn, sizeMetres } = figure;
  if (!pose) return {};
  const lines = new Solids(LINE, ON_TOP, pose.rotations.length * 3);
  const selection = computed(() => selectionIn(figure));
  const every = [...pose.rotations.keys()].filter((joint) => drawn[joint]);
  lines.mesh.renderOrder = 2;

  return solidsLayer([lines], {
    update(frame) {
      const joints = selection.value ?? every;
      const length = (joints === every ? SHORT : LONG) * sizeMetres;
      const radius = RADIUS_PIXELS * frame.metresPerPixel;
      for (const joint of joints) {
        const turn = new Quaternion().fromArray(pose.rotations[joint]).premultiply(figure.space.rotation);
        for (const [component, role] of AXIS_ROLES.entries()) {
          const axis = new Vector3().setComponent(component, 1).applyQuaternion(turn);
          lines.along(nodes[joint], axis, radius, length, frame.palette.colors[role]);
        }
      }
    },
  });
}

/** A figure's layer that exists while its switch is on. */
function whenShown(key: keyof Patch<typeof overlaysState>, create: (figure: Figure) => Layer): typeof create {
  return (figure) => derivedLayer(() => overlaysState[key] && !figure.isConcealed && figure, create);
}

const lookFrom = ({ azimuth, elevation }: ViewDirection): void =>
  activeCamera()?.lookFrom(azimuth, elevation);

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
    { id: 'trails', label: t`Trails`, key: 'T', place: 'show.motion', enabled: hasMovingItems, ...toggles(overlaysState, 'showTrails') },
    { id: 'rootPath', label: t`Path on the floor`, key: 'Shift+T', place: 'show.motion', enabled: moves, ...toggles(overlaysState, 'showRootPath') },
    { id: 'ghosts', label: t`Ghosts (grey before, green after)`, key: 'N', place: 'show.motion', enabled: hasMovingItems,
      ...toggles(overlaysState, 'showGhosts') },
    { id: 'jointAxes', label: t`Joint axes`, key: 'Shift+N', place: 'show.figure', enabled: hasJoints, whileSteering: true,
      ...toggles(overlaysState, 'showJointAxes') },
    { id: 'restPose', label: t`Rest pose`, key: 'Y', place: 'show.figure', enabled: () => hasJoints() && hasFrames(),
      pressed: () => state.rest, run: () => state.set({ rest: !state.rest, playing: false }) },
    { id: 'frontView', label: t`Front view`, key: '7', place: 'show.camera', enabled: hasScene, whileSteering: true,
      run: () => lookFrom(VIEWS.front) },
    { id: 'sideView', label: t`Side view`, key: '8', place: 'show.camera', enabled: hasScene, whileSteering: true,
      run: () => lookFrom(VIEWS.side) },
    { id: 'topView', label: t`Top view`, key: '9', place: 'show.camera', enabled: hasScene, whileSteering: true,
      run: () => lookFrom(VIEWS.top) },
    { id: 'orthographic', label: t`Orthographic`, key: 'Shift+O', place: 'show.camera', enabled: hasScene, whileSteering: true,
      ...toggles(state, 'orthographic') },
  ],
  figureLayers: [
    whenShown('showTrails', trailsLayer),
    whenShown('showRootPath', rootPathLayer),
    whenShown('showGhosts', ghostsLayer),
    whenShown('showJointAxes', jointAxesLayer),
  ],
  start: fetchNearbyFrames,
};

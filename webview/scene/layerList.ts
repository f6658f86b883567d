import type { Figure } from '../figure/figure';
import { FEATURES } from '../features';
import type { Viewer } from '../viewer';
import type { Layer } from './layer';
import { axisGizmoLayer } from './layers/axisGizmo';
import { groundLayer } from './layers/ground';
import { heldJointsLayer } from './layers/heldJoints';
import { labelsLayer } from './layers/labels';
import { lightsLayer } from './layers/lights';
import { markersLayer } from './layers/markers';
import { skeletonLayer } from './layers/skeleton';

/** Made once, and given the main figure. */
export const SCENE_LAYERS: readonly ((viewer: Viewer) => Layer)[] = [
  lightsLayer,
  groundLayer,
  ...FEATURES.flatMap(({ sceneLayers = [] }) => sceneLayers),
  labelsLayer,
  axisGizmoLayer,
];

/** Made for each revision of each figure once it has a pose. One that does not apply returns nothing. */
export const FIGURE_LAYERS: readonly ((figure: Figure, viewer: Viewer) => Layer | undefined)[] = [
  skeletonLayer,
  heldJointsLayer,
  markersLayer,
  ...FEATURES.flatMap(({ figureLayers = [] }) => figureLayers),
];

// A take without bones whose nodes move each by itself, as in a capture system's export of its markers.
import { markerNamed, type MarkerTrial, POINTS_ALONE } from '../../model/markerTrial';
import { readPositions } from '../../model/positions';
import type { Scene } from '../scene/scene';
import { sceneClip } from '../scene/sceneClip';
import type { Model } from './models';

/** Whether the joints are points: none carries a mesh, and none turns below another that turns. */
export function arePoints(models: readonly Model[], { nodes }: Scene): boolean {
  const isMoved: boolean[] = [];
  const isTurned: boolean[] = [];
  return models.every(({ parent, geometry, isBone }, index) => {
    const { isJoint, tracks } = nodes[index];
    const turns = isJoint && tracks?.rotation !== undefined;
    isMoved[index] = isJoint || isMoved[parent];
    isTurned[index] = turns || isTurned[parent];
    return !isBone && !(geometry && isMoved[index]) && !(turns && isTurned[parent]);
  });
}

export function pointTrial(scene: Scene): MarkerTrial {
  const clip = sceneClip(scene, []);
  const { skeleton, values, meshCount, skin, ...base } = clip;
  return {
    ...base,
    ...POINTS_ALONE,
    kind: 'markers',
    points: skeleton.joints.map(({ name }) => markerNamed(name, scene.unit?.value.name)),
    readPositions: (firstIndex, frameCount) => readPositions(clip, firstIndex, frameCount),
  };
}

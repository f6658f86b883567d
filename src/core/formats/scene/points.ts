import { markerNamed, type MarkerTrial, POINTS_ALONE } from '../../model/markerTrial';
import { readPositions } from '../../model/positions';
import type { Scene } from './scene';
import { sceneClip } from './sceneClip';

/** A scene whose joints are markers, as points. A marker is in a gap while its scale is zero. */
export function pointTrial(scene: Scene): MarkerTrial {
  const markers = scene.nodes.filter(({ isJoint }) => isJoint);
  // Named by index, so that each joint leads back to its node even where the file's names repeat.
  const numbered = scene.nodes.map((node, index) => ({ ...node, name: String(index) }));
  const clip = sceneClip({ ...scene, nodes: numbered, skin: undefined }, []);
  const { skeleton, values, meshCount, skin, ...base } = clip;
  const jointOf = new Map(skeleton.joints.map(({ name }, joint) => [scene.nodes[Number(name)], joint]));
  const joints = markers.map((node) => jointOf.get(node) ?? 0);
  return {
    ...base,
    ...POINTS_ALONE,
    kind: 'markers',
    points: markers.map(({ name }) => markerNamed(name, scene.unit?.value.name)),
    readPositions(firstIndex, frameCount) {
      const all = readPositions(clip, firstIndex, frameCount);
      const positions = new Float32Array(frameCount * markers.length * 3);
      for (let frame = 0, to = 0; frame < frameCount; frame++) {
        markers.forEach(({ stored, tracks }, point) => {
          const isSeen = (tracks?.scale?.[3 * (firstIndex + frame)] ?? stored.scale[0]) !== 0;
          const from = 3 * (frame * skeleton.joints.length + joints[point]);
          for (let axis = 0; axis < 3; axis++) positions[to++] = isSeen ? all[from + axis] : NaN;
        });
      }
      return positions;
    },
  };
}

// A take without bones whose nodes move each by itself, as in a capture system's export of its markers.
import { t } from '@vscode/l10n';
import { markerNamed, type MarkerTrial, POINTS_ALONE } from '../../model/markerTrial';
import { readPositions } from '../../model/positions';
import type { Problem } from '../../model/problem';
import { sceneProblem, someNames } from '../scene/problems';
import type { Scene } from '../scene/scene';
import { sceneClip } from '../scene/sceneClip';
import { withZerosAsGaps } from '../zeroGaps';
import { sourcesOf } from './document';
import { type Sampler, valueAt } from './layers';
import type { Model } from './models';

/** With fewer nulls than this, one at the origin is more likely keyed there by hand than lost by the cameras. */
const MIN_CAPTURED_POINTS = 10;

function isMarker({ object }: Model): boolean {
  return object.type === 'OpticalMarker' || object.type === 'Marker';
}

/** Whether the joints are points: none carries a mesh, and none turns below another that turns. */
export function arePoints(models: readonly Model[], { nodes }: Scene): boolean {
  const isMoved = new Set<number>();
  const isTurned = new Set<number>();
  return models.every(({ parent, geometry, isBone }, index) => {
    const { isJoint, tracks } = nodes[index];
    const turns = isJoint && tracks?.rotation !== undefined;
    if (isJoint || isMoved.has(parent)) isMoved.add(index);
    if (turns || isTurned.has(parent)) isTurned.add(index);
    return !isBone && !(geometry && isMoved.has(index)) && !(turns && isTurned.has(parent));
  });
}

/** 1 at each frame in which a marker is stated to be occluded, or lacks the key that it has on most others. */
function gapsOf(model: Model, sampler: Sampler): Uint8Array {
  const { count, startTick, ticksPerFrame } = sampler.frames;
  const gaps = new Uint8Array(count);
  const times = isMarker(model) ? (sampler.keyTimes(model.object) ?? []) : [];
  let neighbours = 0;
  for (let key = 1; key < times.length; key++)
    if (times[key] - times[key - 1] < 1.5 * ticksPerFrame) neighbours++;
  if (neighbours > times.length / 2) {
    gaps.fill(1);
    for (const time of times) gaps[Math.round((time - startTick) / ticksPerFrame)] = 0;
  }
  for (const object of [model.object, ...sourcesOf(model.object, 'NodeAttribute').slice(0, 1)]) {
    const [occlusion] = sampler.sample(object, 'Occlusion', [0, 0, 0]);
    for (let frame = 0; frame < count; frame++) if (valueAt(occlusion, frame) > 0.5) gaps[frame] = 1;
  }
  return gaps;
}

export function pointTrial(
  models: readonly Model[],
  scene: Scene,
  sampler: Sampler,
  problems: Problem[],
): MarkerTrial {
  // The nodes that group the markers become joints too, so each is named by its index to tell them apart.
  const clip = sceneClip(
    { ...scene, nodes: scene.nodes.map((node, index) => ({ ...node, name: `${index}` })) },
    [],
  );
  const { skeleton, values, meshCount, skin, ...base } = clip;
  const jointCount = skeleton.joints.length;
  const points = skeleton.joints.flatMap(({ name }, joint) => {
    const index = Number(name);
    return scene.nodes[index].isJoint
      ? [{ joint, model: models[index], gaps: gapsOf(models[index], sampler) }]
      : [];
  });
  const trial: MarkerTrial = {
    ...base,
    ...POINTS_ALONE,
    kind: 'markers',
    points: points.map(({ model }) => markerNamed(model.object.name, scene.unit?.value.name)),
    readPositions(firstIndex, frameCount) {
      const solved = readPositions(clip, firstIndex, frameCount);
      const positions = new Float32Array(frameCount * points.length * 3);
      for (let frame = 0, at = 0; frame < frameCount; frame++) {
        for (const { joint, gaps } of points) {
          for (let axis = 0; axis < 3; axis++)
            positions[at++] = gaps[firstIndex + frame]
              ? NaN
              : solved[3 * (frame * jointCount + joint) + axis];
        }
      }
      return positions;
    },
  };
  if (points.length < MIN_CAPTURED_POINTS && !points.some(({ model }) => isMarker(model))) return trial;
  const gapped = withZerosAsGaps(trial);
  if (gapped.message) problems.push(sceneProblem('scene-markers', gapped.message));
  return gapped.trial;
}

/** For a take that has a skeleton. */
export function leftOutMarkerProblems(models: readonly Model[], sampler: Sampler): Problem[] {
  const markers = models.filter(
    (model) => isMarker(model) && !model.isBone && sampler.isDriven(model.object),
  );
  if (markers.length === 0) return [];
  const names = someNames(markers.map(({ object }) => object.name));
  return [sceneProblem('scene-markers', t`The skeleton is read without the markers beside it: ${names}.`)];
}

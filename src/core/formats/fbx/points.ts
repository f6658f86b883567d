// A take without bones whose nodes move each by itself, as in a capture system's export of its markers.
import { t } from '@vscode/l10n';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Problem } from '../../model/problem';
import { pointTrial } from '../scene/points';
import { sceneProblem } from '../scene/problems';
import type { Scene } from '../scene/scene';
import { quotedNames } from '../text/phrases';
import { withZerosAsGaps } from '../zeroGaps';
import { sourcesOf } from './document';
import { type Sampler, valueAt } from './layers';
import type { Model } from './models';

/** Fewer nulls than this were more likely keyed by hand. */
const MIN_CAPTURED_POINTS = 10;

function isMarker({ object }: Model): boolean {
  return object.type === 'OpticalMarker' || object.type === 'Marker';
}

function isCapture(markers: readonly Model[]): boolean {
  return markers.length >= MIN_CAPTURED_POINTS || markers.some(isMarker);
}

/**
 * Whether the joints are points: none carries a mesh, and none turns below another that turns. Points have no meshes,
 * so a few nulls or cameras that move among meshes stay joints.
 */
export function arePoints(models: readonly Model[], { nodes, meshCount }: Scene): boolean {
  if (meshCount > 0 && !isCapture(models.filter((_, index) => nodes[index].isJoint))) return false;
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

/** The joints as points, without the samples that the cameras lost. */
export function markerTrial(
  models: readonly Model[],
  scene: Scene,
  sampler: Sampler,
  problems: Problem[],
): MarkerTrial {
  const markers = models.filter((_, index) => scene.nodes[index].isJoint);
  const gaps = markers.map((model) => gapsOf(model, sampler));
  const whole = pointTrial(scene);
  const trial: MarkerTrial = {
    ...whole,
    readPositions(firstIndex, frameCount) {
      const positions = whole.readPositions(firstIndex, frameCount);
      for (let frame = 0, at = 0; frame < frameCount; frame++) {
        for (let point = 0; point < gaps.length; point++, at += 3)
          if (gaps[point][firstIndex + frame]) positions.fill(NaN, at, at + 3);
      }
      return positions;
    },
  };
  // A null that was keyed by hand may well pass through the origin.
  if (!isCapture(markers)) return trial;
  const gapped = withZerosAsGaps(trial);
  if (gapped.message) problems.push(sceneProblem('scene-markers', gapped.message));
  return gapped.trial;
}

/** For a take that has a skeleton. */
export function leftOutMarkerProblems(models: readonly Model[], sampler: Sampler): Problem[] {
  const markers = models.filter(
    (model) => isMarker(model) && !model.isBone && sampler.isAnimated(model.object),
  );
  if (markers.length === 0) return [];
  const names = quotedNames(markers.map(({ object }) => object.name));
  return [sceneProblem('scene-markers', t`The skeleton is read without the markers beside it: ${names}.`)];
}

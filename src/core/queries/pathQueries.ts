import { subjectsOf } from '../analysis/links/subjects';
import { bodyPartOf } from '../analysis/placement/bodyParts';
import { viewRoot } from '../analysis/placement/rootView';
import { measuredPoints, segmentOrigins } from '../analysis/placement/sampling';
import type { SkeletonClip } from '../model/clip';
import { spreadIndices } from '../model/frames';
import { createPose, solvePose } from '../model/kinematics';
import type { MarkerTrial } from '../model/markerTrial';
import type { Placement } from '../model/placement';
import type { QueryContext } from './queryContext';

const MAX_SAMPLES = 2000;
const MAX_BODIES = 8;
/** A pelvis marker counts if it is seen at least this share as often as the best one. */
const STEADY_SHARE = 0.8;

function skeletonPaths(clip: SkeletonClip, placement: Placement, frames: readonly number[]): Float32Array[] {
  const { skeleton, values } =
    placement.rootView?.value === 'inPlace' ? viewRoot(clip, 'inPlace').viewed : clip;
  const reference = new Set(placement.referenceJoints);
  const roots = skeleton.joints
    .flatMap(({ parent }, index) =>
      !reference.has(index) && (parent < 0 || reference.has(parent)) ? [index] : [],
    )
    .slice(0, MAX_BODIES);
  const paths = roots.map(() => new Float32Array(frames.length * 3));
  const pose = createPose(skeleton);
  for (const [sample, frameIndex] of frames.entries()) {
    solvePose(skeleton, values, frameIndex * skeleton.columnCount, pose);
    roots.forEach((joint, body) => paths[body].set(pose.origins[joint], sample * 3));
  }
  return paths;
}

/** Some writers put a point that they lack at the origin. */
function isSeen(row: Float32Array, point: number): boolean {
  return Math.abs(row[point * 3]) + Math.abs(row[point * 3 + 1]) + Math.abs(row[point * 3 + 2]) > 0;
}

/** The mean of some points in each row; NaN where fewer than `least` are seen. */
function meanPath(rows: readonly Float32Array[], points: readonly number[], least: number): Float32Array {
  const path = new Float32Array(rows.length * 3).fill(NaN);
  rows.forEach((row, sample) => {
    const seen = points.filter((point) => isSeen(row, point));
    for (let axis = 0; seen.length >= least && axis < 3; axis++) {
      path[sample * 3 + axis] = seen.reduce((sum, point) => sum + row[point * 3 + axis], 0) / seen.length;
    }
  });
  return path;
}

function markerPaths(trial: MarkerTrial, frames: readonly number[]): Float32Array[] {
  for (const source of [measuredPoints(trial), segmentOrigins(trial)]) {
    const { points } = source;
    const rows = frames.map((frameIndex) => source.readPositions(frameIndex, 1));
    const counts = points.map((_, point) => rows.filter((row) => isSeen(row, point)).length);
    const bodies = new Map<number, number[]>();
    subjectsOf({ points, subjects: trial.subjects }).ofPoint.forEach((subject, point) => {
      if (points[point].kind !== 'marker' || counts[point] === 0) return;
      if (!bodies.get(subject)?.push(point)) bodies.set(subject, [point]);
    });
    if (bodies.size === 0) continue;
    return [...bodies.values()].slice(0, MAX_BODIES).map((body) => {
      const pelvis = body.filter((point) => bodyPartOf(points[point].name) === 'pelvis');
      const best = pelvis.reduce((most, point) => Math.max(most, counts[point]), 0);
      const steady = pelvis.filter((point) => counts[point] >= STEADY_SHARE * best);
      // The mean of a few markers jumps when one drops out, so the path breaks there.
      return steady.length > 0
        ? meanPath(rows, steady, steady.length)
        : meanPath(rows, body, body.length / 2);
    });
  }
  return [];
}

export const PATH_QUERIES = {
  /** Per body: x, y, z in file space at frames spread from the first to the last, NaN where it is not seen. */
  rootPaths({ clip, placement }: QueryContext): Float32Array[] {
    const frames = spreadIndices(clip.frameCount, MAX_SAMPLES);
    return clip.kind === 'skeleton' ? skeletonPaths(clip, placement, frames) : markerPaths(clip, frames);
  },
};

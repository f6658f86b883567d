import { vec3 } from 'gl-matrix';
import { median, quantile } from '../../model/arithmetic';
import { spreadIndices } from '../../model/frames';
import { createPose, solvePose, tipPosition } from '../../model/kinematics';
import { markerNamed, type MarkerTrial, type PointSource } from '../../model/markerTrial';
import { AXES, type Skeleton, type Vec3 } from '../../model/skeleton';
import { derivedPoints } from '../links/derivedPoints';
import { POSE_ORIGIN, POSE_VALUES, segmentPoses } from '../segmentPoses';
import { type Cloud, pointsOf } from './cloud';

/** Where the first samples hold no marker, this many are tried before the trial is called empty. */
const SEARCHED_FRAMES = 4096;
/** The share of the usual number of markers that counts as most of the figure. */
const MIN_FIGURE_SHARE = 0.8;
/** A point this many times further from the middle than most is a stray reflection or a lab marker. */
const STRAY_RATIO = 4;
/** Fewer measured markers than this need the derived points to show a body. */
const MIN_MEASURED = 10;

function finitePoint(values: ArrayLike<number>, start = 0): Vec3 | undefined {
  const point = [values[start], values[start + 1], values[start + 2]] as const;
  return Number.isFinite(point[0] + point[1] + point[2]) ? point : undefined;
}

export function sampleSkeleton(
  skeleton: Skeleton,
  values: ArrayLike<number>,
  frames: readonly number[],
): Cloud[] {
  const pose = createPose(skeleton);
  const tip = new Float64Array(3);
  return frames.map((frameIndex) => {
    solvePose(skeleton, values, frameIndex * skeleton.columnCount, pose);
    const cloud = pose.origins.map((origin) => finitePoint(origin));
    skeleton.joints.forEach(({ tips }, joint) => {
      for (let i = 0; i < tips.length; i++)
        cloud.push(finitePoint(tipPosition(skeleton, pose, joint, i, tip)));
    });
    return cloud;
  });
}

/** The trial without the points that software placed, which can lie far from the body, unless they are nearly all. */
export function measuredPoints(trial: MarkerTrial): PointSource {
  const derived = derivedPoints(trial.points);
  const points = trial.points.map((point, i) => (derived[i] ? { ...point, kind: 'scalar' as const } : point));
  const measured: PointSource = {
    points,
    frameCount: trial.frameCount,
    readPositions: (firstIndex, count) => trial.readPositions(firstIndex, count),
  };
  const showsBody = (index: number): boolean => pointsOf(markerCloud(measured, index)).length >= MIN_MEASURED;
  return derived.includes(true) && spreadIndices(trial.frameCount).some(showsBody) ? measured : trial;
}

/** A trial's segments as markers at their origins. */
export function segmentOrigins({ rotations, frameCount }: MarkerTrial): PointSource {
  const names = rotations?.names ?? [];
  return {
    frameCount,
    points: names.map((name) => markerNamed(name)),
    readPositions(firstIndex, count) {
      const poses = segmentPoses(rotations, firstIndex, count);
      return Float32Array.from(
        { length: (poses.length / POSE_VALUES) * 3 },
        (_, i) => poses[Math.floor(i / 3) * POSE_VALUES + POSE_ORIGIN + (i % 3)],
      );
    },
  };
}

function markerCloud(trial: PointSource, frameIndex: number): Cloud {
  const positions = trial.readPositions(frameIndex, 1);
  return trial.points.map(({ kind }, index) => {
    const point = kind === 'marker' ? finitePoint(positions, index * 3) : undefined;
    // Some writers put a point that they lack at the origin.
    return point?.some((value) => value !== 0) ? point : undefined;
  });
}

function withoutStrays(cloud: Cloud): Cloud {
  const points = pointsOf(cloud);
  const middle = AXES.map((axis) => median(points.map((point) => point[axis])));
  const distances = points.map((point) => vec3.distance(point, middle));
  const reach = STRAY_RATIO * quantile(distances, 0.8);
  return reach > 0
    ? cloud.map((point) => (point && vec3.distance(point, middle) <= reach ? point : undefined))
    : cloud;
}

/** Frames that hold most of the figure, beginning with the earliest that a bisection finds. */
export function sampleMarkers(trial: PointSource): { clouds: Cloud[]; openingFrameIndex: number } {
  const countAt = (frameIndex: number): number => pointsOf(markerCloud(trial, frameIndex)).length;
  let frames = spreadIndices(trial.frameCount);
  if (!frames.some(countAt)) {
    const seen = spreadIndices(trial.frameCount, SEARCHED_FRAMES).filter(countAt);
    frames = spreadIndices(seen.length).map((i) => seen[i]);
  }
  const clouds = frames.map((frameIndex) => markerCloud(trial, frameIndex));
  const counts = clouds.map((cloud) => pointsOf(cloud).length);
  const enough = Math.max(1, MIN_FIGURE_SHARE * quantile(counts.filter(Boolean), 0.75));
  const first = counts.findIndex((count) => count >= enough);
  if (first < 0) return { clouds: [], openingFrameIndex: 0 };

  let [sparse, full] = [frames[first - 1] ?? -1, frames[first]];
  while (full - sparse > 1) {
    const middle = (sparse + full) >> 1;
    if (countAt(middle) >= enough) full = middle;
    else sparse = middle;
  }
  const later = clouds.filter((_, i) => frames[i] > full && counts[i] >= enough);
  return { clouds: [markerCloud(trial, full), ...later].map(withoutStrays), openingFrameIndex: full };
}

import { vec3 } from 'gl-matrix';
import { findLinks } from '../analysis/links/findLinks';
import type { Cloud } from '../analysis/placement/cloud';
import { viewedClip } from '../analysis/placement/rootView';
import {
  measuredPoints,
  sampleMarkers,
  sampleSkeleton,
  segmentOrigins,
} from '../analysis/placement/sampling';
import type { Clip, SkeletonClip } from '../model/clip';
import { spreadIndices } from '../model/frames';
import type { MarkerTrial } from '../model/markerTrial';
import { matchSides } from '../model/sides';
import { restValues } from '../model/skeleton';
import type { Side, Placement } from '../model/placement';
import { directionOf } from '../model/upAxis';

/** Poses fit a square with this side. */
export const POSE_BOX = 100;
const POSE_COUNT = 4;
/** More would not show in a thumbnail. */
const MAX_POINTS = 200;
/** Between front and side, both the stride and the two sides show. */
const VIEW_RADIANS = Math.PI / 4;

/** A few poses from across a clip, upright and on one scale, as plain JSON. */
export interface PoseStrip {
  /** Per pose: x, y of each point as whole numbers from 0 to `POSE_BOX`, y down; -1, -1 for a missing point. */
  readonly poses: readonly (readonly number[])[];
  /** Per point. A bone has the side of its second point. */
  readonly sides: readonly Side[];
  /** Pairs of point indices. Without any, the points are drawn as dots. */
  readonly bones: readonly (readonly [from: number, to: number])[];
}

type StripFigure = Pick<PoseStrip, 'sides' | 'bones'> & { readonly clouds: readonly Cloud[] };

function skeletonFigure(clip: SkeletonClip, placement: Placement): StripFigure {
  const { skeleton, values, frameCount } = viewedClip(clip, placement);
  const sides = [...placement.sides];
  const bones: [number, number][] = [];
  const references = new Set(placement.referenceJoints);
  skeleton.joints.forEach(({ parent, tips }, joint) => {
    // An ASF bone starts at its parent's tip, so the parent's own bone covers that stretch.
    if (parent >= 0 && (skeleton.namedPoint === 'origin' || skeleton.joints[parent].tips.length === 0))
      bones.push([parent, joint]);
    tips.forEach(() => bones.push([joint, sides.push(placement.sides[joint]) - 1]));
  });
  const clouds =
    frameCount > 0
      ? sampleSkeleton(skeleton, values, spreadIndices(frameCount, POSE_COUNT))
      : sampleSkeleton(skeleton, restValues(skeleton), [0]);
  const body = (cloud: Cloud): Cloud => cloud.map((point, i) => (references.has(i) ? undefined : point));
  return { sides, bones, clouds: clouds.map(body) };
}

function markerFigure(trial: MarkerTrial, { sides, unit }: Placement): StripFigure {
  const few = (clouds: Cloud[]): Cloud[] => spreadIndices(clouds.length, POSE_COUNT).map((i) => clouds[i]);
  const { clouds } = sampleMarkers(measuredPoints(trial));
  if (clouds.length > 0) {
    const { links } = findLinks(trial, sides, unit.value.metres);
    return { sides, bones: links.map(([from, to]) => [from, to]), clouds: few(clouds) };
  }
  return {
    sides: matchSides(trial.rotations?.names ?? []).map(({ side }) => side),
    bones: [],
    clouds: few(sampleMarkers(segmentOrigins(trial)).clouds),
  };
}

/** Undefined if there is no figure. Each pose stands at the bottom of its square, in the middle. */
export function poseStrip(clip: Clip, placement: Placement): PoseStrip | undefined {
  if (placement.noFigure) return undefined;
  const { clouds, sides, bones } =
    clip.kind === 'skeleton' ? skeletonFigure(clip, placement) : markerFigure(clip, placement);
  const stance =
    clip.frameCount === 0 && placement.rest ? placement.rest : { ...placement, up: placement.up.value };
  const up = directionOf(stance.up);
  const right = vec3.cross([0, 0, 0], up, stance.forward);
  vec3.scale(right, right, Math.cos(VIEW_RADIANS));
  vec3.scaleAndAdd(right, right, stance.forward, Math.sin(VIEW_RADIANS));

  const kept = [...sides.keys()].filter((i) => clouds.some((cloud) => cloud[i])).slice(0, MAX_POINTS);
  const views = clouds.map((cloud) => {
    const points = kept.map((i) => cloud[i] && [vec3.dot(cloud[i], right), vec3.dot(cloud[i], up)]);
    const [xs, ys] = [0, 1].map((axis) => points.flatMap((point) => (point ? [point[axis]] : [])));
    const [left, bottom] = [Math.min(...xs), Math.min(...ys)];
    const width = Math.max(...xs) - left;
    return { points, middle: left + width / 2, bottom, size: Math.max(width, Math.max(...ys) - bottom) };
  });
  const size = Math.max(...views.map((view) => view.size));
  if (!(size > 0 && size < Infinity)) return undefined;
  const inBox = (share: number): number => Math.max(0, Math.round(share * POSE_BOX));
  const places = new Map(kept.map((index, place) => [index, place]));
  return {
    poses: views.map(({ points, middle, bottom }) =>
      points.flatMap((point) =>
        point ? [inBox(0.5 + (point[0] - middle) / size), inBox(1 - (point[1] - bottom) / size)] : [-1, -1],
      ),
    ),
    sides: kept.map((index) => sides[index]),
    bones: bones.flatMap((ends) => {
      const [from, to] = ends.map((end) => places.get(end));
      return from === undefined || to === undefined ? [] : [[from, to] as const];
    }),
  };
}

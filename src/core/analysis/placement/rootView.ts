import { mat2, quat, type ReadonlyVec3, vec2, vec3 } from 'gl-matrix';
import { centreOf } from '../../model/arithmetic';
import type { SkeletonClip } from '../../model/clip';
import type { RootView } from '../../model/clipBase';
import { spreadIndices } from '../../model/frames';
import { type Quat, type Vec3, withStillRoots } from '../../model/skeleton';
import type { Placement } from '../../model/placement';
import { type BodyPart, bodyPartOf } from './bodyParts';
import { pointsOf, pointsOfPart } from './cloud';
import { sampleSkeleton } from './sampling';

const UP: Vec3 = [0, 1, 0];
const SAMPLED_FRAMES = 96;
const REFINEMENTS = 3;
/** Footprints that spread less than this share of the body's height say little about the floor. */
const MIN_SPREAD = 0.1;

/** The normal of the plane through some points, by least squares drawn towards level by `prior`. */
function planeNormal(points: readonly ReadonlyVec3[], prior: number): vec3 {
  const centre = centreOf(points);
  const spread: mat2 = [prior, 0, 0, prior];
  const slope: vec2 = [0, 0];
  for (const point of points) {
    const [x, y, z] = vec3.subtract([0, 0, 0], point, centre);
    mat2.multiplyScalarAndAdd(spread, spread, [x * x, x * z, x * z, z * z], 1 / points.length);
    vec2.scaleAndAdd(slope, slope, [x * y, z * y], 1 / points.length);
  }
  if (mat2.invert(spread, spread)) vec2.transformMat2(slope, slope, spread);
  return vec3.normalize([0, 0, 0], [-slope[0], 1, -slope[1]]);
}

/** The turn that stands the body up on average, refined until its lowest points lie on a level floor. */
function levellingTurn({ skeleton, values, frameCount }: SkeletonClip): Quat {
  const clouds = sampleSkeleton(skeleton, values, spreadIndices(frameCount, SAMPLED_FRAMES));
  const parts = skeleton.joints.map(({ name }) => bodyPartOf(name));
  const placeOf = (part: BodyPart): Vec3 =>
    centreOf(clouds.flatMap((cloud) => pointsOfPart(cloud, parts, part)));
  const stature = vec3.subtract([0, 0, 0], placeOf('head'), placeOf('ankle'));
  const height = vec3.length(stature);
  const turn: [number, number, number, number] = [0, 0, 0, 1];
  if (!(height > 0)) return turn;
  quat.rotationTo(turn, vec3.normalize(stature, stature), UP);
  for (let round = 0; round < REFINEMENTS; round++) {
    const footprints = clouds.flatMap((cloud) =>
      pointsOf(cloud)
        .map((point) => vec3.transformQuat([0, 0, 0], point, turn))
        .sort((a, b) => a[1] - b[1])
        .slice(0, 1),
    );
    const normal = planeNormal(footprints, (MIN_SPREAD * height) ** 2);
    quat.multiply(turn, quat.rotationTo([0, 0, 0, 1], normal, UP), turn);
  }
  return turn;
}

/** A clip whose root is stored as steps, as one of the views shows it. */
export function viewRoot(clip: SkeletonClip, view: RootView): { viewed: SkeletonClip; turn?: Quat } {
  const { skeleton } = clip;
  if (view === 'stored') return { viewed: clip };
  if (view === 'inPlace') return { viewed: { ...clip, skeleton: withStillRoots(skeleton) } };
  const turn = levellingTurn(clip);
  const joints = skeleton.joints.map((joint) =>
    joint.parent < 0 ? { ...joint, before: turn, translation: 'addAlongAxes' as const } : joint,
  );
  return { viewed: { ...clip, skeleton: { ...skeleton, joints } }, turn };
}

/** The clip as its placement views it. */
export function viewedClip(clip: SkeletonClip, { rootView }: Placement): SkeletonClip {
  return rootView ? viewRoot(clip, rootView.value).viewed : clip;
}

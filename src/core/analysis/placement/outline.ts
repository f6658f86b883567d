// A character as a few hundred points, by which it is framed and stood on the floor before its meshes are drawn.
import { vec3 } from 'gl-matrix';
import type { SkeletonClip } from '../../model/clip';
import type { UpAxis } from '../../model/clipBase';
import { spreadIndices } from '../../model/frames';
import { createPose, type Pose, solvePose } from '../../model/kinematics';
import type { Placement } from '../../model/placement';
import { AXES, restValues, type Vec3 } from '../../model/skeleton';
import { jointMatrix, type Skin } from '../../model/skin';
import { boxOf, type Cloud, sizeOf } from './cloud';
import { measureFigure } from './figure';
import { guessFloor } from './floor';

/** For each joint that moves vertices, the outermost of them in its frame. Joint -1 has the scenery's. */
export type Outline = readonly { readonly joint: number; readonly points: readonly Vec3[] }[];

/** How a character's meshes stand around its bones. */
export interface CharacterFit {
  /** Without scenery that would dwarf the figure. */
  readonly outline: Outline;
  /** The meshes' usual largest extent in one frame, in file units. Zero if they are all such scenery. */
  readonly size: number;
  readonly hasBones: boolean;
  /** False where the meshes are props or scenery, and the motion is seen in the bones. */
  readonly isBody: boolean;
}

/** To the faces and the corners of a cube. */
const DIRECTIONS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z): Vec3 => [x, y, z])))
  .filter((direction) => direction.filter(Boolean).length % 2 === 1);

const SAMPLED_FRAMES = 12;
/** How many times larger scenery may make the picture: around a skeleton, and around one moving thing. */
const SCENERY_FACTOR = { withBones: 2, without: 10 };
/** Meshes are a body if this share of the joints moves them, or that share lies within them. */
const MOVING_SHARE = 0.25;
const ENCLOSED_SHARE = 0.5;

export function outlineOf({ meshes }: Skin): Outline {
  const byJoint = new Map<number, { reaches: number[]; points: Vec3[] }>();
  for (const { positions, influences, joints, inverseBinds: m } of meshes) {
    const extremes = joints.map((joint) => {
      const known = byJoint.get(joint) ?? { reaches: DIRECTIONS.map(() => -Infinity), points: [] };
      byJoint.set(joint, known);
      return known;
    });
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const bone = influences ? influences.bones[vertex * influences.perVertex] : 0;
      const at = bone * 16;
      const u = positions[vertex * 3];
      const v = positions[vertex * 3 + 1];
      const w = positions[vertex * 3 + 2];
      const x = m[at] * u + m[at + 4] * v + m[at + 8] * w + m[at + 12];
      const y = m[at + 1] * u + m[at + 5] * v + m[at + 9] * w + m[at + 13];
      const z = m[at + 2] * u + m[at + 6] * v + m[at + 10] * w + m[at + 14];
      const { reaches, points } = extremes[bone];
      for (let i = 0; i < DIRECTIONS.length; i++) {
        const reach = x * DIRECTIONS[i][0] + y * DIRECTIONS[i][1] + z * DIRECTIONS[i][2];
        if (!(reach > reaches[i] && reach < Infinity)) continue;
        reaches[i] = reach;
        points[i] = [x, y, z];
      }
    }
  }
  return [...byJoint]
    .map(([joint, { points }]) => ({ joint, points: points.filter(Boolean) }))
    .filter(({ points }) => points.length > 0);
}

const matrix = new Float64Array(16);
const placed = new Float64Array(3);

/** Visits each point in a solved pose. The next visit overwrites it. */
export function visitOutline(outline: Outline, pose: Pose, visit: (point: Float64Array) => void): void {
  for (const { joint, points } of outline) {
    jointMatrix(pose, joint, matrix);
    for (const point of points) {
      placed.set(point);
      vec3.transformMat4(placed, placed, matrix);
      visit(placed);
    }
  }
}

function cloudOf(outline: Outline, pose: Pose): Vec3[] {
  const cloud: Vec3[] = [];
  visitOutline(outline, pose, ([x, y, z]) => Number.isFinite(x + y + z) && cloud.push([x, y, z]));
  return cloud;
}

function shareWithin(points: Cloud, around: Cloud): number {
  const { least, most } = boxOf(around);
  const within = points.filter((point) =>
    AXES.every((axis) => point && point[axis] >= least[axis] && point[axis] <= most[axis]),
  );
  return within.length / points.length;
}

/** Fits a skeleton's placement to its character, whose soles lie below its joints, and which needs no bones. */
export function placeCharacter(
  { skeleton, values, frameCount }: SkeletonClip,
  placement: Placement,
  whole: Outline,
): { readonly placement: Placement; readonly fit: CharacterFit } {
  const restPose = solvePose(skeleton, restValues(skeleton), 0, createPose(skeleton));
  const poses = spreadIndices(frameCount, SAMPLED_FRAMES).map((frameIndex) =>
    solvePose(skeleton, values, frameIndex * skeleton.columnCount, createPose(skeleton)),
  );
  if (poses.length === 0) poses.push(restPose);
  const hasBones = placement.noFigure === undefined;
  const bonesIn = (pose: Pose): Vec3[] => (hasBones ? pose.origins.map(([x, y, z]) => [x, y, z]) : []);
  const sizeWith = (outline: Outline): number =>
    sizeOf([[...cloudOf(outline, poses[0]), ...bonesIn(poses[0])]]);

  const moving = whole.filter(({ joint }) => joint >= 0);
  const factor = hasBones ? SCENERY_FACTOR.withBones : SCENERY_FACTOR.without;
  const outline = sizeWith(whole) <= (factor * sizeWith(moving) || Infinity) ? whole : moving;
  const clouds = poses.map((pose) => cloudOf(outline, pose));
  const size = sizeOf(clouds);
  const isBody =
    !hasBones ||
    moving.length >= MOVING_SHARE * skeleton.joints.length ||
    shareWithin(bonesIn(poses[0]), cloudOf(moving, poses[0])) >= ENCLOSED_SHARE;
  const fit = { outline, size, hasBones, isBody: isBody && size > 0 };
  if (!fit.isBody) return { placement, fit };

  const floorUnder = (samples: readonly Cloud[], up: UpAxis): number =>
    guessFloor(
      measureFigure({ kind: 'skeleton', parts: [], matches: [] }, samples),
      up,
      placement.unit.value,
    );
  const { up, rest } = placement;
  return {
    fit,
    placement: {
      ...placement,
      size: hasBones ? placement.size : size,
      floor: floorUnder(clouds, up.value),
      rest: rest && { ...rest, floor: floorUnder([cloudOf(outline, restPose)], rest.up) },
      noFigure: undefined,
    },
  };
}

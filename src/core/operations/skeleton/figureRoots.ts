import { mat3, mat4, quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { placeClip } from '../../analysis/placement/placeClip';
import { columnsOf, isTranslation, slidesFreely } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import type { UpAxis } from '../../model/clipBase';
import { groupBy } from '../../model/groupBy';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { createPose, localTranslation, solvePose } from '../../model/kinematics';
import { setLocalTranslation } from '../../model/localPose';
import type { Placement } from '../../model/placement';
import { AXES, childrenOf, type Joint, restValues, type Vec3 } from '../../model/skeleton';
import { withSceneryMoved } from '../../model/skin';
import { directionOf } from '../../model/upAxis';
import { copyOf } from './rebuild';

/** One root and all below it, with the roots that follow it. */
export interface FigureRoot {
  /** The first joint that is part of the body, usually the hips. */
  readonly body: number;
  /** The joints whose position channels move the whole figure. */
  readonly carriers: readonly number[];
}

/** Which joints say where a clip's figures are. */
export interface FigureRoots {
  readonly placement: Placement;
  /** A unit vector in the clip's own axes. It leans where the root is stored as steps. */
  readonly up: Vec3;
  readonly figures: readonly FigureRoot[];
  /** Per joint: whether its position is a place in the room, not the end of a bone. */
  readonly places: readonly boolean[];
}

function staysPut({ values, skeleton }: SkeletonClip, joint: Joint): boolean {
  return columnsOf(joint, isTranslation).every((column) => {
    for (let at = column; at < values.length; at += skeleton.columnCount)
      if (values[at] !== values[column]) return false;
    return true;
  });
}

/**
 * The root of each figure, with the other roots that go where it goes. A rig may have roots for its feet's targets, its
 * props or half of its body: those follow the nearest root that has legs, or else the one with the most joints.
 */
export function findLeadingRoots(clip: SkeletonClip): Map<number, number[]> {
  const { skeleton, values, frameCount } = clip;
  const rootOf: number[] = [];
  skeleton.joints.forEach(({ parent }, index) => rootOf.push(parent < 0 ? index : rootOf[parent]));
  const trees = groupBy(rootOf, (root) => root);
  const roots = [...trees.keys()];
  if (!skeleton.isRig || roots.length < 2) return new Map(roots.map((root) => [root, []]));

  const withLegs = findHumanoids(clip).flatMap(({ roles }) => {
    const [left, right] = [roles.get('leftUpperLeg'), roles.get('rightUpperLeg')];
    return left && right ? [rootOf[left.index]] : [];
  });
  const [largest] = [...trees.values()].reduce((most, tree) => (tree.length > most.length ? tree : most));
  const leaders = withLegs.length > 0 ? withLegs : [largest];
  const { origins } = solvePose(
    skeleton,
    frameCount > 0 ? values : restValues(skeleton),
    0,
    createPose(skeleton),
  );
  const followers = groupBy(
    roots.filter((root) => !leaders.includes(root)),
    (root) => {
      const distanceTo = (leader: number): number => vec3.distance(origins[root], origins[leader]);
      return leaders.reduce((nearest, each) => (distanceTo(each) < distanceTo(nearest) ? each : nearest));
    },
  );
  return new Map(leaders.map((leader) => [leader, followers.get(leader) ?? []]));
}

export function findFigureRoots(clip: SkeletonClip, upAxis?: UpAxis): FigureRoots {
  const { joints } = clip.skeleton;
  const placement = placeClip(clip, { up: upAxis, rootView: 'levelled' });
  const references = new Set(placement.referenceJoints);
  const children = childrenOf(clip.skeleton);
  const sizes = joints.map(() => 1);
  for (let index = joints.length - 1; index >= 0; index--)
    if (joints[index].parent >= 0) sizes[joints[index].parent] += sizes[index];

  const figureOf = ([root, followers]: [number, number[]]): FigureRoot => {
    let body = root;
    let carriers = [root];
    // A reference joint that stays put is left there, if the joints below it can do the moving.
    for (let isStill = true; references.has(body);) {
      const below = children[body];
      isStill &&= staysPut(clip, joints[body]);
      if (isStill && below.every((child) => slidesFreely(joints[child]))) carriers = below;
      isStill &&= below.length === 1;
      body = below.reduce((largest, child) => (sizes[child] > sizes[largest] ? child : largest));
    }
    return { body, carriers: [...carriers, ...followers] };
  };
  const up = directionOf(placement.up.value);
  const turn = placement.rootView?.turn;
  if (turn) vec3.transformQuat(up, up, quat.conjugate([0, 0, 0, 1], turn));
  return {
    placement,
    up,
    figures: [...findLeadingRoots(clip)].map(figureOf),
    places: joints.map(({ parent }) => parent < 0 || references.has(parent)),
  };
}

/** The part of a vector that lies along the floor. */
export function alongFloor({ up }: { readonly up: Vec3 }, vector: ReadonlyVec3): vec3 {
  return vec3.scaleAndAdd([0, 0, 0], vector, up, -vec3.dot(vector, up));
}

/** Where each figure's body is in one frame. */
export function bodyPositions(clip: SkeletonClip, { figures }: FigureRoots, frameIndex: number): vec3[] {
  const { skeleton, values } = clip;
  const { origins } = solvePose(skeleton, values, frameIndex * skeleton.columnCount, createPose(skeleton));
  return figures.map(({ body }) => origins[body]);
}

/** Moves each figure in each frame, by a vector in world space, as far as its position channels allow. */
export function moveFigures(
  clip: SkeletonClip,
  { figures }: FigureRoots,
  shiftOf: (bodyPosition: ReadonlyVec3, figureIndex: number, frameIndex: number) => ReadonlyVec3,
): { moved: SkeletonClip; missedDistance: number } {
  const { joints, columnCount } = clip.skeleton;
  const moved = copyOf(clip);
  // Parents come first, so the joints after the last body or carrier need no solving.
  const last = figures
    .flatMap(({ body, carriers }) => [body, ...carriers])
    .reduce((a, b) => Math.max(a, b), 0);
  const stem = { ...clip.skeleton, joints: joints.slice(0, last + 1) };
  const pose = createPose(stem);
  const [shift, position, back, inverse] = [3, 3, 4, 9].map((length) => new Float64Array(length));
  let missedDistance = 0;
  for (let start = 0; start < clip.values.length; start += columnCount) {
    solvePose(stem, clip.values, start, pose);
    figures.forEach(({ body, carriers }, figureIndex) => {
      for (const carrier of carriers) {
        const joint = joints[carrier];
        vec3.copy(shift, shiftOf(pose.origins[body], figureIndex, start / columnCount));
        const basis = pose.bases?.[joint.parent];
        if (basis) vec3.transformMat3(shift, shift, mat3.invert(inverse, basis) ?? basis);
        else if (joint.parent >= 0)
          vec3.transformQuat(shift, shift, quat.conjugate(back, pose.rotations[joint.parent]));
        vec3.add(position, localTranslation(joint, clip.values, start, position), shift);
        missedDistance = Math.max(missedDistance, setLocalTranslation(moved.values, joint, start, position));
      }
    });
  }
  return { moved, missedDistance };
}

/** Moves the whole clip. Along an axis for which a root has no channel, its offset moves. */
export function shiftClip(clip: SkeletonClip, figureRoots: FigureRoots, shift: ReadonlyVec3): SkeletonClip {
  const carriers = new Set(figureRoots.figures.flatMap((figure) => figure.carriers));
  const { moved } = moveFigures(clip, figureRoots, () => shift);
  const joints = clip.skeleton.joints.map((joint, index): Joint => {
    if (!carriers.has(index) || slidesFreely(joint)) return joint;
    const slides = joint.channels.filter(isTranslation).map(({ axis }) => axis);
    const [x, y, z] = AXES.map((axis) => joint.offset[axis] + (slides.includes(axis) ? 0 : shift[axis]));
    return { ...joint, offset: [x, y, z] };
  });
  const skin = withSceneryMoved(clip.skin, mat4.fromTranslation([], shift));
  return { ...moved, skeleton: { ...clip.skeleton, joints }, ...(skin && { skin }) };
}

// Gives points with known bones a skeleton and its rotations, in closed form: one joint at a time, parents first.
import { t } from '@vscode/l10n';
import { mat3, type quat, vec3 } from 'gl-matrix';
import { placeClip } from '../../analysis/placement/placeClip';
import { SKELETON_OUTPUT } from '../../formats';
import { nameList } from '../../formats/text/phrases';
import { leftOutNotes } from '../../formats/writing/notes';
import { frameNumberOf, type SkeletonClip } from '../../model/clip';
import { secondsAt } from '../../model/clipBase';
import { setChannelRotation } from '../../model/euler';
import { FORWARD, isSeen, minus, times, turned, UP, withLength } from '../../model/geometry';
import { groupBy } from '../../model/groupBy';
import type { MarkerTrial } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import { AXES, type Axis, EMPTY_SKELETON, type Joint, namedChannels, type Vec3 } from '../../model/skeleton';
import { requireFrames } from '../requirements';
import { type Base, bodyTurns, fitJoint } from './fitJoint';
import { jointTreeOf, type TreeJoint } from './jointTree';
import { boneLength, placeUnseen, type Points, pointsOf } from './points';
import { bridged } from './rotations';

export interface FittedSkeleton {
  readonly clip: SkeletonClip;
  /** From the points to their joints, over every sample, in the clip's unit. */
  readonly error: { readonly mean: number; readonly worst: number };
  /** Sentences on the error, and on what was added or left out. */
  readonly notes: readonly string[];
}

/** As a share of the longest bone: a shorter one has no direction. */
const NO_LENGTH = 1e-3;
/** As a share of the last bone: how far a tip goes on. */
const TIP_LENGTH = 0.4;
/** The usual order comes first. */
const ORDERS = ['ZXY', 'XZY', 'ZYX', 'YZX', 'YXZ', 'XYZ'].map((order) =>
  Array.from(order, (letter) => AXES['XYZ'.indexOf(letter)]),
);
/** The sine of a middle angle of 60°. Towards gimbal lock at 90°, the outer angles swing ever faster. */
const CLEAR_OF_LOCK = 0.87;

/** The first order that stays clear of gimbal lock, or else the one that stays furthest from it. */
function eulerOrderFor(rotations: readonly quat[]): readonly Axis[] {
  const matrix = mat3.create();
  const sines = ORDERS.map(() => CLEAR_OF_LOCK);
  for (const rotation of rotations) {
    mat3.fromQuat(matrix, rotation);
    ORDERS.forEach(
      ([first, , last], at) => (sines[at] = Math.max(sines[at], Math.abs(matrix[last * 3 + first]))),
    );
  }
  return ORDERS[sines.indexOf(Math.min(...sines))];
}

function tipOf(leaf: TreeJoint, offset: vec3): Vec3 {
  const direction = leaf.role?.endsWith('Foot') ? FORWARD : leaf.role === 'head' ? UP : offset;
  const [x, y, z] = withLength(direction, TIP_LENGTH * vec3.length(offset));
  return [x, y, z];
}

class Distances {
  total = 0;
  count = 0;
  gapCount = 0;
  worst = { distance: 0, name: '', frame: 0 };

  add(distance: number, name: string, frame: number): void {
    if (Number.isNaN(distance)) return void this.gapCount++;
    this.total += distance;
    this.count++;
    if (distance >= this.worst.distance) this.worst = { distance, name, frame };
  }
}

function solve(
  points: Points,
  tree: readonly TreeJoint[],
  measure: (joint: TreeJoint, origins: readonly vec3[]) => void,
): Pick<SkeletonClip, 'skeleton' | 'values'> {
  const childrenOf = groupBy(tree, ({ parent }) => parent);
  const indices = new Map<TreeJoint | undefined, number>(tree.map((joint, index) => [joint, index]));
  const lengths = new Map(tree.map((joint) => [joint, boneLength(points, joint)]));
  const lengthOf = (joint: TreeJoint): number => lengths.get(joint) ?? 0;
  const shortest = NO_LENGTH * tree.reduce((most, joint) => Math.max(most, lengthOf(joint)), 0);
  const columnCount = 3 * (tree.length + (childrenOf.get(undefined)?.length ?? 0));
  const values = new Float32Array(points.frameCount * columnCount);
  const placed = new Map<TreeJoint, Base & { offset: vec3 }>();
  let firstColumn = 0;

  const joints = tree.map((joint): Joint => {
    const base = placed.get(joint) ?? rootBase(points, joint);
    placed.delete(joint);
    const children = childrenOf.get(joint) ?? [];
    const apart = children.filter((child) => lengthOf(child) > shortest);
    const { offsets, rotations } = fitJoint(points, joint, apart, apart.map(lengthOf), base);
    const turns = rotations.map((rotation, frame) => times(base.turns[frame], rotation));
    // Where a root's point is missing, its children tell where it is.
    const impliedAt = (frame: number): vec3 | undefined =>
      apart
        .map((child, at) => minus(points.at(child, frame), turned(offsets[at], turns[frame])))
        .find(isSeen);
    const origins = bridged(
      base.origins.map((origin, frame) => (isSeen(origin) ? origin : impliedAt(frame))),
      (from, to, share) => vec3.lerp([0, 0, 0], from, to, share),
      [0, 0, 0],
    );
    measure(joint, origins);
    for (const child of children) {
      const offset = offsets[apart.indexOf(child)] ?? [0, 0, 0];
      const ends = origins.map((origin, frame) => vec3.add([0, 0, 0], origin, turned(offset, turns[frame])));
      placed.set(child, { origins: ends, turns, offset });
    }

    const local = joint.parent ? rotations : turns;
    const fitted: Joint = {
      name: joint.name,
      parent: indices.get(joint.parent) ?? -1,
      offset: [base.offset[0], base.offset[1], base.offset[2]],
      channels: [
        ...namedChannels('translation', joint.parent ? [] : AXES),
        ...namedChannels('rotation', eulerOrderFor(local)),
      ],
      firstColumn,
      translation: 'replace',
      tips: children.length > 0 ? [] : [tipOf(joint, base.offset)],
    };
    local.forEach((rotation, frame) => {
      const start = frame * columnCount;
      if (!joint.parent) values.set(origins[frame], start + firstColumn);
      setChannelRotation(
        EMPTY_SKELETON,
        fitted,
        rotation,
        values,
        start,
        values,
        Math.max(0, start - columnCount),
      );
    });
    firstColumn += fitted.channels.length;
    return fitted;
  });
  return { skeleton: { ...EMPTY_SKELETON, joints, columnCount }, values };
}

function rootBase(points: Points, root: TreeJoint): Base & { offset: vec3 } {
  const turns = bodyTurns(points, root);
  return { turns, origins: turns.map((_, frame) => points.at(root, frame)), offset: [0, 0, 0] };
}

/** The skeleton and motion that follow the points most closely. Throws `Refusal` if their bones are not known. */
export function fitSkeleton(trial: MarkerTrial): FittedSkeleton {
  const tree = jointTreeOf(trial);
  if (tree.length === 0)
    throw new Refusal('operation', t`No skeleton can be fitted to points without known bones.`);
  requireFrames(trial);
  const points = pointsOf(trial);
  const unseen = placeUnseen(points, tree).filter(({ index }) => index !== undefined);
  const distances = new Distances();
  const motion = solve(points, tree, (joint, origins) => {
    if (joint.index === undefined || unseen.includes(joint)) return;
    origins.forEach((origin, at) =>
      distances.add(vec3.distance(origin, points.at(joint, at)), joint.name, at),
    );
  });

  const { worst, gapCount } = distances;
  const error = { mean: distances.total / (distances.count || 1), worst: worst.distance };
  const { metres } = placeClip(trial).unit.value;
  const [meanMm, worstMm] = [error.mean, error.worst].map((length) => (length * metres * 1000).toFixed(1));
  const names = (joints: readonly { name: string }[]): string => nameList(joints.map(({ name }) => name));
  const added = tree.filter(({ index }) => index === undefined);
  const used = new Set(tree.map(({ index }) => index));
  const unused = trial.points.filter((_, index) => !used.has(index));
  const notes = [
    t`A skeleton is fitted to the points. Its mean error is ${meanMm} mm, and its worst ${worstMm} mm (${worst.name}, frame ${frameNumberOf(trial, worst.frame)}).`,
    added.length > 0 && t`Joints are added between the points: ${names(added)}.`,
    unseen.length > 0 && t`Joints that no frame has are given no length: ${names(unseen)}.`,
    gapCount > 0 && t`The joints move evenly through the points' gaps.`,
    unused.length > 0 && t`Points without a bone are left out: ${names(unused)}.`,
    ...leftOutNotes(trial, ['points', 'hierarchy', 'analog', 'events']),
  ].filter((note) => note !== false);

  const { frameCount, frameRate, firstFrame, unit, up, analog, events, item, takeName } = trial;
  const facts = { frameCount, frameRate, firstFrame, unit, up, analog, events, item, takeName };
  const startTime = secondsAt(trial, frameRate.value, 0) || undefined;
  return {
    clip: { kind: 'skeleton', format: SKELETON_OUTPUT.id, ...facts, startTime, ...motion },
    error,
    notes,
  };
}

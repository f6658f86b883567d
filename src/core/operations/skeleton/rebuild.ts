import { columnsOf, isTranslation, isTurning } from '../../model/channels';
import type { MotionValues, SkeletonClip } from '../../model/clip';
import { type Joint, RIG_CHANNELS, type Skeleton } from '../../model/skeleton';

/** A joint of a new skeleton. Its `firstColumn` is worked out. */
export interface JointPlan {
  readonly joint: Joint;
  /** Per channel: the input's column that it copies, or -1 to start at zero. */
  readonly columns: readonly number[];
  /** Per channel: what the copy is multiplied by. */
  readonly factors?: readonly number[];
}

/** A whole turn, in the unit of the skeleton's Euler angles. */
export function fullTurnIn({ angleUnit }: Skeleton): number {
  return angleUnit === 'degrees' ? 360 : 2 * Math.PI;
}

/** Zeros, in the precision of the clip's values. */
export function createValues({ values }: SkeletonClip, length: number): MotionValues {
  return values instanceof Float64Array ? new Float64Array(length) : new Float32Array(length);
}

/** A clip whose values are its own, for an operation to write into. */
export function copyOf(clip: SkeletonClip): SkeletonClip {
  return { ...clip, values: clip.values.slice() };
}

/** The skeleton with these joints, whose columns follow one another. */
export function withJoints(skeleton: Skeleton, given: readonly Joint[]): Skeleton {
  let columnCount = 0;
  const joints = given.map((joint) => {
    columnCount += joint.channels.length;
    return { ...joint, firstColumn: columnCount - joint.channels.length };
  });
  return { ...skeleton, joints, columnCount };
}

/** The clip with other joints, and with values of its own in their columns. */
export function rebuild(clip: SkeletonClip, plans: readonly JointPlan[]): SkeletonClip {
  const skeleton = withJoints(
    clip.skeleton,
    plans.map(({ joint }) => joint),
  );
  const { columnCount } = skeleton;
  const sources = plans.flatMap(({ columns }) => columns);
  const factors = plans.flatMap((plan) => plan.factors ?? plan.columns.map(() => 1));
  const values = createValues(clip, clip.frameCount * columnCount);
  const oldHeld = clip.held;
  const held = oldHeld && new Uint8Array(values.length);
  for (let frame = 0, at = 0; frame < clip.frameCount; frame++) {
    const start = frame * clip.skeleton.columnCount;
    for (let column = 0; column < columnCount; column++, at++) {
      if (sources[column] < 0) continue;
      const value = clip.values[start + sources[column]];
      // Zero keeps its sign, so that it counts as unchanged.
      values[at] = value === 0 ? value : value * factors[column];
      if (held) held[at] = oldHeld[start + sources[column]];
    }
  }
  return { ...clip, skeleton, values, held };
}

/** A rig in which every joint can turn, as its joints have channels just where they move in one take. */
export function withRotationChannels(clip: SkeletonClip): SkeletonClip {
  if (!clip.skeleton.isRig) return clip;
  const plans = clip.skeleton.joints.map((joint): JointPlan => {
    const columns = columnsOf(joint);
    if (joint.channels.some(isTurning)) return { joint, columns };
    const at = joint.channels.filter(isTranslation).length;
    // A quaternion of four zeros reads as no rotation.
    return {
      joint: { ...joint, channels: joint.channels.toSpliced(at, 0, ...RIG_CHANNELS.rotation) },
      columns: columns.toSpliced(at, 0, -1, -1, -1, -1),
    };
  });
  return rebuild(clip, plans);
}

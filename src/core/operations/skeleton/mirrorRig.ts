// The mirror image of a rig, whose joints each have axes of their own, and whose skin depends on those.
import { mat3, mat4, quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { mapVector } from '../../model/axisMap';
import { columnsOf } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import { localTranslation, solveRestPose } from '../../model/kinematics';
import { localRotation, setLocalRotation, setLocalTranslation } from '../../model/localPose';
import {
  ancestorsOf,
  AXES,
  type Axis,
  type Joint,
  NO_TURN,
  type Quat,
  type Vec3,
} from '../../model/skeleton';
import { matrixBetween, reboundSkin } from '../../model/skin';
import type { FigureRoots } from './figureRoots';
import { type JointPlan, rebuild, withRotationChannels } from './rebuild';
import { findReflections, type Reflection } from './reflections';

/** As a share of all bones' length: how far a rest pose may be from its mirror image, and count as symmetric. */
const SYMMETRY = 0.05;

export interface Mirrored {
  readonly out: SkeletonClip;
  /** The most that a bone which stays differs from its mirror image. */
  readonly asymmetry: number;
  /** How far the channels of some joints are from holding their rotations. */
  readonly misses?: readonly { readonly name: string; readonly radians: number }[];
}

/** outer⁻¹ · rotation · inner. */
function between(outer: ReadonlyQuat, rotation: ReadonlyQuat, inner: ReadonlyQuat): Quat {
  const out: [number, number, number, number] = [0, 0, 0, 1];
  quat.multiply(out, quat.multiply(out, quat.conjugate(out, outer), rotation), inner);
  return out;
}

/** From a counterpart's frame into a joint's own, which are `turn` and a change of every sign apart. */
function reflect(turn: ReadonlyQuat, vector: ReadonlyVec3): Vec3 {
  const out: [number, number, number] = [0, 0, 0];
  vec3.negate(out, vec3.transformQuat(out, vector, quat.conjugate([0, 0, 0, 1], turn)));
  return out;
}

/** The turns that mirror the rest pose into itself. Undefined where a file stores some other pose, such as a stride. */
function restTurns(
  { skeleton }: SkeletonClip,
  { places }: FigureRoots,
  counterparts: readonly number[],
  world: Reflection,
): Quat[] | undefined {
  const { joints } = skeleton;
  const { origins, rotations } = solveRestPose(skeleton);
  const boneTo = (index: number): vec3 =>
    vec3.subtract([0, 0, 0], origins[index], origins[joints[index].parent]);
  let [misfit, length] = [0, 0];
  counterparts.forEach((other, index) => {
    if (other < 0 || places[index] || places[other]) return;
    misfit += vec3.distance(boneTo(index), mapVector(world, boneTo(other)));
    length += vec3.length(boneTo(index));
  });
  if (misfit > SYMMETRY * length) return undefined;
  return counterparts.map((other, index) =>
    between(rotations[other] ?? NO_TURN, world.turn, rotations[index]),
  );
}

/** Per axis of a joint's frame: the nearest of its counterpart's. */
function nearestAxes(turn: Quat): Axis[] {
  const matrix = mat3.fromQuat([], turn);
  return AXES.map((axis) =>
    AXES.reduce((a, b) => (Math.abs(matrix[3 * axis + b]) > Math.abs(matrix[3 * axis + a]) ? b : a)),
  );
}

/**
 * Each joint takes its counterpart's motion in its own axes. With `keepSkeleton` the rest pose and the skin stay as
 * they are; otherwise they are mirrored too, for an exact image.
 */
export function mirrorRig(
  given: SkeletonClip,
  figureRoots: FigureRoots,
  counterparts: readonly number[],
  world: Reflection,
  keepSkeleton: boolean,
): Mirrored {
  const clip = withRotationChannels(given);
  const { joints, columnCount } = clip.skeleton;
  const turns =
    restTurns(clip, figureRoots, counterparts, world) ??
    findReflections(clip, figureRoots, counterparts, world).map(({ turn }) => turn);
  const turnOf = (index: number): Quat => turns[index] ?? world.turn;

  let asymmetry = 0;
  const plans = joints.map((own, index): JointPlan => {
    const source = joints[counterparts[index]];
    if (!source) return { joint: own, columns: columnsOf(own) };
    const axes = nearestAxes(turns[index]);
    const scales = columnsOf(source, ({ kind }) => kind === 'scale');
    const [x, y, z] = axes.map((axis) => source.scale?.[axis] ?? 1);
    const image: Joint = {
      ...own,
      offset: reflect(turnOf(own.parent), source.offset),
      before: between(turnOf(own.parent), source.before ?? NO_TURN, turns[index]),
      scale: source.scale && [x, y, z],
      tips: source.tips.map((tip) => reflect(turns[index], tip)),
    };
    if (!figureRoots.places[index]) asymmetry = Math.max(asymmetry, vec3.distance(own.offset, image.offset));
    const { channels } = source;
    const columns = channels.map(({ kind, axis }) => (kind === 'scale' ? scales[axes[axis]] : -1));
    return { joint: { ...(keepSkeleton ? own : image), channels }, columns };
  });

  const out = rebuild(clip, plans);
  const [position, rotation] = [new Float64Array(3), new Float64Array(4)];
  out.skeleton.joints.forEach((joint, index) => {
    const source = joints[counterparts[index]];
    if (!source) return;
    const outer = turnOf(joint.parent);
    // A place is mirrored, while a bone keeps its offset and mirrors what it adds.
    const kept = vec3.subtract([0, 0, 0], joint.offset, reflect(outer, source.offset));
    if (figureRoots.places[index]) vec3.zero(kept);
    for (let frame = 0; frame < clip.frameCount; frame++) {
      const [from, to] = [frame * columnCount, frame * out.skeleton.columnCount];
      localTranslation(source, clip.values, from, position);
      setLocalTranslation(out.values, joint, to, vec3.add(position, reflect(outer, position), kept));
      setLocalRotation(
        out,
        joint,
        to,
        between(outer, localRotation(clip, source, from, rotation), turns[index]),
      );
    }
  });
  if (keepSkeleton) return { out, asymmetry };

  const rest = solveRestPose(clip.skeleton);
  const skin =
    clip.skin &&
    reboundSkin(clip.skin, (old) => {
      // A joint that the other side lacks stays, so its vertices cross over with the nearest one above it.
      const paired = ancestorsOf(clip.skeleton, old).find((each) => counterparts[each] >= 0) ?? -1;
      const joint = counterparts[paired] ?? -1;
      const back = quat.conjugate([0, 0, 0, 1], turnOf(joint));
      const matrix = mat4.fromRotationTranslationScale([], back, [0, 0, 0], [-1, -1, -1]);
      return {
        joint,
        matrix: paired === old ? matrix : mat4.multiply(matrix, matrix, matrixBetween(rest, old, paired)),
      };
    });
  return { out: { ...out, skin }, asymmetry: 0 };
}

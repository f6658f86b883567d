// Writes a clip on SMPL's skeleton as the parameters of an AMASS archive.
import { t } from '@vscode/l10n';
import { mat3, quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { SkeletonClip, SmplFamily } from '../../model/clip';
import {
  cross,
  minus,
  noTurn,
  plus,
  relativeTo,
  scaled,
  times,
  turned,
  turnedBack,
} from '../../model/geometry';
import { createPose, type Pose, solvePose, solveRestPose } from '../../model/kinematics';
import { Refusal } from '../../model/refusal';
import { upAxisName } from '../../model/upAxis';
import { npzChunks, type ShapedArray } from '../arrays/write/npyBytes';
import { nameList } from '../text/phrases';
import type { Exporter, ExportSource } from '../writing/exporter';
import { lossNotes, rateNotes } from '../writing/notes';
import type { ChosenModel } from './bodyModel';
import { fitBetas, offsetsOf, restTurns } from './fitBody';
import { BODY_JOINTS, type BodyJoint, FAMILY_JOINTS, missingBodyJoint, smplName } from './joints';
import { rotationVectorOf } from './rotationVectors';

/** In metres: what a trip through text or single precision can do to a length. */
const ROUNDING = 1e-4;
const BETA_COUNTS: Readonly<Record<SmplFamily, number>> = { SMPL: 10, 'SMPL-H': 16, 'SMPL-X': 10 };
/** For each family, a joint that those after it lack. */
const DISTINCTIVE_JOINTS = [
  ['SMPL-X', 'jaw'],
  ['SMPL-H', 'left_index1'],
  ['SMPL', 'left_hand'],
] as const;

/** The body that the parameters are for, joint by joint. Lengths are in metres. */
interface TargetBody {
  readonly joints: readonly BodyJoint[];
  /** The clip's joint, or -1 where it lacks one beyond the 22. */
  readonly sources: readonly number[];
  /** From the body's axes to those of the clip's joint. */
  readonly toOwnAxes: readonly quat[];
  /** The clip's bones in the body's axes, and for the root its place at rest. */
  readonly offsets: readonly ReadonlyVec3[];
  /** Those that `betas` give the user's model. */
  readonly modelOffsets?: readonly ReadonlyVec3[];
  readonly betas: readonly number[];
}

/** The turn from SMPL's axes to those in which a rest pose stands, as a format or an operation may have turned it. */
function restAxesOf({ origins }: Pose, sources: readonly number[]): quat {
  const originOf = (name: string): Float64Array =>
    origins[sources[BODY_JOINTS.findIndex((joint) => joint.name === name)]];
  function axisAlong(from: string, to: string): vec3 {
    const link = [...minus(originOf(to), originOf(from))];
    const axis = link.findIndex((part) => Math.abs(part) === Math.max(...link.map(Math.abs)));
    return link.map((part, each) => (each === axis ? Math.sign(part) : 0));
  }
  const [left, up] = [axisAlong('right_hip', 'left_hip'), axisAlong('pelvis', 'neck')];
  const axes = [...left, ...up, ...cross(left, up)];
  if (mat3.determinant(axes) !== 1)
    throw new Refusal('export', t`SMPL parameters need a skeleton whose rest pose stands as SMPL's does.`);
  return quat.fromMat3(noTurn(), axes);
}

function bodyOf(
  { skeleton, smpl }: SkeletonClip,
  metres: number,
  family: SmplFamily,
  chosen?: ChosenModel,
): TargetBody {
  const joints = FAMILY_JOINTS[family];
  const names = skeleton.joints.map(({ name }) => smplName(name));
  const sources = joints.map(({ name }) => names.indexOf(name));
  const pose = solveRestPose(skeleton);
  const restAxes = restAxesOf(pose, sources);
  const rest = sources.map((from) =>
    from < 0 ? undefined : turnedBack(scaled(pose.origins[from], metres), restAxes),
  );

  const space = chosen?.model.joints;
  // Parameters keep their own shape and axes.
  const fitted = space && !smpl ? fitBetas(BODY_JOINTS, rest, space, BETA_COUNTS[family]) : undefined;
  const betas = fitted ?? (smpl?.betas.length ? smpl.betas : new Array<number>(BETA_COUNTS[family]).fill(0));
  const modelOffsets = space && offsetsOf(joints, space, betas);
  const turns = smpl ? joints.map(noTurn) : restTurns(joints, rest, modelOffsets);
  const offsets = joints.map(({ parent, offset }, index) => {
    const [start, end] = [rest[parent], rest[index]];
    if (start && end) return turnedBack(minus(end, start), turns[parent]);
    return (parent < 0 ? smpl?.pelvis : undefined) ?? modelOffsets?.[index] ?? offset;
  });
  const toOwnAxes = sources.map((from, index) => {
    const turn = times(restAxes, turns[index]);
    return from < 0 ? turn : relativeTo(pose.rotations[from], turn);
  });
  return { joints, sources, toOwnAxes, offsets, modelOffsets, betas };
}

/** `error` is the mean distance in metres from the clip's 22 body joints to where the parameters put them. */
function motionOf(
  { skeleton, values, frameCount }: SkeletonClip,
  metres: number,
  { joints, sources, toOwnAxes, offsets, modelOffsets = offsets }: TargetBody,
): { poses: Float64Array; trans: Float64Array; error: number } {
  const poses = new Float64Array(frameCount * joints.length * 3);
  const trans = new Float64Array(frameCount * 3);
  const pose = createPose(skeleton);
  const worlds = joints.map(() => new Float64Array(4));
  const origins = joints.map(() => new Float64Array(3));
  const [local, given] = [new Float64Array(4), new Float64Array(3)];
  let error = 0;
  for (let frame = 0; frame < frameCount; frame++) {
    solvePose(skeleton, values, frame * skeleton.columnCount, pose);
    for (const [index, { parent }] of joints.entries()) {
      const [from, world, origin] = [sources[index], worlds[index], origins[index]];
      if (from < 0) {
        quat.copy(world, worlds[parent]);
        continue;
      }
      quat.multiply(world, pose.rotations[from], toOwnAxes[index]);
      vec3.scale(given, pose.origins[from], metres);
      if (parent < 0) {
        quat.copy(local, world);
        trans.set(minus(vec3.copy(origin, given), offsets[index]), frame * 3);
      } else {
        relativeTo(worlds[parent], world, local);
        plus(turned(modelOffsets[index], worlds[parent], origin), origins[parent], origin);
      }
      poses.set(rotationVectorOf(local), (frame * joints.length + index) * 3);
      if (index < BODY_JOINTS.length)
        error += vec3.distance(origin, given) / (frameCount * BODY_JOINTS.length);
    }
  }
  return { poses, trans, error };
}

/** Undefined where they are the stand-in's, which a reader assumes anyway. */
function restJointsOf({ joints, offsets }: TargetBody): number[] | undefined {
  if (joints.every(({ offset }, index) => vec3.distance(offset, offsets[index]) < ROUNDING)) return undefined;
  const points: vec3[] = [];
  for (const [index, { parent }] of joints.entries())
    points.push(plus(offsets[index], points[parent] ?? [0, 0, 0]));
  return points.flatMap((point) => [...point]);
}

function requireSmplSkeleton({ clip }: ExportSource): SkeletonClip {
  if (clip.kind !== 'skeleton')
    throw new Refusal(
      'export',
      t`SMPL parameters need SMPL's skeleton, and the input has points without known bones.`,
    );
  const missing = missingBodyJoint(clip.skeleton.joints.map(({ name }) => name));
  if (missing)
    throw new Refusal(
      'export',
      t`SMPL parameters need SMPL's skeleton, and the input has no joint "${missing}".`,
    );
  return clip;
}

function shapedArray(values: ArrayLike<number>, ...shape: number[]): ShapedArray {
  return {
    type: 'float64',
    shape,
    runs: [values instanceof Float64Array ? values : Float64Array.from(values)],
  };
}

export const exportSmpl: Exporter = async (source) => {
  const { placement, findBodyModel } = source;
  const clip = requireSmplSkeleton(source);
  const { skeleton, frameCount, smpl } = clip;
  const { metres } = placement.unit.value;
  const names = skeleton.joints.map(({ name }) => smplName(name));
  const named = smpl?.family ?? DISTINCTIVE_JOINTS.find(([, name]) => names.includes(name))?.[0];
  const chosen = await findBodyModel?.({ betas: [], ...smpl, family: named });
  const family = named ?? chosen?.model.family ?? 'SMPL-H';
  const body = bodyOf(clip, metres, family, chosen);
  const { poses, trans, error } = motionOf(clip, metres, body);
  // A reader takes these as exact.
  const restJoints = smpl?.isOtherGender ? undefined : restJointsOf(body);

  const up = upAxisName(placement.up.value);
  const millimetres = (error * 1000).toFixed(1);
  const others = skeleton.joints.filter((_, index) => !body.sources.includes(index)).map(({ name }) => name);
  const notes = [
    up !== '+Z' && t`The ${family} parameters keep the input's ${up} up; AMASS's own files have +Z up.`,
    chosen &&
      !smpl &&
      t`The shape is fitted to the bones. On ${chosen.name}, the joints are a mean of ${millimetres} mm from the input's.`,
    !chosen &&
      !smpl &&
      restJoints &&
      t`No ${family} model is used, so "betas" are zero, and on a model the joints can be several centimetres off. "rest_joints" has the input's proportions.`,
    (smpl ?? !chosen) &&
      error > 10 * ROUNDING &&
      t`The parameters hold no change of a bone's length, so the joints move by a mean of ${millimetres} mm.`,
    others.length > 0 && t`Joints that ${family} lacks are left out: ${nameList(others)}.`,
  ];
  return {
    chunks: npzChunks({
      poses: shapedArray(poses, frameCount, body.joints.length * 3),
      trans: shapedArray(trans, frameCount, 3),
      betas: shapedArray(body.betas, body.betas.length),
      gender: smpl?.gender ?? chosen?.gender ?? 'neutral',
      // AMASS spells it the second way in its SMPL-X files.
      mocap_framerate: placement.frameRate.value,
      mocap_frame_rate: placement.frameRate.value,
      ...(placement.up.source !== 'assumed' && { up_axis: up }),
      ...(restJoints && { rest_joints: shapedArray(restJoints, body.joints.length, 3) }),
    }),
    notes: [...rateNotes(source), ...notes.filter((note) => typeof note === 'string'), ...lossNotes(clip)],
  };
};

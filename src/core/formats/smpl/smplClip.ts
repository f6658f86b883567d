import { t } from '@vscode/l10n';
import type { ReadonlyVec3 } from 'gl-matrix';
import { vectorAt } from '../../model/arithmetic';
import type { MotionValues, SkeletonClip, SmplBody, SmplFamily } from '../../model/clip';
import type { Fact, UpAxis } from '../../model/clipBase';
import { minus, turned } from '../../model/geometry';
import type { BinaryProblem } from '../../model/problem';
import { AXES, type Channel, type Joint, RIG_CHANNELS, type Skeleton } from '../../model/skeleton';
import { LENGTH_UNITS } from '../../model/units';
import { type BodyJoint, familyWith, standInJoints } from './joints';
import { genderIn } from './modelNames';
import { smplProblem } from './problems';
import { rotationOf } from './rotationVectors';

export interface SmplParameters {
  /** The id of the format that holds them. */
  readonly format: string;
  readonly frameCount: number;
  /** 22 for the body alone, 24 for SMPL, 52 for SMPL-H or 55 for SMPL-X. */
  readonly jointCount: number;
  /** For the body alone, if the file shows it. */
  readonly family?: SmplFamily;
  /** frames × joints × 3: rotation vectors, the root's first. */
  readonly poses: ArrayLike<number>;
  /** frames × 3, in metres. */
  readonly translation?: ArrayLike<number>;
  readonly originTurns?: SmplBody['originTurns'];
  /** One set for the whole clip. */
  readonly betas?: ArrayLike<number>;
  /** joints × 3: the rest pose, where the file has it. */
  readonly restJoints?: ArrayLike<number>;
  /** As the file spells it. */
  readonly gender?: string;
  readonly frameRate: Fact<number>;
  readonly up?: Fact<UpAxis>;
}

const ROTATION = AXES.map((axis): Channel => ({ name: `r${'xyz'[axis]}`, kind: 'rotationVector', axis }));

/** The columns are SMPL's own: the translation, and then the poses. */
function skeletonOf(body: readonly BodyJoint[]): Skeleton {
  const joints = body.map(({ name, parent, offset, tip }, index): Joint => ({
    name,
    parent,
    offset,
    channels: index === 0 ? [...RIG_CHANNELS.translation, ...ROTATION] : ROTATION,
    firstColumn: index === 0 ? 0 : 3 + index * 3,
    translation: 'add',
    tips: tip ? [tip] : [],
  }));
  const columnCount = 3 + joints.length * 3;
  return {
    joints,
    columnCount,
    eulerConvention: 'intrinsic',
    angleUnit: 'radians',
    namedPoint: 'origin',
    isRig: true,
  };
}

/** Repeats the previous frame's value in place of each that is not finite. */
function holdGaps(values: Float64Array, columnCount: number): Uint8Array | undefined {
  let held: Uint8Array | undefined;
  for (let at = 0; at < values.length; at++) {
    if (Number.isFinite(values[at])) continue;
    values[at] = at < columnCount ? 0 : values[at - columnCount];
    (held ??= new Uint8Array(values.length))[at] = 1;
  }
  return held;
}

/** In place: adds to each frame's translation how far its turn about the origin moves a point at `pelvis`. */
function swingPelvis(values: MotionValues, turns: Float64Array, pelvis: ReadonlyVec3): void {
  const columnCount = values.length / (turns.length / 3);
  for (let frame = 0; frame * 3 < turns.length; frame++) {
    const step = minus(turned(pelvis, rotationOf(vectorAt(turns, frame))), pelvis);
    for (const axis of AXES) values[frame * columnCount + axis] += step[axis];
  }
}

/** A clip as `smplClip` gave it, on a body whose joints are at `rest`. `source` says where those come from. */
export function withRestJoints(
  clip: SkeletonClip,
  rest: ArrayLike<number>,
  source: Pick<SmplBody, 'model' | 'isOtherGender'>,
): SkeletonClip {
  const joints = clip.skeleton.joints.map((joint, index): Joint => {
    const [x, y, z] = vectorAt(rest, index);
    const [fromX, fromY, fromZ] = joint.parent < 0 ? [0, 0, 0] : vectorAt(rest, joint.parent);
    return { ...joint, offset: [x - fromX, y - fromY, z - fromZ] };
  });
  const smpl = clip.smpl && { ...clip.smpl, ...source, pelvis: joints[0].offset };
  const moved = { ...clip, skeleton: { ...clip.skeleton, joints }, smpl };
  if (!smpl?.originTurns) return moved;
  const values = clip.values.slice();
  swingPelvis(values, smpl.originTurns, minus(joints[0].offset, clip.skeleton.joints[0].offset));
  return { ...moved, values };
}

/** The parameters on the stand-in. The loader puts the user's model in its place, if there is one that fits. */
export function smplClip(parameters: SmplParameters): { clip: SkeletonClip; problems: BinaryProblem[] } {
  const { format, frameCount, jointCount, poses, translation, betas = [], frameRate, up } = parameters;
  const family = familyWith(jointCount) ?? parameters.family;
  const skeleton = skeletonOf(standInJoints(jointCount, family));
  const { columnCount } = skeleton;
  const values = new Float64Array(frameCount * columnCount);
  for (let frame = 0, at = 0; frame < frameCount; frame++) {
    for (let i = 0; i < 3; i++) values[at++] = translation ? translation[frame * 3 + i] : 0;
    for (let i = 0; i < columnCount - 3; i++) values[at++] = poses[frame * jointCount * 3 + i];
  }
  const held = holdGaps(values, columnCount);
  const { originTurns } = parameters;
  if (originTurns) {
    holdGaps(originTurns, 3);
    swingPelvis(values, originTurns, skeleton.joints[0].offset);
  }
  const clip: SkeletonClip = {
    kind: 'skeleton',
    format,
    frameCount,
    firstFrame: 1,
    frameRate,
    unit: { value: LENGTH_UNITS.m, source: 'stated' },
    up,
    skeleton,
    values,
    held,
    smpl: {
      family,
      gender: genderIn(parameters.gender ?? ''),
      betas: Array.from(betas, (beta) => (Number.isFinite(beta) ? beta : 0)),
      ...(originTurns && { originTurns }),
    },
  };
  const frame = Math.floor((held?.indexOf(1) ?? 0) / columnCount) + 1;
  const problems = held
    ? [
        smplProblem(
          'smpl-value',
          t`Some parameters are not numbers, from frame ${frame} on. The previous frame's stand in.`,
        ),
      ]
    : [];
  const { restJoints } = parameters;
  if (restJoints?.length === jointCount * 3 && Array.from(restJoints).every(Number.isFinite))
    return { clip: withRestJoints(clip, restJoints, { model: 'rest_joints' }), problems };
  const assumed = t`The body's proportions are assumed, so joints can be several centimetres off. Your own body model gives exact joints and the mesh.`;
  return { clip, problems: [...problems, smplProblem('smpl-stand-in', assumed)] };
}

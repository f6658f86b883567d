import { t } from '@vscode/l10n';
import { mat3, quat } from 'gl-matrix';
import type { Clip, SkeletonClip } from '../../../model/clip';
import { isEstimate } from '../../../model/estimates';
import { frameRuns } from '../../../model/frames';
import { localRotation } from '../../../model/localPose';
import { namesOf, readPositions } from '../../../model/positions';
import { Refusal } from '../../../model/refusal';
import { upAxisName } from '../../../model/upAxis';
import type { Exporter, ExportOptions, ExportSource } from '../../writing/exporter';
import { leftOutNotes, modelOutputNotes, poseNotes, rateNotes } from '../../writing/notes';
import { npyFile, type NpyValue, npzChunks, type ShapedArray } from './npyBytes';

type RotationForm = NonNullable<ExportOptions['rotations']>;

/** The text is written into the archive, so it is English in every language. */
const FORMS = {
  quaternion: { size: 4, text: 'unit quaternions as x, y, z, w' },
  '6d': { size: 6, text: "6D: the rotation matrix's first column, then its second" },
} as const;

function rotationNote(form: RotationForm): string {
  return form === 'quaternion'
    ? t`Rotations are unit quaternions as x, y, z, w; each turns column vectors from the joint's frame into its parent's.`
    : t`Rotations are 6D: the rotation matrix's first column, then its second; each turns column vectors from the joint's frame into its parent's.`;
}

function* rotationRuns(clip: SkeletonClip, form: RotationForm): Generator<Float32Array> {
  const { joints, columnCount } = clip.skeleton;
  const { size } = FORMS[form];
  const rotation = new Float64Array(4);
  const matrix = new Float64Array(9);
  const previous = joints.map(() => Float64Array.of(0, 0, 0, 1));
  const result = form === '6d' ? matrix : rotation;
  for (const [first, count] of frameRuns(clip.frameCount, joints.length * size)) {
    const run = new Float32Array(count * joints.length * size);
    for (let frame = first, at = 0; frame < first + count; frame++) {
      for (let index = 0; index < joints.length; index++) {
        localRotation(clip, joints[index], frame * columnCount, rotation);
        // A quaternion and its negative are one rotation; the one nearer the last frame's keeps curves whole.
        if (quat.dot(rotation, previous[index]) < 0) quat.scale(rotation, rotation, -1);
        quat.copy(previous[index], rotation);
        if (form === '6d') mat3.fromQuat(matrix, rotation);
        for (let i = 0; i < size; i++) run[at++] = result[i];
      }
    }
    yield run;
  }
}

/** Local rotations, their convention in words, and the offsets that they turn. */
function rotationArrays(clip: SkeletonClip, form: RotationForm): Record<string, NpyValue> {
  const { joints } = clip.skeleton;
  const offsets = Float32Array.from(joints.flatMap(({ offset }) => offset));
  const shape = [clip.frameCount, joints.length, FORMS[form].size];
  return {
    rotations: { type: 'float32', shape, runs: rotationRuns(clip, form) },
    rotation_convention: `${FORMS[form].text}; each turns column vectors from the joint's frame into its parent's`,
    offsets: { type: 'float32', shape: [joints.length, 3], runs: [offsets] },
  };
}

export const exportNpy: Exporter = ({ clip }, { rotations }) => {
  if (rotations) throw new Refusal('export', t`An .npy holds positions alone. Export to .npz for rotations.`);
  return {
    chunks: npyFile(positionArray(clip)).chunks,
    notes: [
      t`An .npy holds positions alone; an .npz keeps the names, parents, rate and unit too.`,
      ...poseNotes(clip),
      ...modelOutputNotes(clip),
      ...leftOutNotes(clip, ['points']),
    ],
  };
};

/** frames × joints × 3, with NaN in gaps. */
function positionArray(clip: Clip): ShapedArray {
  const pointCount = namesOf(clip).length;
  if (pointCount === 0) throw new Refusal('export', t`The input has no points, so the array would be empty.`);
  function* runs(): Generator<Float32Array> {
    for (const [first, count] of frameRuns(clip.frameCount, pointCount * 3))
      yield readPositions(clip, first, count);
  }
  return { type: 'float32', shape: [clip.frameCount, pointCount, 3], runs: runs() };
}

function parentsOf(clip: Clip): Int32Array {
  if (clip.kind === 'skeleton') return Int32Array.from(clip.skeleton.joints, ({ parent }) => parent);
  const parents = new Int32Array(clip.points.length).fill(-1);
  for (const { from, to } of clip.body?.bones ?? []) parents[to] = from;
  return parents;
}

/** Where some points are not markers, what each is. */
function kindArrays(clip: Clip): Record<string, NpyValue> {
  if (clip.kind === 'skeleton' || clip.points.every(({ kind }) => kind === 'marker')) return {};
  const { points } = clip;
  return {
    kinds: points.map(({ kind }) => kind),
    point_units: points.map(({ unit }) => unit),
    // An estimate must stay labelled. Other descriptions can name a subject.
    ...(points.some(isEstimate) && {
      point_descriptions: points.map((point) => (isEstimate(point) ? point.description : '')),
    }),
  };
}

function askedRotations(clip: Clip, { rotations }: ExportOptions): Record<string, NpyValue> {
  if (!rotations) return {};
  if (clip.kind === 'skeleton') return rotationArrays(clip, rotations);
  throw new Refusal(
    'export',
    t`The input has points and no skeleton, so it has no joint rotations to export.`,
  );
}

function guessNotes({ clip, placement: { unit } }: ExportSource): string[] {
  const layout = clip.kind === 'markers' ? clip.body?.layout : undefined;
  return [
    ...(unit.source === 'assumed'
      ? [t`The input states no unit, so "units" is empty; it looks like ${unit.value.name}.`]
      : []),
    ...(layout?.source === 'assumed'
      ? [t`Names or parents come from an assumed layout, ${layout.value}.`]
      : []),
  ];
}

export const exportNpz: Exporter = (source, options) => {
  const { clip, placement } = source;
  const { rotations } = options;
  const parents = parentsOf(clip);
  return {
    chunks: npzChunks({
      positions: positionArray(clip),
      names: namesOf(clip),
      parents: { type: 'int32', shape: [parents.length], runs: [parents] },
      rate: placement.frameRate.value,
      units: placement.unit.source === 'assumed' ? '' : placement.unit.value.name,
      first_frame: { type: 'int32', shape: [], runs: [Int32Array.of(clip.firstFrame)] },
      ...(clip.startTime !== undefined && { start_time: clip.startTime }),
      ...(placement.up.source !== 'assumed' && { up_axis: upAxisName(placement.up.value) }),
      ...kindArrays(clip),
      ...askedRotations(clip, options),
    }),
    notes: [
      ...rateNotes(source),
      ...guessNotes(source),
      ...poseNotes(clip),
      ...modelOutputNotes(clip),
      ...(rotations ? [rotationNote(rotations)] : []),
      ...leftOutNotes(clip, rotations ? ['points', 'hierarchy', 'jointRotations'] : ['points', 'hierarchy']),
    ],
  };
};

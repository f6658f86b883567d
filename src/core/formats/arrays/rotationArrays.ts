import { t } from '@vscode/l10n';
import { mat3, quat } from 'gl-matrix';
import type { SkeletonClip } from '../../model/clip';
import { frameRuns } from '../../model/frames';
import { localRotation } from '../../model/localPose';
import type { ExportOptions } from '../writing/exporter';
import type { NpyValue } from './npyBytes';

type RotationForm = NonNullable<ExportOptions['rotations']>;

const FORMS = {
  quaternion: { size: 4, text: 'unit quaternions as x, y, z, w' },
  '6d': { size: 6, text: "6D: the rotation matrix's first column, then its second" },
} as const;

/** It is written into the archive, so it is English in every language. */
function rotationConvention(form: RotationForm): string {
  return `${FORMS[form].text}; each turns column vectors from the joint's frame into its parent's`;
}

export function rotationNote(form: RotationForm): string {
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
export function rotationArrays(clip: SkeletonClip, form: RotationForm): Record<string, NpyValue> {
  const { joints } = clip.skeleton;
  const offsets = Float32Array.from(joints.flatMap(({ offset }) => offset));
  const shape = [clip.frameCount, joints.length, FORMS[form].size];
  return {
    rotations: { type: 'float32', shape, runs: rotationRuns(clip, form) },
    rotation_convention: rotationConvention(form),
    offsets: { type: 'float32', shape: [joints.length, 3], runs: [offsets] },
  };
}

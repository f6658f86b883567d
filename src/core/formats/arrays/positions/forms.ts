import { t } from '@vscode/l10n';
import { clamp } from '../../../model/arithmetic';
import type { Poses } from './guessLayout';
import { isUsualCount, type Layout } from './layouts';
import { type NpyHeader, shapeText, type Values } from '../containers/readNpy';

/** Room for the vertices of a body mesh. */
export const MAX_JOINTS = 20000;
/** With more unnamed points a row, an array is likelier a picture or a mesh than a figure. */
export const MAX_LIKELY_JOINTS = 200;
export const MAX_PEOPLE = 8;
export const SAMPLED_FRAMES = 24;

interface Dimension {
  readonly size: number;
  readonly stride: number;
}

/** One way to take an array's dimensions as motion. */
export interface Form {
  readonly name: string;
  /** The leading dimensions, which number the clips. */
  readonly batch: readonly Dimension[];
  readonly frames: Dimension;
  readonly joints: Dimension;
  readonly axisStride: number;
  /** A fourth value follows each point, and is zero where the point was not seen. */
  readonly hasConfidence: boolean;
  /**
   * How strongly the shape suggests the form. An evident one stands unless the values refute it, a likely one needs
   * them to show which dimension is time, and a possible one needs them to show a figure.
   */
  readonly support: 'evident' | 'likely' | 'possible';
  /** For rows that hold other features after the positions: their data set's rate and up axis. */
  readonly dataSet?: Pick<Layout, 'frameRate' | 'up'>;
}

export const PLAIN_FORM = 'frames × joints × 3';
const CONFIDENCE_FORM = 'frames × joints × 4';
const INTERGEN_FORM = 'frames × InterGen';
export const FLAT_FORM = 'frames × (3·joints)';

/** The skeletons of the common data sets and pose estimators, and SMPL-H and SMPL-X. */
const isCommonCount = (count: number): boolean =>
  (count >= 14 && count <= 34) || [52, 53, 55].includes(count);

/**
 * InterGen's rows start with SMPL's 22 joints. Its model has 262 values for a person, alone or beside another's, and
 * its data set, InterHuman, has 492 with Z up.
 */
function interGenForms(dimensions: readonly Dimension[]): Form[] {
  const row = dimensions[dimensions.length - 1];
  if (![262, 524, 492].includes(row.size)) return [];
  const outer = dimensions.slice(0, -1);
  // The two people can also come between the frames and the row.
  const frames = outer[outer.length - (outer.length > 1 && outer[outer.length - 1].size === 2 ? 2 : 1)];
  const people = row.size === 524 ? [{ size: 2, stride: 262 * row.stride }] : [];
  return [
    {
      name: INTERGEN_FORM,
      batch: [...outer.filter((dimension) => dimension !== frames), ...people],
      frames,
      joints: { size: 22, stride: 3 * row.stride },
      axisStride: row.stride,
      hasConfidence: false,
      support: 'possible',
      dataSet: { frameRate: 30, up: { axis: row.size === 492 ? 2 : 1, sign: 1 } },
    },
  ];
}

/** The forms that a shape allows. `statedCounts` are the lengths of the file's lists of names and parents. */
export function formsOf({ shape, strides }: NpyHeader, statedCounts: readonly number[] = []): Form[] {
  if (shape.length < 2 || shape.includes(0)) return [];
  const dimensions = shape.map((size, axis) => ({ size, stride: strides[axis] }));
  const [last, middle, first, outer] = dimensions.toReversed();
  /** How well a size suits a number of joints: 3 stated, 2 a layout's, 1 common, 0 or less not. */
  const fitOf = ({ size }: Dimension): number => {
    if (statedCounts.includes(size)) return 3;
    if (isUsualCount(size)) return 2;
    return isCommonCount(size) ? 1 : size >= 10 && size <= MAX_LIKELY_JOINTS ? 0 : -1;
  };
  const forms: Form[] = [];
  const add = (
    name: string,
    [frames, joints, axis]: readonly Dimension[],
    support: Form['support'],
  ): void => {
    const batch = dimensions.filter((dimension) => ![frames, joints, axis].includes(dimension));
    if (joints.size <= MAX_JOINTS)
      forms.push({
        name,
        batch,
        frames,
        joints,
        axisStride: axis.stride,
        hasConfidence: name === CONFIDENCE_FORM,
        support,
      });
  };

  if (shape.length === 2) {
    if (last.size === 3 && fitOf(middle) >= 2)
      add(
        'joints × 3',
        [{ size: 1, stride: 1 }, middle, last],
        fitOf(middle) === 3 || [17, 22, 24, 32].includes(middle.size) ? 'evident' : 'possible',
      );
  } else if (last.size === 3) {
    // Frames × joints × 3 × 3 is the shape of rotation matrices.
    if (shape.length > 3 && middle.size === 3 && !statedCounts.includes(3)) return [];
    const mayBePeople = shape.length > 3 && first.size <= MAX_PEOPLE && outer.size > MAX_PEOPLE;
    add(PLAIN_FORM, [first, middle, last], 'evident');
    if (mayBePeople) add('frames × people × joints × 3', [outer, middle, last], 'likely');
    if (fitOf(first) > fitOf(middle) || (fitOf(first) >= 0 && fitOf(middle) < 2))
      add('joints × frames × 3', [middle, first, last], 'likely');
  } else if (last.size === 4 && fitOf(middle) >= 1) {
    // Quaternions have this shape too.
    add(CONFIDENCE_FORM, [first, middle, last], 'possible');
  } else if (middle.size === 3) {
    const supportOf = (joints: Dimension, frames: Dimension): Form['support'] =>
      fitOf(joints) === 0 ? 'possible' : fitOf(joints) > fitOf(frames) ? 'evident' : 'likely';
    if (fitOf(first) >= 0) add('joints × 3 × frames', [last, first, middle], supportOf(first, last));
    if (fitOf(last) >= 0) add('frames × 3 × joints', [first, last, middle], supportOf(last, first));
  }
  const joints = { size: last.size / 3, stride: 3 * last.stride };
  if (last.size > 3 && Number.isInteger(joints.size) && fitOf(joints) >= 0) {
    // Rows of SMPL's joint counts hold its rotations just as often.
    const isUsual = shape.length === 2 && [17, 32].includes(joints.size);
    add(FLAT_FORM, [middle, joints, last], isUsual || fitOf(joints) === 3 ? 'evident' : 'possible');
  }
  return [...forms, ...interGenForms(dimensions)];
}

/** One clip of an array, decoded when asked for. */
export interface Motion {
  /** The frames that the bytes hold whole. */
  readonly frameCount: number;
  /** frames × joints × 3. A joint with any value that is not finite is NaN throughout. */
  readonly read: (firstIndex: number, frameCount: number) => Float32Array;
}

/** Clips are counted through the batch's dimensions with the last changing fastest. */
export function motionOf(
  { batch, frames, joints, axisStride, hasConfidence }: Form,
  values: Values,
  clipIndex: number,
): Motion {
  let [start, rest] = [0, clipIndex];
  for (const { size, stride } of batch.toReversed()) {
    start += (rest % size) * stride;
    rest = Math.floor(rest / size);
  }
  const firstFrameEnd = start + (joints.size - 1) * joints.stride + (hasConfidence ? 3 : 2) * axisStride;
  const whole = Math.floor((values.count - 1 - firstFrameEnd) / frames.stride) + 1;
  const frameCount = clamp(frames.size, 0, whole);
  return {
    frameCount,
    read(firstIndex, count) {
      const positions = new Float32Array(count * joints.size * 3).fill(NaN);
      for (let frame = Math.max(0, firstIndex); frame < Math.min(frameCount, firstIndex + count); frame++) {
        for (let joint = 0; joint < joints.size; joint++) {
          const from = start + frame * frames.stride + joint * joints.stride;
          const to = ((frame - firstIndex) * joints.size + joint) * 3;
          for (let axis = 0; axis < 3; axis++) positions[to + axis] = values.at(from + axis * axisStride);
          const isUnseen = hasConfidence && values.at(from + 3 * axisStride) === 0;
          if (isUnseen || !Number.isFinite(positions[to] + positions[to + 1] + positions[to + 2]))
            positions.fill(NaN, to, to + 3);
        }
      }
      return positions;
    },
  };
}

/** Poses from all through a clip, less the rows of zeros that pad it to its batch's length. */
export function samplePoses({ frameCount, read }: Motion): Poses {
  const count = Math.min(frameCount, SAMPLED_FRAMES);
  return Array.from({ length: count }, (_, i) => read(Math.floor((i * frameCount) / count), 1)).filter(
    (pose) => pose.some(Boolean),
  );
}

/** What an array of this shape probably is, as a sentence to follow a refusal; or nothing. */
export function shapeHint(shape: readonly number[]): string {
  const [last, middle] = shape.toReversed();
  if (shape.length < 2) return '';
  if (shape.includes(0)) return t` ${shapeText(shape)} holds no values.`;
  if ([66, 72, 156, 165].includes(last) || (last === 3 && middle === 3))
    return t` These are probably rotations. If they are SMPL's, choose that layout: in the viewer, or with --layout smpl.`;
  if (last === 3 && middle > MAX_JOINTS && shape.length > 2) return t` The limit is ${MAX_JOINTS} joints.`;
  return last === 2 && shape.length > 2 ? t` Points in two dimensions are not read.` : '';
}

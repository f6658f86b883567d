import { t } from '@vscode/l10n';
import { productOf } from '../../model/arithmetic';
import type { Poses } from './guessLayout';
import { isUsualCount } from './layouts';
import { type NpyHeader, shapeText } from './npyHeader';
import type { Values } from './npyValues';

/** Room for the vertices of a body mesh. */
export const MOST_JOINTS = 20000;
const SAMPLED_FRAMES = 24;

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
  /** Whether the shape is evidence enough. If not, the values must fit a layout. */
  readonly isEvident: boolean;
}

export const PLAIN_FORM = 'frames × joints × 3';
const FLAT_FORM = 'frames × (3·joints)';

/** The forms that a shape allows, likeliest first. `statedJoints` is a joint count that the file gives. */
export function formsOf({ shape, strides }: NpyHeader, statedJoints?: number): Form[] {
  if (shape.length < 2 || shape.includes(0)) return [];
  const dimensions = shape.map((size, axis) => ({ size, stride: strides[axis] }));
  const [last, middle, first] = dimensions.toReversed();
  const isKnown = ({ size }: Dimension): boolean => size === statedJoints || isUsualCount(size);
  const forms: Form[] = [];
  const add = (
    name: string,
    frames: Dimension,
    joints: Dimension,
    axis: Dimension,
    isEvident: boolean,
  ): void => {
    const batch = dimensions.slice(0, name === FLAT_FORM ? -2 : -3);
    if (joints.size <= MOST_JOINTS)
      forms.push({ name, batch, frames, joints, axisStride: axis.stride, isEvident });
  };

  if (shape.length === 2) {
    if (last.size === 3 && isKnown(middle)) add('joints × 3', { size: 1, stride: 1 }, middle, last, true);
  } else if (last.size === 3) {
    // Frames × joints × 3 × 3 is the shape of rotation matrices.
    const isMatrices = shape.length > 3 && middle.size === 3 && statedJoints !== 3;
    if (!isMatrices) add(PLAIN_FORM, first, middle, last, true);
    if (!isMatrices && isKnown(first) && !isKnown(middle))
      add('joints × frames × 3', middle, first, last, false);
  } else if (middle.size === 3) {
    if (isKnown(first)) add('joints × 3 × frames', last, first, middle, !isKnown(last));
    if (isKnown(last)) add('frames × 3 × joints', first, last, middle, !isKnown(first));
  }
  const joints = { size: last.size / 3, stride: 3 * last.stride };
  if (last.size > 3 && isKnown(joints)) {
    // SMPL's rotation vectors are saved 66 or 72 to a row too.
    const isEvident = joints.size === statedJoints || (shape.length === 2 && ![66, 72].includes(last.size));
    add(FLAT_FORM, middle, joints, last, isEvident);
  }
  return forms;
}

export function clipCountOf({ batch }: Form): number {
  return productOf(batch.map(({ size }) => size));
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
  { batch, frames, joints, axisStride }: Form,
  values: Values,
  clipIndex: number,
): Motion {
  let [start, rest] = [0, clipIndex];
  for (const { size, stride } of batch.toReversed()) {
    start += (rest % size) * stride;
    rest = Math.floor(rest / size);
  }
  const firstFrameEnd = start + (joints.size - 1) * joints.stride + 2 * axisStride;
  const whole = Math.floor((values.count - 1 - firstFrameEnd) / frames.stride) + 1;
  const frameCount = Math.max(0, Math.min(frames.size, whole));
  return {
    frameCount,
    read(firstIndex, count) {
      const positions = new Float32Array(count * joints.size * 3).fill(NaN);
      for (let frame = Math.max(0, firstIndex); frame < Math.min(frameCount, firstIndex + count); frame++) {
        for (let joint = 0; joint < joints.size; joint++) {
          const from = start + frame * frames.stride + joint * joints.stride;
          const to = ((frame - firstIndex) * joints.size + joint) * 3;
          for (let axis = 0; axis < 3; axis++) positions[to + axis] = values.at(from + axis * axisStride);
          if (!Number.isFinite(positions[to] + positions[to + 1] + positions[to + 2]))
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
  if (last === 263 || last === 251)
    return t` Rows of ${last} are usually HumanML3D or KIT features: recover the joint positions first.`;
  if ([66, 72, 156, 165].includes(last) || (last === 3 && middle === 3))
    return t` These are probably SMPL rotations: run the body model and save its joints.`;
  if (last === 3 && middle > MOST_JOINTS && shape.length > 2) return t` The limit is ${MOST_JOINTS} joints.`;
  return last === 2 && shape.length > 2 ? t` Points in two dimensions are not read.` : '';
}

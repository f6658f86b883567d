import type { NpyValue, ShapedArray } from '../formats/arrays/write/npyBytes';
import { Refusal } from '../model/refusal';
import { FRAME_RATE, layoutOf, type CharacterRig } from './body';
import type { Take } from './data/take';
import type { TakeSet } from './data/takeSet';

/** In frames at `FRAME_RATE`. */
export interface WindowShape {
  readonly history: number;
  readonly future: number;
  readonly stride: number;
}

export const DEFAULT_WINDOWS: WindowShape = { history: 16, future: 20, stride: 4 };
const VERSION = 1;

export function windowCount({ frameCount }: Take, { history, future, stride }: WindowShape): number {
  return Math.max(0, Math.floor((frameCount - history - future) / stride) + 1);
}

/** A name for each entry of a frame. */
export function featureNames({ skeleton, movingJoints }: CharacterRig): string[] {
  const columns = ['xx', 'xy', 'xz', 'yx', 'yy', 'yz'];
  return [
    ...['velocity_left', 'velocity_forward', 'turn', 'height'],
    ...movingJoints.flatMap((joint) => columns.map((column) => `${skeleton.joints[joint].name}.${column}`)),
    ...['left_heel', 'left_toe', 'right_heel', 'right_toe', 'phase_step'],
  ];
}

/** One side of the split. Windows overlap, so each is a view of its take until it is written. */
function splitArrays(
  prefix: string,
  takes: readonly Take[],
  size: number,
  shape: WindowShape,
  fileIndices: ReadonlyMap<string, number>,
): Record<string, ShapedArray> {
  const { history, future, stride } = shape;
  const length = history + future;
  const count = takes.reduce((sum, take) => sum + windowCount(take, shape), 0);
  function* each<Run>(runOf: (take: Take, start: number) => Run): Generator<Run> {
    for (const take of takes)
      for (let index = 0; index < windowCount(take, shape); index++) yield runOf(take, index * stride);
  }
  const frames = (first: number, frameCount: number): ShapedArray => ({
    type: 'float32',
    shape: [count, frameCount, size],
    runs: each((take, start) =>
      take.frames.subarray((start + first) * size, (start + first + frameCount) * size),
    ),
  });
  const arrays: Record<string, ShapedArray> = {
    history: frames(0, history),
    future: frames(history, future),
    phase: {
      type: 'float32',
      shape: [count, length],
      runs: each(({ phases }, start) =>
        Float32Array.from(phases.subarray(start, start + length), (phase) => {
          const within = phase - 2 * Math.PI * Math.floor(phase / (2 * Math.PI));
          // Rounding can reach a whole turn.
          return Math.fround(within) < 2 * Math.PI ? within : 0;
        }),
      ),
    },
    controls: {
      type: 'float32',
      shape: [count, length, 2],
      runs: each(({ controls }, start) => controls.subarray(start * 2, (start + length) * 2)),
    },
    file: {
      type: 'int32',
      shape: [count],
      runs: each(({ name }) => Int32Array.of(fileIndices.get(name) ?? -1)),
    },
    start: { type: 'int32', shape: [count], runs: each((_, start) => Int32Array.of(start)) },
    mirrored: { type: 'bool', shape: [count], runs: each(({ isMirrored }) => Uint8Array.of(+isMirrored)) },
  };
  return Object.fromEntries(Object.entries(arrays).map(([name, array]) => [`${prefix}_${name}`, array]));
}

/** The arrays of a dataset's npz, as docs/pfnn.md lists them. Throws `Refusal`. */
export function datasetArrays(set: TakeSet, shape: WindowShape): Record<string, NpyValue> {
  const { body, training, validation, mean, deviation, leftOut } = set;
  const { joints } = body.skeleton;
  const { size } = layoutOf(body);
  if (!training.some((take) => windowCount(take, shape) > 0)) {
    throw new Refusal(
      'no-takes',
      `No training clip has the ${shape.history + shape.future} frames at ${FRAME_RATE} fps that a window needs.`,
    );
  }
  const files = [...new Set([...training, ...validation].map(({ name }) => name))];
  const fileIndices = new Map(files.map((name, index) => [name, index]));
  const slots = new Map(body.movingJoints.map((joint, slot) => [joint, slot]));
  const parents = Int32Array.from(body.movingJoints, (joint) => slots.get(joints[joint].parent) ?? -1);
  return {
    version: VERSION,
    ...splitArrays('train', training, size, shape, fileIndices),
    ...splitArrays('validation', validation, size, shape, fileIndices),
    mean: { type: 'float32', shape: [size], runs: [mean] },
    deviation: { type: 'float32', shape: [size], runs: [deviation] },
    files,
    left_out: leftOut.map(({ name }) => name),
    retargeted: set.retargeted,
    features: featureNames(body),
    joints: body.movingJoints.map((joint) => joints[joint].name),
    parents: { type: 'int32', shape: [parents.length], runs: [parents] },
    fps: FRAME_RATE,
  };
}

// What a patch works out before it writes frames: their numbers, the digits of lengths, and each column's source.
import { median } from '../../../model/arithmetic';
import { isSameChannel } from '../../../model/channels';
import type { MotionValues, SkeletonClip } from '../../../model/clip';
import { spreadIndices } from '../../../model/frames';
import type { NumberStyle } from '../numberStyle';
import type { RewriteJob } from './rewriteJob';

/** Digits of a typical bone's length that are enough, whatever the file had. */
const ENOUGH_DIGITS = 6;
const MAX_DECIMALS = 40;

function farthestPosition({ skeleton, values, frameCount }: SkeletonClip): number {
  let farthest = 0;
  for (const frameIndex of spreadIndices(frameCount)) {
    for (const { channels, firstColumn } of skeleton.joints) {
      channels.forEach(({ kind }, i) => {
        const value = values[frameIndex * skeleton.columnCount + firstColumn + i];
        if (kind === 'translation') farthest = Math.max(farthest, Math.abs(value));
      });
    }
  }
  return farthest;
}

/** Gives the style for lengths: the file's own, with the decimals that a scale-down would push out of it. */
export function createLengthStyler({
  model,
  clip,
  jointSources,
}: RewriteJob): (style: NumberStyle) => NumberStyle {
  const bones = clip.skeleton.joints
    .flatMap(({ offset, tips, parent }, index) => {
      const source = model.clip.skeleton.joints[jointSources[index]];
      const ends = tips.slice(0, source.tips.length).map((tip, i) => [source.tips[i], tip]);
      return parent < 0 ? ends : [[source.offset, offset], ...ends];
    })
    .map((pair) => pair.map(([x, y, z]) => Math.hypot(x, y, z)));
  const sized = bones.filter(([before, after]) => before > 0 && after > 0);
  const lengths = sized.length > 0 ? sized : [[farthestPosition(model.clip), farthestPosition(clip)]];
  const lost = Math.ceil(median(lengths.map(([before, after]) => Math.log10(before / after))) - 1e-3);
  const enough = ENOUGH_DIGITS - 1 - Math.floor(Math.log10(median(lengths.map(([, after]) => after))));
  return (style) => {
    if (style.exponent || !(lost > 0 && lost < Infinity)) return style;
    return {
      ...style,
      decimals: Math.max(style.decimals, Math.min(style.decimals + lost, enough, MAX_DECIMALS)),
    };
  };
}

/** Relative rounding error that adding up steps and taking them apart again can leave. */
const NOISE = { single: 5e-7, double: 1e-14 };

/**
 * The numbers that the text must hold. Summing root steps and taking differences again adds rounding, so a step that
 * the change has left alone keeps the text's own number.
 */
export function valuesToWrite({ model, clip, frameSources }: RewriteJob): MotionValues {
  if (!model.toWritten) return clip.values;
  const [written, unrepaired] = [model.toWritten(clip), model.toWritten(model.clip)];
  const { columnCount, joints } = clip.skeleton;
  const { channels } = joints[0];
  const noise = model.clip.values instanceof Float32Array ? NOISE.single : NOISE.double;
  const distance = (values: MotionValues, at: number): number =>
    Math.hypot(values[at], values[at + 1], values[at + 2]);
  for (let frame = 0; frame < clip.frameCount; frame++) {
    const [to, from] = [frame * columnCount, frameSources[frame] * columnCount];
    const reach = Math.max(distance(clip.values, to), distance(model.clip.values, from));
    channels.forEach(({ kind }, i) => {
      const slack = noise * (kind === 'translation' ? reach : Math.PI);
      if (Math.abs(written[to + i] - unrepaired[from + i]) <= slack)
        written[to + i] = model.writtenValues[from + i];
    });
  }
  return written;
}

const SAMPLED_FRAMES = 12;

/** Per column of the new clip: where it comes from in the text. */
export interface ColumnPlan {
  /** The column that it replaces, or -1 for an added one. */
  readonly sources: Int32Array;
  /** The column whose separator and width it takes. */
  readonly slots: Int32Array;
  /** A column that seems to hold the same numbers but for their sign, as after mirroring; or -1. */
  readonly mirrors: Int32Array;
  /** Whether columns come or go. */
  readonly isReshaped: boolean;
}

export function planColumns(job: RewriteJob, written: MotionValues): ColumnPlan {
  const before = job.model.clip.skeleton;
  const { joints, columnCount } = job.clip.skeleton;
  const sources = new Int32Array(columnCount);
  joints.forEach(({ channels, firstColumn }, index) => {
    const source = before.joints[job.jointSources[index]];
    channels.forEach((channel, i) => {
      const at =
        channels.length === source.channels.length
          ? i
          : source.channels.findIndex((other) => isSameChannel(other, channel));
      sources[firstColumn + i] = at < 0 ? -1 : source.firstColumn + at;
    });
  });
  let slot = 0;
  return {
    sources,
    slots: sources.map((source) => (slot = source < 0 ? slot : source)),
    mirrors: findMirrors(job, written),
    isReshaped: columnCount !== before.columnCount || sources.some((source, column) => source !== column),
  };
}

function findMirrors({ model, clip, frameSources }: RewriteJob, written: MotionValues): Int32Array {
  const frames = spreadIndices(clip.frameCount, SAMPLED_FRAMES);
  const [oldCount, newCount] = [model.clip.skeleton.columnCount, clip.skeleton.columnCount];
  const byValues = new Map<string, number>();
  for (let column = 0; column < oldCount; column++) {
    const key = frames.map((frame) => Math.abs(model.writtenValues[frameSources[frame] * oldCount + column]));
    byValues.set(key.join(), column);
  }
  return Int32Array.from(
    { length: newCount },
    (_, column) =>
      byValues.get(frames.map((frame) => Math.abs(written[frame * newCount + column])).join()) ?? -1,
  );
}

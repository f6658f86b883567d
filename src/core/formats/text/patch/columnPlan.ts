import { isSameChannel } from '../../../model/channels';
import type { MotionValues } from '../../../model/clip';
import { spreadIndices } from '../../../model/frames';
import type { RewriteJob } from './rewriteJob';

const SAMPLED_FRAMES = 12;

/** Per column of the new clip: where it comes from in the text. */
export interface ColumnPlan {
  /** The column that it replaces, or -1 for an added one. */
  readonly sources: Int32Array;
  /** The column whose separator and width it takes. */
  readonly slots: Int32Array;
  /** A column that seems to hold the same numbers but for their sign, as after mirroring; or -1. */
  readonly twins: Int32Array;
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
    twins: findTwins(job, written),
    isReshaped: columnCount !== before.columnCount || sources.some((source, column) => source !== column),
  };
}

function findTwins({ model, clip, frameSources }: RewriteJob, written: MotionValues): Int32Array {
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

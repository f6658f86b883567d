// A skeleton's motion as curves that can be filtered and interpolated number by number.
import { quat } from 'gl-matrix';
import type { Change } from '../../model/change';
import { columnsOf, isTurning, turnsFreely } from '../../model/channels';
import { frameNumberOf, type SkeletonClip } from '../../model/clip';
import { setChannelRotation } from '../../model/euler';
import { withGapsHeld } from '../../model/frameClock';
import { channelRotation } from '../../model/kinematics';
import type { Channel, Joint } from '../../model/skeleton';
import { createValues, fullTurnIn } from './rebuild';

/** One channel, or a joint's whole rotation as a quaternion, which has no wrap and no gimbal lock. */
export interface Curve {
  readonly joint: number;
  /** Per component, a value for each frame period; NaN where the file lacks one. */
  readonly components: readonly Float64Array[];
  /** Absent for a whole rotation. */
  readonly channel?: Channel;
  /** For the angle of a hinge. */
  readonly fullTurn?: number;
  /**
   * Sets the components at one period. Where values are lacking, it sets just those. The angles of a whole rotation
   * stay nearest to those of the period `near`, by default its own, so that they wrap where the file's do.
   */
  write(period: number, components: readonly number[], near?: number): void;
}

/** A copy of a clip with a frame for every period, so that frames which its numbers skip are gaps like any other. */
export class Curves {
  readonly periodCount: number;
  private readonly even: SkeletonClip;
  /** Per period: the stored frame at or before it. */
  private readonly sources: Int32Array;
  private readonly held: Uint8Array | undefined;

  constructor(private readonly clip: SkeletonClip) {
    const { clip: even, frameSources } = withGapsHeld(clip);
    const { columnCount } = clip.skeleton;
    this.periodCount = even.frameCount;
    this.even = { ...even, values: even.values.slice() };
    this.sources = frameSources ?? Int32Array.from({ length: clip.frameCount }, (_, frame) => frame);
    this.held = even.held?.slice() ?? (frameSources && new Uint8Array(even.values.length));
    for (let period = 0; period < this.periodCount; period++)
      if (this.isSkipped(period)) this.held?.fill(1, period * columnCount, (period + 1) * columnCount);
  }

  /** The period of a stored frame; for the frame after the last, the number of periods. */
  periodOf(frameIndex: number): number {
    return frameIndex < this.clip.frameCount ? this.sources.indexOf(frameIndex) : this.periodCount;
  }

  /** One at a time, as each holds a copy of its values. */
  *of(jointIndices: readonly number[]): Generator<Curve> {
    const { joints } = this.clip.skeleton;
    const fullTurn = fullTurnIn(this.clip.skeleton);
    for (const index of jointIndices) {
      const joint = joints[index];
      const isFree = turnsFreely(joint);
      if (isFree) yield this.rotationCurve(index, joint);
      for (const [i, channel] of joint.channels.entries()) {
        if (isFree && isTurning(channel)) continue;
        yield {
          ...this.channelCurve(index, joint.firstColumn + i),
          channel,
          ...(channel.kind === 'rotation' && { fullTurn }),
        };
      }
    }
  }

  /** The clip with what was written: its stored frames, and those skipped ones that were filled. */
  result(): Change<SkeletonClip> {
    const { clip, even, sources, held } = this;
    const { columnCount } = clip.skeleton;
    // The frame before still stands in for a value that is lacking.
    for (let at = columnCount; held && at < held.length; at++)
      if (held[at]) even.values[at] = even.values[at - columnCount];
    if (this.periodCount === clip.frameCount) return { clip: { ...even, held } };
    const rowOf = <Values extends { subarray(start: number, end: number): Values }>(
      all: Values,
      period: number,
    ): Values => all.subarray(period * columnCount, (period + 1) * columnCount);
    const kept = [...sources.keys()].filter(
      (period) => !this.isSkipped(period) || (held && rowOf(held, period).includes(0)),
    );
    const values = createValues(clip, kept.length * columnCount);
    const keptHeld = new Uint8Array(values.length);
    const frameNumbers: number[] = [];
    kept.forEach((period, frame) => {
      values.set(even.values.subarray(period * columnCount, (period + 1) * columnCount), frame * columnCount);
      if (held) keptHeld.set(rowOf(held, period), frame * columnCount);
      frameNumbers.push(
        this.isSkipped(period)
          ? frameNumbers[frame - 1] + period - kept[frame - 1]
          : frameNumberOf(clip, sources[period]),
      );
    });
    return {
      clip: { ...clip, frameCount: kept.length, values, held: keptHeld, frameNumbers },
      frameSources: kept.map((period) => sources[period]),
    };
  }

  private isSkipped(period: number): boolean {
    return this.sources[period] === this.sources[period - 1];
  }

  /** Per period: whether one of the columns lacks its value. A column that the file never gives is constant, and no gap. */
  private lacking(columns: readonly number[]): (period: number) => boolean {
    const { held, sources } = this;
    const { columnCount } = this.clip.skeleton;
    const given = columns.filter(
      (column) => held && sources.some((_, period) => !held[period * columnCount + column]),
    );
    return (period) => given.some((column) => held?.[period * columnCount + column]);
  }

  private channelCurve(joint: number, column: number): Curve {
    const { values, skeleton } = this.even;
    const lacks = this.lacking([column]);
    const at = (period: number): number => period * skeleton.columnCount + column;
    return {
      joint,
      components: [
        new Float64Array(this.periodCount).map((_, period) => (lacks(period) ? NaN : values[at(period)])),
      ],
      write: (period, [value]) => {
        values[at(period)] = value;
        if (this.held) this.held[at(period)] = 0;
      },
    };
  }

  private rotationCurve(index: number, joint: Joint): Curve {
    const { values, skeleton } = this.even;
    const { held } = this;
    const columns = columnsOf(joint, isTurning);
    const lacks = this.lacking(columns);
    const components = [0, 1, 2, 3].map(() => new Float64Array(this.periodCount).fill(NaN));
    const [rotation, previous] = [new Float64Array(4), new Float64Array(4)];
    for (let period = 0; period < this.periodCount; period++) {
      if (lacks(period)) continue;
      channelRotation(skeleton, joint, values, period * skeleton.columnCount, rotation);
      // A quaternion and its negative are one rotation, and the curve must not jump between them.
      quat.scale(previous, rotation, quat.dot(rotation, previous) < 0 ? -1 : 1);
      for (let i = 0; i < 4; i++) components[i][period] = previous[i];
    }
    const solved = new Float64Array(skeleton.columnCount);
    return {
      joint: index,
      components,
      write(period, [x, y, z, w], near = period) {
        const start = period * skeleton.columnCount;
        setChannelRotation(skeleton, joint, [x, y, z, w], solved, 0, values, near * skeleton.columnCount);
        const isGap = lacks(period);
        for (const column of columns) {
          if (Boolean(held?.[start + column]) !== isGap) continue;
          values[start + column] = solved[column];
          if (held) held[start + column] = 0;
        }
      },
    };
  }
}

// A simulation's rows come at uneven times. Whatever counts time in frames needs them at an even rate first.
import { t } from '@vscode/l10n';
import { fullTurnOf, interpolateAngle } from './angles';
import { median, toDigits, valueAt } from './arithmetic';
import type { Change } from './change';
import type { Clip, SkeletonClip } from './clip';
import { type AnalogData, isTimeSignal, rowTimesOf } from './clipBase';
import { firstIndexWhere } from './firstIndexWhere';
import { interpolateJoint } from './interpolate';
import type { Placement } from './placement';
import { Refusal } from './refusal';

export const MAX_VALUES = 200_000_000;
/** A few very short steps must not multiply the frames without bound. */
const MAX_FRAMES_PER_ROW = 4;
/** Of a step: times are rounded, and a frame this near to a row is that row. */
const ON_ROW = 1e-3;

/** That of the usual step, so that a table which merely lacks some rows keeps the others as they are. */
function usualRate(times: Float64Array): number {
  const mean = (times.length - 1) / (times[times.length - 1] - times[0]);
  const usual = 1 / median(times.subarray(1).map((time, row) => time - times[row]));
  return toDigits(Math.min(Math.max(usual, mean), MAX_FRAMES_PER_ROW * mean), 3);
}

/** The row at a time, with a fraction between two. */
function rowAt(times: Float64Array, seconds: number): number {
  const before = firstIndexWhere(times.length - 2, (row) => times[row + 1] > seconds);
  const share = (seconds - times[before]) / (times[before + 1] - times[before]);
  return before + (share < ON_ROW ? 0 : share < 1 - ON_ROW ? share : 1);
}

function signalsAt(analog: AnalogData, rows: Float64Array, rate: number): AnalogData {
  const kept = [...analog.channels.keys()].filter((index) => !isTimeSignal(analog.channels[index]));
  return {
    channels: kept.map((index) => analog.channels[index]),
    samplesPerFrame: 1,
    rate,
    read(channel) {
      const samples = analog.read(kept[channel]);
      const fullTurn = fullTurnOf(analog.channels[kept[channel]]);
      return Float32Array.from(rows, (row) => {
        const [from, to] = [samples[Math.floor(row)], samples[Math.ceil(row)]];
        return fullTurn ? interpolateAngle(from, to, row % 1, fullTurn) : from + (to - from) * (row % 1);
      });
    },
  };
}

function posesAt({ skeleton, values }: SkeletonClip, rows: Float64Array): Float32Array {
  const { columnCount, joints } = skeleton;
  const out = new Float32Array(rows.length * columnCount);
  rows.forEach((row, frame) => {
    const fromStart = Math.floor(row) * columnCount;
    const between = { values, fromStart, toStart: fromStart + columnCount, fraction: row % 1 };
    if (between.fraction === 0) out.set(values.subarray(fromStart, between.toStart), frame * columnCount);
    else for (const joint of joints) interpolateJoint(skeleton, joint, between, out, frame * columnCount);
  });
  return out;
}

/** The clip interpolated to even steps, with every value at its true time. Any other clip is given back as it is. */
export function withEvenSteps<C extends Clip>(clip: C, frameRate?: number): Change<C> {
  const times = rowTimesOf(clip);
  if (!times || !clip.analog) return { clip };
  const rate = frameRate ?? usualRate(times);
  const frameCount = Math.floor((times[times.length - 1] - times[0]) * rate + ON_ROW) + 1;
  const width = clip.analog.channels.length + (clip.kind === 'skeleton' ? clip.skeleton.columnCount : 0);
  if (!(frameCount * width <= MAX_VALUES)) {
    const limit = MAX_VALUES.toLocaleString('en');
    throw new Refusal('operation', t`At ${rate} fps this clip would pass the limit of ${limit} values.`);
  }
  const rows = new Float64Array(frameCount).map((_, frame) => rowAt(times, times[0] + frame / rate));
  return {
    clip: {
      ...clip,
      frameCount,
      // The rate is our choice, but the times are the file's.
      frameRate: { value: rate, source: frameRate ? 'user' : 'stated' },
      startTime: times[0],
      analog: signalsAt(clip.analog, rows, rate),
      ...(clip.kind === 'skeleton' && { values: posesAt(clip, rows), held: undefined }),
    },
    frameSources: Int32Array.from(rows),
    notes: [
      t`The ${times.length} rows are at uneven times, so they are interpolated to ${frameCount} frames at ${rate} fps.`,
    ],
  };
}

/** Between a table's uneven rows and its even frames. Both can have fractions. */
export interface RowMap {
  readonly rowCount: number;
  readonly frameCount: number;
  readonly rowAt: (frame: number) => number;
  readonly frameAt: (row: number) => number;
}

export interface EvenView {
  readonly clip: Clip;
  readonly placement: Placement;
  /** Present if `clip` was interpolated from uneven rows. */
  readonly rows?: RowMap;
}

const evenClips = new WeakMap<Clip, Clip>();

/** For an analysis that counts time in frames, and gives its results by the rows of the clip that it was given. */
export function evenView(given: EvenView): EvenView {
  const times = given.placement.frameRate.source === 'assumed' && rowTimesOf(given.clip);
  if (!times) return given;
  const clip = evenClips.get(given.clip) ?? withEvenSteps(given.clip).clip;
  evenClips.set(given.clip, clip);
  const { frameCount, frameRate } = clip;
  return {
    clip,
    placement: { ...given.placement, frameRate },
    rows: {
      rowCount: times.length,
      frameCount,
      rowAt: (frame) => rowAt(times, times[0] + frame / frameRate.value),
      frameAt: (row) => (valueAt(times, row) - times[0]) * frameRate.value,
    },
  };
}

/** For each row, the value of the frame nearest to it. */
export function byRow(values: ArrayLike<number>, { rowCount, frameAt }: RowMap): Float32Array {
  return new Float32Array(rowCount).map(
    (_, row) => values[Math.min(Math.round(frameAt(row)), values.length - 1)],
  );
}

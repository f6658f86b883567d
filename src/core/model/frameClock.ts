// An AMC numbers its frames, and the numbers can skip. The stored frames then lie further apart in time.
import { t } from '@vscode/l10n';
import { clamp } from './arithmetic';
import type { Clip, SkeletonClip } from './clip';
import { firstIndexWhere } from './firstIndexWhere';

/** How many frames gaps may add to a clip, as docs/limits.md says. A longer jump is taken for a new numbering. */
const GAP_LIMITS = { frames: 10_000, timesStored: 10, values: 50_000_000 } as const;

export interface FrameClock {
  /** For each stored frame, the frame periods since the first. They rise by at least one, unless they are a table's own times. */
  readonly ticks: Float64Array;
  /** The frames that the gaps lack. */
  readonly missingCount: number;
  /** How many jumps were too long to be gaps. */
  readonly jumpCount: number;
}

const clocks = new WeakMap<object, FrameClock>();

/** A repeat, a step back and a lone wrong number each take one period. */
function measureClock(numbers: ArrayLike<number>, columnCount: number): FrameClock {
  const { frames, timesStored, values } = GAP_LIMITS;
  const limit = Math.min(Math.max(frames, numbers.length * timesStored), values / columnCount);
  const ticks = new Float64Array(numbers.length);
  let [missingCount, jumpCount] = [0, 0];
  for (let index = 1, expected = numbers[0] + 1; index < numbers.length; index++) {
    const number = numbers[index];
    const next = index + 1 < numbers.length ? numbers[index + 1] : Infinity;
    const isStray = number > expected ? next < number : next === expected + 1;
    const missing = isStray ? 0 : Math.max(0, Math.round(number - expected));
    if (missingCount + missing <= limit) missingCount += missing;
    else jumpCount++;
    ticks[index] = index + missingCount;
    expected = (isStray ? expected : number) + 1;
  }
  return { ticks, missingCount, jumpCount };
}

/** Any clip, or what a page has of one. */
interface Numbered {
  readonly kind?: Clip['kind'];
  readonly frameNumbers?: ArrayLike<number>;
  readonly skeleton?: { readonly columnCount: number };
}

/** Undefined where the file does not number its frames. */
export function frameClockOf({ frameNumbers, skeleton }: Numbered): FrameClock | undefined {
  if (!frameNumbers?.length) return undefined;
  const clock = clocks.get(frameNumbers) ?? measureClock(frameNumbers, skeleton?.columnCount ?? 1);
  clocks.set(frameNumbers, clock);
  return clock;
}

/** For rows at uneven times, at their mean rate. */
export function clockOfTimes(times: Float64Array): FrameClock {
  const last = times.length - 1;
  const tickOf = (time: number): number => ((time - times[0]) / (times[last] - times[0])) * last;
  const clock = clocks.get(times) ?? { ticks: times.map(tickOf), missingCount: 0, jumpCount: 0 };
  clocks.set(times, clock);
  return clock;
}

/** The frame periods from the first frame to `frameIndex`, which can have a fraction and lie outside the clip. */
export function tickAt(clock: FrameClock | undefined, frameIndex: number): number {
  if (!clock) return frameIndex;
  const { ticks } = clock;
  const stored = clamp(Math.floor(frameIndex), 0, ticks.length - 1);
  return Math.min(ticks[stored] + frameIndex - stored, ticks.at(stored + 1) ?? Infinity);
}

/** The frame on show after that many periods: in a gap, the one before it. It can lie outside the clip. */
export function frameIndexAtTick(clock: FrameClock | undefined, tick: number): number {
  if (!clock || tick < 0) return Math.floor(tick);
  const { ticks, missingCount } = clock;
  if (tick >= ticks.length + missingCount) return Math.floor(tick) - missingCount;
  return firstIndexWhere(ticks.length, (index) => ticks[index] > tick) - 1;
}

/** A clip's length in frame periods, with its gaps. */
export function tickCountOf(clip: Numbered & { readonly frameCount: number }): number {
  return clip.frameCount + (frameClockOf(clip)?.missingCount ?? 0);
}

/** The clip with a frame for every period: each gap holds the pose before it. */
export function withGapsHeld(clip: SkeletonClip): {
  clip: SkeletonClip;
  /** For each frame, the stored frame that it shows. */
  frameSources?: Int32Array;
  notes: string[];
} {
  const clock = frameClockOf(clip);
  if (!clock) return { clip, notes: [] };
  const { missingCount, jumpCount } = clock;
  const notes: string[] = [];
  if (jumpCount > 0)
    notes.push(t`The frame numbers jump too far for a gap; the frames on both sides follow one another.`);
  if (missingCount === 0) return { clip, notes };
  notes.push(t`The frame numbers skip ${missingCount} in all; the pose before a gap is held through it.`);

  const { columnCount } = clip.skeleton;
  const frameCount = clip.frameCount + missingCount;
  const frameSources = Int32Array.from({ length: frameCount }, (_, tick) => frameIndexAtTick(clock, tick));
  const spread = <Values extends Float32Array | Float64Array | Uint8Array>(
    from: Values,
    to: Values,
  ): Values => {
    frameSources.forEach((source, frame) =>
      to.set(from.subarray(source * columnCount, (source + 1) * columnCount), frame * columnCount),
    );
    return to;
  };
  const length = frameCount * columnCount;
  const values = spread(
    clip.values,
    new (clip.values instanceof Float64Array ? Float64Array : Float32Array)(length),
  );
  const held = clip.held && spread(clip.held, new Uint8Array(length));
  return { clip: { ...clip, frameCount, values, held, frameNumbers: undefined }, frameSources, notes };
}

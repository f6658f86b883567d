import { clamp } from '../../src/core/model/arithmetic';
import { frameIndexAtTick, tickAt } from '../../src/core/model/frameClock';
import type { WireCursor } from '../../src/protocol';
import { clockOf } from '../figure/clipFacts';
import { onChange } from '../ui/signals';
import { DisplayClock } from './displayClock';
import { post } from './host';
import { mainClip, markPosed, selectedItems, state } from './viewerState';

const PREFETCH_SECONDS = 2;

/** Moves the playhead, keeps the figures posed at it, and reports to the host where the user has gone. */
class Playback {
  private readonly display = new DisplayClock((seconds) => this.advance(seconds));
  /** How far the playhead is into its frame, in frame periods: below 1, unless a gap follows the frame. */
  private frameFraction = 0;
  private readonly waits = new Set<() => boolean>();

  constructor() {
    onChange(
      () => [state.figures, state.frameIndex, state.rest],
      () => this.pose(),
    );
    onChange(
      () => [state.playing, state.visible],
      () => this.runClock(),
    );
  }

  /** Holds the clock while something that keeps step with it is late. Gives the function that ends this. */
  waitWhile(isLate: () => boolean): () => void {
    this.waits.add(isLate);
    return () => void this.waits.delete(isLate);
  }

  toggle(): void {
    const { playing, frameIndex, range } = state;
    const firstIndex = range?.start ?? 0;
    const lastIndex = (range?.end ?? this.frameCount) - 1;
    if (playing) this.seek(frameIndex);
    else if (this.frameCount > 1) {
      const goesOn = frameIndex >= firstIndex && frameIndex < lastIndex;
      state.set({ playing: true, rest: false, frameIndex: goesOn ? frameIndex : firstIndex });
    }
  }

  /** Pauses on the nearest frame that the clip has, and reveals its text, or that of one channel in it. */
  seek(frameIndex: number, channel?: Omit<WireCursor, 'frameIndex'>): void {
    if (this.frameCount === 0) return;
    const seekVersion = state.seekVersion + 1;
    state.set({ frameIndex: this.nearest(frameIndex), seekVersion, rest: false, playing: false });
    this.reveal(channel);
  }

  /** Marks the frames from one to another, both included and in either order. Playback stays within them. */
  mark(oneFrameIndex: number, otherFrameIndex: number): void {
    if (this.frameCount === 0) return;
    const start = this.nearest(Math.min(oneFrameIndex, otherFrameIndex));
    const end = this.nearest(Math.max(oneFrameIndex, otherFrameIndex)) + 1;
    const { range } = state;
    if (range?.start !== start || range.end !== end) state.set({ range: { start, end } });
  }

  step(frames: number): void {
    const { frameIndex, rest } = state;
    this.seek(rest ? frameIndex : frameIndex + frames);
  }

  /** Selects a joint or marker, and reveals its text. With `toggling`, the rest of the selection stays. */
  pick(index: number | undefined, toggling = false): void {
    const before = toggling ? selectedItems() : [];
    const after = before.filter((other) => other !== index);
    if (index !== undefined && after.length === before.length) after.push(index);
    state.set({ selected: after.pop(), alsoSelected: after });
    if (index !== undefined) this.reveal();
  }

  /** Poses each figure whose frame has arrived, and asks for the frames that come next. */
  pose(): void {
    const { figures, frameIndex, rest, speed, loop } = state;
    let hasMoved = false;
    let waitingForFrames = false;
    for (const figure of figures) {
      const { frameCount, placement } = figure.clip;
      const main = figures[0].clip;
      const seconds = tickAt(clockOf(main), frameIndex) / main.placement.frameRate.value;
      // Several rows of a table can lie within one period.
      const wanted = figure === figures[0] && main.rowTimes ? frameIndex : figure.frameIndexAt(seconds);
      const ownIndex = clamp(wanted, 0, frameCount - 1);
      const isOutOfTime = !rest && frameCount > 0 && wanted !== ownIndex;
      if (isOutOfTime !== figure.isOutOfTime) hasMoved = true;
      figure.isOutOfTime = isOutOfTime;
      const outcome = figure.show(rest || frameCount === 0 ? 'rest' : ownIndex);
      if (outcome === 'waiting') waitingForFrames = true;
      if (outcome === 'posed') hasMoved = true;
      figure.frames.fetchAround(
        ownIndex,
        Math.ceil(PREFETCH_SECONDS * placement.frameRate.value * speed),
        loop,
      );
    }
    state.set({ waitingForFrames });
    if (hasMoved) markPosed();
  }

  private get frameCount(): number {
    return mainClip()?.frameCount ?? 0;
  }

  private nearest(frameIndex: number): number {
    return clamp(Math.round(frameIndex), 0, this.frameCount - 1);
  }

  private reveal(channel?: Omit<WireCursor, 'frameIndex'>): void {
    const clip = mainClip();
    if (!clip) return;
    const cursor = { frameIndex: state.rest ? undefined : state.frameIndex, jointIndex: state.selected };
    post({ type: 'reveal', source: clip.source, cursor: { ...cursor, ...channel } });
  }

  private runClock(): void {
    this.frameFraction = 0;
    this.display.run(state.playing && state.visible);
  }

  private advance(seconds: number): void {
    const clip = mainClip();
    if (!clip || state.waitingForFrames || [...this.waits].some((isLate) => isLate())) return;

    const clock = clockOf(clip);
    const elapsed = seconds * clip.placement.frameRate.value * state.speed;
    const position = tickAt(clock, state.frameIndex) + this.frameFraction + elapsed;
    const lastIndex = (state.range?.end ?? clip.frameCount) - 1;
    const start = tickAt(clock, state.range?.start ?? 0);
    const end = tickAt(clock, lastIndex) + 1;
    if (position >= end && !state.loop) return this.seek(lastIndex);
    const looped = start + (Math.max(0, position - start) % (end - start));
    const frameIndex = frameIndexAtTick(clock, looped);
    this.frameFraction = looped - tickAt(clock, frameIndex);
    state.set({ frameIndex });
  }
}

export const playback = new Playback();

import { frameIndexAtTick, tickAt } from '../../src/core/model/frameClock';
import type { ToHost, WireCursor } from '../../src/protocol';
import { clockOf } from '../figure/clipFacts';
import type { Store } from './store';
import { mainClip, selectionOf, type ViewerState } from './viewerState';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4] as const;

/** A longer pause between two ticks is a stall, and is not made up for. */
const LONGEST_TICK_SECONDS = 0.25;
const PREFETCH_SECONDS = 2;

/** Moves the playhead, keeps the figures posed at it, and tells the host where the user has gone. */
export class Playback {
  private tickRequest: number | undefined;
  /** NaN before the first tick: a field that holds only numbers is written in place. */
  private lastTickMs = NaN;
  private tickSeconds = 0;
  /** How far the playhead is into its frame, in frame periods: below 1, unless a gap follows the frame. */
  private frameFraction = 0;
  /** Patches that every played frame reuses. */
  private readonly posed = { poseVersion: 0, lackingVersion: 0, waitingForFrames: false };
  private readonly advanced = { frameIndex: 0 };

  constructor(
    private readonly store: Store<ViewerState>,
    private readonly post: (message: ToHost) => void,
  ) {
    store.watch(['figures', 'frameIndex', 'rest'], () => this.pose());
    store.watch(['playing', 'visible'], () => this.runClock());
  }

  toggle(): void {
    const { playing, frameIndex, range } = this.store.state;
    const firstIndex = range?.start ?? 0;
    const lastIndex = (range?.end ?? this.frameCount) - 1;
    if (playing) this.seek(frameIndex);
    else if (this.frameCount > 1) {
      const goesOn = frameIndex >= firstIndex && frameIndex < lastIndex;
      this.store.set({ playing: true, rest: false, frameIndex: goesOn ? frameIndex : firstIndex });
    }
  }

  /** Pauses on the nearest frame that the clip has, and reveals its text, or that of one channel in it. */
  seek(frameIndex: number, channel?: Omit<WireCursor, 'frameIndex'>): void {
    if (this.frameCount === 0) return;
    const seekVersion = this.store.state.seekVersion + 1;
    this.store.set({ frameIndex: this.nearest(frameIndex), seekVersion, rest: false, playing: false });
    this.reveal(channel);
  }

  /** Marks the frames from one to another, both included and in either order. Playback stays within them. */
  mark(oneFrameIndex: number, otherFrameIndex: number): void {
    if (this.frameCount === 0) return;
    const start = this.nearest(Math.min(oneFrameIndex, otherFrameIndex));
    const end = this.nearest(Math.max(oneFrameIndex, otherFrameIndex)) + 1;
    const { range } = this.store.state;
    if (range?.start !== start || range.end !== end) this.store.set({ range: { start, end } });
  }

  step(frames: number): void {
    const { frameIndex, rest } = this.store.state;
    this.seek(rest ? frameIndex : frameIndex + frames);
  }

  /** Selects a joint or marker, and reveals its text. With `toggling`, the rest of the selection stays. */
  pick(index: number | undefined, toggling = false): void {
    const before = toggling ? selectionOf(this.store.state) : [];
    const after = before.filter((other) => other !== index);
    if (index !== undefined && after.length === before.length) after.push(index);
    this.store.set({ selected: after.pop(), alsoSelected: after });
    if (index !== undefined) this.reveal();
  }

  /** Poses each figure whose frame has arrived, and asks for the frames that come next. */
  pose(): void {
    const { figures, frameIndex, rest, speed, loop } = this.store.state;
    let { poseVersion, lackingVersion } = this.store.state;
    let waitingForFrames = false;
    for (let i = 0; i < figures.length; i++) {
      const figure = figures[i];
      const { frameCount, placement } = figure.clip;
      const main = figures[0].clip;
      const wanted = figure.frameIndexAt(tickAt(clockOf(main), frameIndex) / main.placement.frameRate.value);
      const ownIndex = Math.min(Math.max(0, wanted), frameCount - 1);
      const isOutOfTime = !rest && frameCount > 0 && wanted !== ownIndex;
      if (isOutOfTime !== figure.isOutOfTime) poseVersion++;
      figure.isOutOfTime = isOutOfTime;
      const outcome = figure.show(rest || frameCount === 0 ? 'rest' : ownIndex);
      if (outcome === 'waiting') waitingForFrames = true;
      if (outcome === 'posed') poseVersion++;
      if (outcome === 'posed' && figure.lackingChanged) lackingVersion++;
      figure.frames.fetchAround(
        ownIndex,
        Math.ceil(PREFETCH_SECONDS * placement.frameRate.value * speed),
        loop,
      );
    }
    this.posed.poseVersion = poseVersion;
    this.posed.lackingVersion = lackingVersion;
    this.posed.waitingForFrames = waitingForFrames;
    this.store.set(this.posed);
  }

  private get frameCount(): number {
    return mainClip(this.store.state)?.frameCount ?? 0;
  }

  private nearest(frameIndex: number): number {
    return Math.max(0, Math.min(Math.round(frameIndex), this.frameCount - 1));
  }

  private reveal(channel?: Omit<WireCursor, 'frameIndex'>): void {
    const { state } = this.store;
    const clip = mainClip(state);
    if (!clip) return;
    const cursor = { frameIndex: state.rest ? undefined : state.frameIndex, jointIndex: state.selected };
    this.post({ type: 'reveal', source: clip.source, cursor: { ...cursor, ...channel } });
  }

  private runClock(): void {
    if (this.tickRequest !== undefined) cancelAnimationFrame(this.tickRequest);
    const { playing, visible } = this.store.state;
    this.lastTickMs = NaN;
    this.frameFraction = 0;
    this.tickRequest = playing && visible ? requestAnimationFrame(this.tick) : undefined;
  }

  private readonly tick = (nowMs: number): void => {
    this.tickRequest = undefined;
    this.tickSeconds = Math.min((nowMs - this.lastTickMs || 0) / 1000, LONGEST_TICK_SECONDS);
    this.lastTickMs = nowMs;
    this.advance();
    // Callbacks run in the order of asking. A tick that ran ahead of the scene's draw would find that draw still
    // due and ask for no other, so that every second display frame had none.
    const { playing, visible } = this.store.state;
    if (playing && visible) this.tickRequest ??= requestAnimationFrame(this.tick);
  };

  private advance(): void {
    const { state } = this.store;
    const clip = mainClip(state);
    if (!clip || state.waitingForFrames) return;

    const clock = clockOf(clip);
    const elapsed = this.tickSeconds * clip.placement.frameRate.value * state.speed;
    const position = tickAt(clock, state.frameIndex) + this.frameFraction + elapsed;
    const lastIndex = (state.range?.end ?? clip.frameCount) - 1;
    const start = tickAt(clock, state.range?.start ?? 0);
    const end = tickAt(clock, lastIndex) + 1;
    if (position >= end && !state.loop) return this.seek(lastIndex);
    const looped = start + (Math.max(0, position - start) % (end - start));
    this.advanced.frameIndex = frameIndexAtTick(clock, looped);
    this.frameFraction = looped - tickAt(clock, this.advanced.frameIndex);
    this.store.set(this.advanced);
  }
}

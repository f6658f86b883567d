import { clamp } from '../../../src/core/model/arithmetic';
import type { FrameSpan } from '../../../src/core/model/frames';
import type { WireClip } from '../../../src/protocol';
import { mainClip, state } from '../../state/viewerState';
import { plotsState } from './state';

const MIN_FRAMES = 2;

/** Analog samples run on through the last frame. */
function wholeLength({ figure, frameCount }: WireClip): number {
  return Math.max(1, figure.kind === 'markers' && figure.counts.channels > 0 ? frameCount : frameCount - 1);
}

export function visibleSpan(): FrameSpan {
  const clip = mainClip();
  return plotsState.plotSpan ?? { start: 0, end: clip ? wholeLength(clip) : 1 };
}

function showSpan(start: number, length: number): void {
  const clip = mainClip();
  if (!clip) return;
  const slack = wholeLength(clip) - length;
  const from = clamp(start, 0, slack);
  plotsState.set({ plotSpan: slack > 1e-6 ? { start: from, end: from + length } : undefined });
}

/** A factor below 1 zooms in. The anchor, by default the playhead if it is in view, stays where it is. */
export function zoomSpan(factor: number, anchorFrameIndex?: number): void {
  const { start, end } = visibleSpan();
  const { frameIndex } = state;
  const anchor =
    anchorFrameIndex ?? (frameIndex >= start && frameIndex <= end ? frameIndex : (start + end) / 2);
  const length = Math.max(MIN_FRAMES, (end - start) * factor);
  showSpan(anchor - ((anchor - start) * length) / (end - start), length);
}

/** Moves by a share of the visible length. */
export function panSpan(share: number): void {
  const { start, end } = visibleSpan();
  showSpan(start + share * (end - start), end - start);
}

/** Scrolls a zoomed view when the playhead leaves it. */
export function followPlayhead(): void {
  const { plotSpan } = plotsState;
  const { frameIndex } = state;
  if (!plotSpan || (frameIndex >= plotSpan.start && frameIndex <= plotSpan.end)) return;
  const length = plotSpan.end - plotSpan.start;
  showSpan(frameIndex - length * (frameIndex > plotSpan.end ? 0.1 : 0.5), length);
}

/** What to ask the host for: a little more than is visible, on a grid, so that small moves ask nothing new. */
export function spanToFetch({ start, end }: FrameSpan, pixels: number): FrameSpan & { columns: number } {
  const grain = Math.max(1, 2 ** Math.floor(Math.log2((end - start) / 4)));
  const first = Math.floor(start / grain) * grain;
  const last = (Math.floor(end / grain) + 1) * grain + 1;
  const columns = Math.ceil((pixels * (last - first)) / (end - start) / 512) * 512;
  return { start: first, end: last, columns: Math.max(512, columns) };
}

import type { FrameSpan } from '../../../core/model/frames';

interface Numbering {
  readonly firstFrame: number;
  readonly frameCount: number;
}

/** Frame numbers as the timeline shows them, both ends included: `10-250`. */
export function formatFrames({ firstFrame }: Numbering, { start, end }: FrameSpan): string {
  return `${firstFrame + start}-${firstFrame + end - 1}`;
}

/** Nothing, unless the frames are in order and within the trial. One number is one frame. */
export function parseFrames({ firstFrame, frameCount }: Numbering, text: string): FrameSpan | undefined {
  const match = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(text.trim());
  if (!match) return undefined;
  const start = Number(match[1]) - firstFrame;
  const end = Number(match[2] ?? match[1]) - firstFrame + 1;
  return start >= 0 && start < end && end <= frameCount ? { start, end } : undefined;
}

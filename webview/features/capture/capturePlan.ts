import { t } from '@vscode/l10n';
import { type FrameClock, frameIndexAtTick, tickAt } from '../../../src/core/model/frameClock';
import type { FrameSpan } from '../../../src/core/model/frames';
import type { PixelSize } from '../../../src/core/render/raster/picture';
import { STRIP_ASPECT } from '../../../src/core/render/scene/strip';
import type { CaptureFormat, CaptureState } from './state';

export const MIN_SIDE_PIXELS = 16;
export const MAX_FILE_BYTES = 200e6;

/** `usualSide` bounds the size that is taken from the screen. Browsers slow a GIF of over 50 fps right down. */
export const FORMAT_FACTS = {
  png: { name: 'PNG', maxSide: 4096, usualSide: 4096, maxFrames: 1, maxRate: 60 },
  strip: { name: t`Poses`, maxSide: 4096, usualSide: 2100, maxFrames: 1, maxRate: 60 },
  gif: { name: 'GIF', maxSide: 1920, usualSide: 640, maxFrames: 1800, maxRate: 50 },
  video: { name: t`Video`, maxSide: 4096, usualSide: 1920, maxFrames: 18000, maxRate: 60 },
} as const;

export const isStill = (format: CaptureFormat): boolean => FORMAT_FACTS[format].maxFrames === 1;

export interface CapturePlan extends PixelSize {
  readonly format: CaptureFormat;
  readonly transparent: boolean;
  /** The clip's frames that it is made from. */
  readonly span: FrameSpan;
  /** The capture's own frames, and how many of them go in a second. */
  readonly frameCount: number;
  readonly frameRate: number;
  /** The highest `frameRate` that the format and the clip allow. */
  readonly topRate: number;
  /** The clip's frame that is nearest in time to one of the capture's. */
  readonly clipIndexAt: (index: number) => number;
  /** The limit that it breaks. */
  readonly refusal?: string;
}

/** The clip's frames to capture, end excluded, and its frames a second. */
export interface CaptureSpan {
  readonly start: number;
  readonly end: number;
  readonly frameRate: number;
  /** Where frame numbers skip, the pose is held through the gap, as in playback. */
  readonly clock?: FrameClock;
}

export function planCapture(
  format: CaptureFormat,
  choices: Pick<CaptureState, 'captureSizes' | 'captureRate' | 'captureTransparent'>,
  screen: PixelSize,
  { start, end, frameRate: clipRate, clock }: CaptureSpan,
): CapturePlan {
  const { maxSide, maxFrames, maxRate } = FORMAT_FACTS[format];
  const { usualSide } = FORMAT_FACTS.strip;
  const shape = format === 'strip' ? { width: usualSide, height: usualSide / STRIP_ASPECT } : screen;
  const { width, height } = sizeOf(format, choices.captureSizes[format] ?? {}, shape);
  // Above the clip's own rate, some frames would be shown twice, which stutters.
  const topRate = Math.min(maxRate, Math.max(1, clipRate));
  const frameRate = Math.min(choices.captureRate, topRate);
  const [firstTick, lastTick] = [tickAt(clock, start), tickAt(clock, end - 1)];
  const seconds = (lastTick + 1 - firstTick) / clipRate;
  const frameCount = isStill(format) ? 1 : Math.max(1, Math.round(seconds * frameRate));
  let refusal: string | undefined;
  if (!(Math.min(width, height) >= MIN_SIDE_PIXELS && Math.max(width, height) <= maxSide)) {
    refusal = t`Each side must be from ${MIN_SIDE_PIXELS} to ${maxSide} pixels.`;
  } else if (frameCount > maxFrames) {
    refusal = t`That is ${frameCount} frames, and the limit is ${maxFrames}. Mark a shorter range, or lower the frame rate.`;
  }
  return {
    format,
    width,
    height,
    transparent: isStill(format) && choices.captureTransparent,
    span: { start, end },
    frameCount,
    frameRate,
    topRate,
    clipIndexAt: (index) =>
      frameIndexAtTick(clock, Math.min(firstTick + Math.round((index * clipRate) / frameRate), lastTick)),
    refusal,
  };
}

function sizeOf(format: CaptureFormat, { width, height }: Partial<PixelSize>, screen: PixelSize): PixelSize {
  let scale = Math.min(1, FORMAT_FACTS[format].usualSide / Math.max(screen.width, screen.height));
  if (width !== undefined) scale = width / screen.width;
  else if (height !== undefined) scale = height / screen.height;
  // Video stores colour for blocks of 2 × 2 pixels.
  const step = format === 'video' ? 2 : 1;
  const whole = (pixels: number): number => Math.round(pixels / step) * step;
  return { width: whole(width ?? screen.width * scale), height: whole(height ?? screen.height * scale) };
}

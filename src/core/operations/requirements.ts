// What operations check of a clip, and of the frames that they are limited to.
import { t } from '@vscode/l10n';
import { storesOf } from '../formats';
import { counted } from '../formats/text/phrases';
import type { Clip } from '../model/clip';
import type { FrameSpan } from '../model/frames';
import { Refusal } from '../model/refusal';
import type { FrameRange } from './parameters';

export function requireFrames({ frameCount }: Clip): void {
  if (frameCount === 0) throw new Refusal('operation', t`This clip has no frames.`);
}

/** The part of a range that the clip has; without a range, every frame. */
export function framesWithin({ frameCount }: Clip, range: FrameRange | undefined): FrameSpan {
  if (!range) return { start: 0, end: frameCount };
  const { start, end = frameCount } = range;
  if (start >= frameCount)
    throw new Refusal(
      'bad-request',
      t`The range starts at index ${start}, but the clip has ${counted(frameCount, 'frame')}.`,
    );
  if (end <= start)
    throw new Refusal('bad-request', t`The range from frame ${start} to ${end} ends before it begins.`);
  return { start, end: Math.min(end, frameCount) };
}

/** An AMC's skeleton is in another file and an exponential map's is in none, so operations try to keep them. */
export function ownsSkeleton(clip: Clip): boolean {
  const { channels, skeleton } = storesOf(clip);
  return skeleton ?? !channels;
}

import { t } from '@vscode/l10n';
import { frameNumberOf, type SkeletonClip } from '../model/clip';
import { Refusal } from '../model/refusal';
import { type Repaired } from './repair';
import { requireFrames } from './requirements';

/** Keeps the frames from one number to another, both included. An AMC's frames keep their numbers. */
export function crop(clip: SkeletonClip, firstFrame = -Infinity, lastFrame = Infinity): Repaired {
  requireFrames(clip);
  if (!(firstFrame <= lastFrame))
    throw new Refusal(
      'operation',
      t`The range from frame ${firstFrame} to ${lastFrame} ends before it begins.`,
    );
  const isInside = (index: number): boolean =>
    frameNumberOf(clip, index) >= firstFrame && frameNumberOf(clip, index) <= lastFrame;
  let [first, end] = [0, clip.frameCount];
  while (first < end && !isInside(first)) first++;
  while (first < end && !isInside(end - 1)) end--;
  if (first === end) {
    const [from, to] = [frameNumberOf(clip, 0), frameNumberOf(clip, clip.frameCount - 1)];
    throw new Refusal(
      'operation',
      t`No frame is in that range: this clip's frames run from ${from} to ${to}.`,
    );
  }
  if (end - first === clip.frameCount) return { clip };

  const { columnCount } = clip.skeleton;
  const frameSources = Int32Array.from({ length: end - first }, (_, index) => first + index);
  return {
    clip: {
      ...clip,
      frameCount: end - first,
      firstFrame: clip.format === 'amc' ? frameNumberOf(clip, first) : clip.firstFrame,
      frameNumbers:
        clip.frameNumbers && Float64Array.from(frameSources, (index) => frameNumberOf(clip, index)),
      values: clip.values.slice(first * columnCount, end * columnCount),
      held: clip.held?.slice(first * columnCount, end * columnCount),
    },
    frameSources,
  };
}

// The points, channels and frames that an edit is limited to.
import { t } from '@vscode/l10n';
import { isMarker } from './markerTrial';
import { Refusal } from './refusal';
import type { FrameSpan } from './frames';
import type { Clip } from './clip';

/** The indices, each once. */
export function checkedIndices(indices: readonly number[], count: number, noun: string): number[] {
  const stray = indices.find((index) => !(Number.isInteger(index) && index >= 0 && index < count));
  if (stray !== undefined) throw new Refusal('edit', t`There is no ${noun} at index ${stray}.`);
  return [...new Set(indices)];
}

/** The points or joints that an edit names, or else every marker or joint. */
export function chosenPoints(clip: Clip, named: readonly number[] | undefined): number[] {
  const all = clip.kind === 'markers' ? clip.points : clip.skeleton.joints;
  if (named) return checkedIndices(named, all.length, t`point`);
  return [...all.keys()].filter((index) => clip.kind === 'skeleton' || isMarker(clip.points[index]));
}

/** The frames that an edit names, or else all. */
export function chosenFrames({ frameCount }: Clip, named: FrameSpan | undefined): FrameSpan {
  if (!named) return { start: 0, end: frameCount };
  const { start, end } = named;
  if (Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= frameCount)
    return named;
  throw new Refusal(
    'edit',
    t`The frames ${start}:${end} are not a range within the trial's 0:${frameCount}.`,
  );
}

import { t } from '@vscode/l10n';
import { Refusal } from '../../../../model/refusal';
import { quoted } from '../../../text/phrases';
import type { FrameSpan } from '../../../../model/frames';
import type { MarkerTrial } from '../../../../model/markerTrial';
import { isMarker } from '../../../../model/zeroGaps';

/** The indices, each once. */
export function checkedIndices(indices: readonly number[], count: number, noun: string): number[] {
  const stray = indices.find((index) => !(Number.isInteger(index) && index >= 0 && index < count));
  if (stray !== undefined) throw new Refusal('edit', t`There is no ${noun} at index ${stray}.`);
  return [...new Set(indices)];
}

/** The points that an edit names, or else every marker. */
export function chosenPoints({ points }: MarkerTrial, named: readonly number[] | undefined): number[] {
  if (named) return checkedIndices(named, points.length, t`point`);
  return points.flatMap((point, index) => (isMarker(point) ? [index] : []));
}

/** The frames that an edit names, or else all. */
export function chosenFrames({ frameCount }: MarkerTrial, named: FrameSpan | undefined): FrameSpan {
  if (!named) return { start: 0, end: frameCount };
  const { start, end } = named;
  if (Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= frameCount)
    return named;
  throw new Refusal('edit', t`The frames ${start}:${end} are not a range within the trial's 0:${frameCount}.`);
}

/** A point or channel, for a message. */
export function nameIn(list: readonly { readonly name: string }[], index: number): string {
  return list[index].name ? quoted(list[index].name) : t`number ${index + 1}`;
}
